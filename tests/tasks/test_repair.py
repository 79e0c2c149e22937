import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from xiaoda.tasks.declaration import read_declarations


@pytest.fixture
def booking(say):
    say("订明天济南到苏州的火车票", "ticket")
    return say


def route(answer):
    return answer.slots["origin"], answer.slots["destination"], answer.slots["date"][-2:]


@pytest.mark.parametrize(
    ("text", "corrected"),
    [
        ("改成后天", ("济南", "苏州", "12")),
        ("不是明天是周六", ("济南", "苏州", "13")),
        ("不是济南，是青岛", ("青岛", "苏州", "11")),
        ("是无锡，不是苏州", ("济南", "无锡", "11")),
        ("把济南改到青岛", ("青岛", "苏州", "11")),
        ("不去苏州了，去杭州", ("济南", "杭州", "11")),
        ("出发地换成泰安", ("泰安", "苏州", "11")),
        ("哎呀说反了", ("苏州", "济南", "11")),
        ("不是苏州", ("济南", None, "11")),
        ("目的地不对", ("济南", None, "11")),
        ("能改成后天吗", ("济南", "苏州", "12")),
    ],
)
def test_corrections_whatever_intent_they_resemble(booking, text, corrected):
    assert route(booking(text, "ticket_change")) == corrected


@pytest.mark.parametrize(
    ("text", "intent", "source"),
    [
        ("绿茶要如何存放", "ask_question", "faq"),
        ("南京站后天能寄存行李吗", "ask_question", "fallback"),
        ("你好", "greet", "chitchat"),
    ],
)
def test_an_aside_is_answered_changes_nothing_and_leads_back(booking, text, intent, source):
    answer = booking(text, intent)
    assert (answer.sources, route(answer)) == ([source, "task"], ("济南", "苏州", "11"))


def test_another_task_interrupts_and_the_first_comes_back(booking):
    assert booking("帮我定个闹钟", "alarm_set").task == "alarm_set"
    answer = booking("后天早上6点")
    assert [reply.details["status"] for reply in answer.replies] == ["done", "asking"]
    assert route(answer) == ("济南", "苏州", "11")


def test_turning_to_another_task_drops_the_first(booking):
    booking("算了，帮我定个闹钟吧", "alarm_set")
    assert booking("后天早上6点").status == "done"
    assert booking.memory.tasks == []


@pytest.mark.parametrize(
    "text", ["算了", "不订票了", "取消订票", "先不用了，谢谢", "我不想买了", "唉不用了我自己弄"]
)
def test_giving_up_leaves_nothing_behind(booking, text):
    assert booking(text, "ticket_refund").status == "cancelled"
    assert set(booking("订票").slots.values()) == {None, 1}


def test_asking_for_a_person_ends_every_form(booking):
    booking("帮我定个闹钟", "alarm_set")
    assert booking("转人工", "ask_human").sources[-1] == "handoff"
    assert booking.memory.tasks == []


def test_three_failures_on_one_slot_offer_a_person_and_keep_the_form(booking):
    offers = ["人工" in booking(text).text for text in ("呃", "第9个", "不知道")]
    assert offers == [False, False, True]
    assert "人工" not in booking("第1个").text


def test_nobody_is_held_in_a_form_for_ever(booking):
    assert [booking("呃").status for _ in range(8)][-2:] == ["asking", "failed"]


def test_a_question_that_sounds_like_a_task_gets_its_answer_and_a_button(say):
    [reply] = say("怎么关掉到货短信通知", "alarm_set").replies
    assert (reply.source, reply.choices) == ("faq", ("设闹钟",))
    assert say("好的", "affirm").task is None


def test_a_verb_alone_is_about_the_last_topic_while_that_is_fresh(say, shop):
    say("明天9点叫我", "alarm_set")
    say("查订单202701010001，13800000001", "order_status")
    assert say("取消自动续费", "ask_question").task is None
    assert say("不用取消", "deny").task is None
    assert say("那取消吧", "cancel").task == "order_cancel"
    say("算了")
    shop.wait(minutes=20)
    assert say("那取消吧", "cancel").task is None


PIECES = """
北京 到 苏州 明天 7点 每天 25点 2月30号 第2个 最后一个 9 确认 算了 不是 改成 说反了 两张 一等座
G101 张三 13800000001 202701010001 202701010002 100元 一万五 全部 提醒我 提前 十分钟 99999999天
抬头是 a@b.cn 地址 南京市玄武区中山路1号 质量问题 ， ？ 😀 {{7*7}} \0 取消 所有 和
"""


@pytest.fixture
def titles(shop):
    return [(each.name, each.file.title) for each in read_declarations(shop.home.tasks)]


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_any_talk_gets_a_reply(shop, titles, data):
    say = shop.customer()
    texts = st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=5).map("".join)
    task, title = data.draw(st.sampled_from(titles))
    assert say(title + data.draw(texts), task).text
    assert all(say(text).text for text in data.draw(st.lists(texts, max_size=8)))
