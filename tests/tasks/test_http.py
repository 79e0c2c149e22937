import pytest

from xiaoda.assistant import Assistant
from xiaoda.errors import XiaodaError
from xiaoda.tasks.approval import approve_request
from xiaoda.tasks.backends.ledger import Ledger

ORDER = {"number": "202703010001", "phone": "13912345678", "customer": "u7", "state": "paid"}
CANCEL = "取消订单202703010001，手机13912345678"
DONE = {"outcome": "done", "reference": "X9"}
OFFER = {"number": "G7", "mode": "train", "seat": "二等座", "price": 99.5, "left": 3}
OFFER |= {"leaves": "2027-03-11T08:00:00+08:00", "arrives": "2027-03-11T11:30"}


@pytest.fixture(autouse=True)
def connected(shop, backend):
    backend.answers |= {"order": {"order": ORDER}, "bookings": {"bookings": []}}
    urls = {"shop_url": backend.url, "tickets_url": backend.url}
    shop.go_live(**urls, backend_token="s3cret", backend_timeout=0.3)


def calls(backend, route):
    return [(headers, body) for called, headers, body in backend.calls if called == route]


def test_a_booking_is_sent_as_documented(say, backend):
    backend.answers |= {"search": {"offers": [OFFER]}, "book": DONE}
    assert (
        "G7 08:00-11:30 二等座 99.50元"
        in say("订明天济南到苏州的票，孙丽，13912345678", "ticket").text
    )
    say("好的")
    assert say("确认").slots["booking"] == "X9"
    [(headers, body)] = calls(backend, "book")
    assert (headers["Authorization"], headers["Idempotency-Key"]) == ("Bearer s3cret", body["key"])
    assert (body["booking"]["name"], body["booking"]["trip"]["day"]) == ("孙丽", "2027-03-11")


@pytest.mark.parametrize("failure", ["slow", 502, {"outcome": "maybe"}])
def test_an_unknown_result_is_told_as_such_and_retried_unchanged(say, backend, failure):
    backend.answers["cancel_order"] = [failure, 401, DONE]
    say(CANCEL, "order_cancel")
    assert "不确定是否办成" in say("确认").text
    backend.answers["order"] = {"order": ORDER | {"state": "cancelled"}}
    assert "不确定是否办成" in say("改成订单202703010002").text
    assert "不确定是否办成" in say("重试").text
    assert say("重试").status == "done"
    first, _, last = (body for _, body in calls(backend, "cancel_order"))
    assert first == last


def test_leaving_an_unknown_result_is_not_called_cancelling_it(say, backend):
    backend.answers["cancel_order"] = 500
    say(CANCEL, "order_cancel")
    say("确认")
    assert "不确定是否办成" in say("算了").text


def test_a_failed_look_up_does_nothing_keeps_the_input_and_is_no_confirmation(say, backend):
    backend.answers["order"] = [500, {"order": ORDER}]
    assert "没有办理" in say(CANCEL, "order_cancel").text
    assert "确认提交" in say("重试").text
    assert calls(backend, "cancel_order") == []


def test_a_back_end_that_is_down_has_done_nothing(say, backend):
    say("给13912345678充50元话费", "top_up")
    backend.shutdown()
    backend.server_close()
    answer = say("确认")
    assert (answer.status, answer.slots["amount"]) == ("failed", 50)
    assert "没有办理" in answer.text


def test_a_refusal_is_passed_on(say, backend):
    backend.answers["cancel_order"] = {"outcome": "refused", "message": "已经装车了。"}
    say(CANCEL, "order_cancel")
    answer = say("确认")
    assert answer.status == "failed"
    assert "已经装车了。" in answer.text


def test_an_unverified_withdrawal_reaches_the_back_end_only_once_approved(say, shop, backend):
    backend.answers["withdraw"] = [500, DONE]
    say("提现200元，13912345678", "withdraw")
    assert "核实您的身份" in say("确认").text
    assert calls(backend, "withdraw") == []

    [request] = Ledger(shop.assistant.database).listed()
    with pytest.raises(XiaodaError, match="still open"):
        approve_request(Assistant(shop.home), request.reference)
    assert approve_request(Assistant(shop.home), request.reference) == "done"
    assert [body["values"]["amount"] for _, body in calls(backend, "withdraw")] == [200, 200]
    assert "已经办好了" in say.waiting()[0]


def test_a_verified_withdrawal_goes_straight_through_in_that_customers_name(shop, backend):
    backend.answers["withdraw"] = DONE
    say = shop.customer(verified="u7")
    say("提现200元，13912345678", "withdraw")
    assert say("确认").status == "done"
    assert calls(backend, "withdraw")[0][1]["customer"] == "u7"
