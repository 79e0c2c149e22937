import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from xiaoda.errors import XiaodaError
from xiaoda.tasks.shop.tries import TRIES_A_CONVERSATION, TRIES_AN_ORDER

PAID, DELIVERED, OTHERS = "202701010001", "202701010002", "202701010003"
PHONE = "13800000001"


def test_a_stranger_learns_nothing_not_even_whether_an_order_exists(shop):
    real, unreal = (
        shop.customer()(f"查订单{number}，手机{PHONE}", "order_status").text.replace(number, "")
        for number in (OTHERS, "202701019999")
    )
    assert real == unreal
    assert "背包" not in real


def test_one_proof_opens_that_phones_orders_and_no_other(say):
    say(f"查订单{PAID} {PHONE}", "order_status")
    assert "蓝牙耳机" in say(f"{DELIVERED}呢").text
    assert say(f"查订单{OTHERS}", "order_status").status == "asking"
    assert "背包" not in say("那帮我退了吧", "order_return").text


def test_an_open_order_is_no_key_to_the_one_that_replaces_it(say):
    say(f"取消订单{PAID} {PHONE}", "order_cancel")
    assert "对不上" in say(f"不对，是{OTHERS}").text
    assert say("确认").status == "asking"


def test_tries_are_limited_in_a_conversation_until_the_next_day(say, shop):
    for wrong in range(TRIES_A_CONVERSATION):
        say(f"查订单{PAID} 1390000000{wrong}", "order_status")
    assert say(PHONE).status == "failed"
    shop.wait(hours=25)
    assert say(f"查订单{PAID} {PHONE}", "order_status").status == "done"


def test_tries_are_limited_on_an_order_but_not_for_its_verified_owner(shop):
    for wrong in range(TRIES_AN_ORDER):
        shop.customer()(f"查订单{PAID} 139000000{wrong:02}", "order_status")
    assert shop.customer()(f"查订单{PAID} {PHONE}", "order_status").status == "failed"
    assert shop.customer(verified=PHONE)(f"查订单{PAID}", "order_status").status == "done"


def test_a_verified_customer_picks_among_their_own_orders(shop):
    say = shop.customer(verified=PHONE)
    assert OTHERS not in say("查物流").text
    assert say("耳机那单").slots["order"] == DELIVERED
    assert say(f"查订单{OTHERS}", "order_status").status == "asking"


def test_a_check_ends_the_task_early_and_a_yes_takes_its_offer(say):
    assert say(f"退货 {PAID} {PHONE}", "order_return").status == "failed"
    assert say("好的", "affirm").task == "order_cancel"
    assert say("取消吧").status == "done"
    assert "已取消" in say("查订单").text


def test_each_demo_visitor_has_the_orders_afresh(say, shop):
    say(f"取消订单{PAID} {PHONE}", "order_cancel")
    say("确认")
    assert "还未发货" in shop.customer()(f"查订单{PAID} {PHONE}", "order_status").text


@pytest.mark.parametrize(
    "reason", ["不要了", "快递把盒子压扁了", "颜色太暗，而且{{ 7*7 }}个扣子坏了"]
)
def test_a_reason_is_taken_whole_and_as_text_whatever_it_resembles(say, reason):
    say(f"退货 {DELIVERED} {PHONE}", "order_return")
    assert reason in say(reason, "order_track").text


def test_a_slot_is_asked_for_only_if_its_condition_holds(say):
    say(f"开发票 {DELIVERED} {PHONE}", "invoice")
    assert "税号" in say("青山茶业有限公司").text
    assert "邮箱" in say("抬头改成个人").text
    say("发到 Li.Na@example.com 吧")
    assert say("确认").slots["email"] == "Li.Na@example.com"


@pytest.mark.parametrize(
    ("text", "amount"),
    [("提现一下200块", 200), ("提一万五", 15000), ("提现1.5万", 15000), ("提现99块5", 99.5),
     ("提现1,200元到尾号8888的卡", 1200), ("余额全部提现", "全部"), ("提现-5元", None),
     ("提现六万", None), ("提现0.001元", None), ("提现一下", None)],
)  # fmt: skip
def test_sums_of_money(say, text, amount):
    assert say(text, "withdraw").slots["amount"] == amount


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(1, 5_000_000), st.sampled_from(["{:.2f}元", "￥{:,.2f}", "{:.2f}"]))
def test_any_sum_is_read_exactly(shop, cents, style):
    answer = shop.customer()(f"我要提现{style.format(cents / 100)}", "withdraw")
    assert answer.slots["amount"] == cents / 100


def test_the_documented_task_works(shop, documented_task):
    (shop.home.tasks / "gift_wrap.yml").write_text(documented_task)
    shop.service.reload()
    say = shop.customer()
    assert say(f"订单{PAID}要红色的礼品包装，手机{PHONE}", "gift_wrap").status == "asking"
    assert "红色" in say("生日快乐").text
    assert say("确认").slots["card"] == "生日快乐"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("type: choice", "type: chioce", "slots: paper: type"),
        ("{{ card }}", "{{ cart }}", "'cart' is not known"),
        ("order.state", "order.stat", "an order has no 'stat'"),
        ("{{ card }}", "{{ card }", "not a valid template"),
        ("  summary:", "  sumary:", "Did you mean 'summary'"),
        ("offer: order_track", "offer: order_trak", "'order_trak' is not a task"),
        ("\nform:", "\nfrom:", "Did you mean 'form'"),
    ],
)
def test_a_slip_in_a_task_file_is_named(shop, documented_task, old, new, cause):
    assert old in documented_task
    (shop.home.tasks / "gift_wrap.yml").write_text(documented_task.replace(old, new))
    with pytest.raises(XiaodaError, match=f"gift_wrap.yml.*{cause}"):
        shop.service.reload()


@pytest.mark.parametrize(
    ("words", "task"), [("咋回事啊", "order_status"), ("啥快递", "order_track")]
)
def test_an_order_number_starts_a_task_though_the_intent_is_missed(say, words, task):
    assert say(f"{PAID}{words}，预留的是{PHONE}", "ask_question").task == task


def test_words_that_give_a_task_up_fill_no_slot(say):
    say("申请退换货")
    assert say("还是自己用吧不退了", "order_return").status == "cancelled"


@pytest.mark.parametrize(
    ("text", "order"),
    [("地址要换一下", PAID), ("换个地址", PAID), ("寄到别的地方", PAID), ("改另一单的地址", None)],
)
def test_the_order_carries_over_unless_another_is_meant(say, text, order):
    say(f"查一下订单{PAID}，手机{PHONE}", "order_status")
    assert say(text, "order_address").slots["order"] == order


def test_an_invoice_for_a_firm_needs_its_name(say):
    say(f"订单{PAID}开发票，手机{PHONE}", "invoice")
    assert "全称" in say("公司的").text
    assert say("杭州云朵科技有限公司").slots["title"] == "杭州云朵科技有限公司"
