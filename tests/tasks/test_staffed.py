import pytest

from xiaoda.assistant import Assistant
from xiaoda.errors import XiaodaError
from xiaoda.serving.demo import end_demo, require_no_public_demo
from xiaoda.tasks.backends.ledger import Ledger
from xiaoda.tasks.shop.backend import Order
from xiaoda.tasks.shop.shelf import OrderShelf


@pytest.fixture
def ledger(shop):
    shop.go_live()
    order = Order(number="A-17", phone="139****5678", customer="u7", state="paid", items="龙井")
    OrderShelf(shop.assistant.database).put([order])
    return Ledger(shop.assistant.database)


def test_a_request_is_not_called_done_until_staff_say_so_and_is_filed_once(say, ledger):
    for _ in range(2):
        say("取消订单a-17，手机13912345678", "order_cancel")
        answer = say("确认")
    [request] = ledger.listed()
    assert "还需要工作人员处理" in answer.text
    assert "已取消" not in answer.text + say("查订单").text
    assert "演示" not in answer.text

    for _ in range(2):
        ledger.close(request, "done", "款项明天退回。")
    [news] = say.waiting()
    assert "已经办好了。款项明天退回。" in news
    assert "已取消" in say("查订单").text
    with pytest.raises(XiaodaError, match="done already"):
        ledger.waiting(request.reference)


def test_a_booking_is_a_request_with_the_wishes_and_no_made_up_train(say, ledger):
    say("订明天下午济南到苏州的票，乘车人孙丽，13912345678", "ticket")
    assert say("高铁").slots["number"] is None
    say("确认")
    [request] = ledger.listed()
    assert "2027年3月11日 济南到苏州，高铁/动车 12:00-18:00，1张" in request.summary
    assert "等待工作人员" in say("查看我的车票").text
    ledger.close(request, "declined", "没有票了。")
    assert say("查看我的车票").slots == {"count": 0}


@pytest.mark.parametrize(
    ("verified", "needs_approval"), [(None, True), ("u8", True), ("u7", False)]
)
def test_a_new_address_needs_its_verified_owner_or_approval(shop, ledger, verified, needs_approval):
    say = shop.customer(verified)
    say("订单A-17的地址改成南京市玄武区中山路1号，手机13912345678", "order_address")
    say("确认")
    assert [request.needs_approval for request in ledger.listed()] == [needs_approval]


def test_after_the_demo_nothing_made_up_is_shown_not_even_in_an_open_form(say, shop):
    say("取消订单202701010001，手机13800000001", "order_cancel")
    shop.go_live()
    assert say("确认", "affirm").task is None
    assert "对不上" in say("查订单202701010001，手机13800000001", "order_status").text


@pytest.mark.parametrize(
    "before",
    ["tasks_off: []", "tasks_off:\n  - invoice\n# later\n  - top_up", "tasks_off: invoice", ""],
)
def test_demo_off_leaves_on_only_what_is_picked_and_keeps_the_settings(shop, before):
    shop.home.settings_file.write_text(f"# 我的店\n{before}\n\n# 名字\nshop_name: 青山茶业\n")
    _, on = end_demo(shop.assistant, ["invoice", "alarm_list"])
    assert {name for name in on if not name.startswith("alarm")} == {"invoice"}
    assert end_demo(Assistant(shop.home), None)[1] == on
    assert "# 名字\nshop_name: 青山茶业" in shop.home.settings_file.read_text()

    shop.service.reload()
    for text, intent in [
        ("订票", "ticket"),
        ("帮我退票", "ticket_refund"),
        ("北京到上海", "inform"),
    ]:
        assert shop.customer()(text, intent).task is None
    assert shop.customer()("帮我查能不能先寄样品试喝", "order_status").sources == ["faq"]
    assert "订票" not in shop.customer()("你会做什么", "ask_abilities").text


def test_a_mistyped_task_changes_nothing(shop):
    with pytest.raises(XiaodaError, match="'invoce' is not a task"):
        end_demo(shop.assistant, ["invoce"])
    assert shop.assistant.is_demo()


def test_the_demo_is_served_only_on_loopback(shop):
    require_no_public_demo(shop.assistant, "::1")
    with pytest.raises(XiaodaError, match="--keep-demo"):
        require_no_public_demo(shop.assistant, "0.0.0.0")
    shop.go_live()
    require_no_public_demo(shop.assistant, "0.0.0.0")
