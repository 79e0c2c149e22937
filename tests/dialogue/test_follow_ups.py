import pytest

from xiaoda.assistant import Assistant
from xiaoda.dialogue.chatter import Chatter
from xiaoda.dialogue.responder import Responder
from xiaoda.dialogue.turn import Heard, Memory
from xiaoda.home import Home
from xiaoda.serving.template import create_assistant

FAQ = """id,问题,答案
home,国内运费是多少,八元
abroad,海外运费是多少,八十元
tax,海外订单要交关税吗,要
return,怎么退货,在订单页申请
return_time,退货要多久才能完成,三天
ship_time,发货要多久才能完成,一天
bind,如何绑定银行卡,在钱包里
unbind,如何解绑银行卡,在钱包里删除
pets,故宫可以带宠物吗,不可以
refund,故宫门票可以退吗,可以
"""
SIGHTS = """名称,门票,开放时间
故宫,60元,08:30-17:00
天坛,15元,06:00-22:00
八达岭长城,40元,07:30-16:00
慕田峪长城,45元,
"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("follow-ups"))
    create_assistant(home.root)
    (home.data / "faq/demo.csv").unlink()
    (home.data / "faq/own.csv").write_text(FAQ)
    (home.data / "graph/sights.csv").write_text(SIGHTS)
    shop = Assistant(home)
    shop.search.update()
    shop.graph.update()
    return shop


@pytest.fixture
def say(shop, small_shop):
    responder, memory = (
        Responder(shop.search, shop.graph, Chatter(small_shop.small_talk), shop.settings),
        Memory(),
    )
    return lambda text: responder.respond(Heard("rest:a", text, "ask_question", 0.9), memory)


@pytest.mark.parametrize(
    ("first", "second", "entry"),
    [
        ("国内运费多少", "那海外呢", "abroad"),
        ("怎么退货", "要多久", "return_time"),
        ("怎么绑定银行卡", "那解绑呢", "unbind"),
    ],
)
def test_a_follow_up_is_read_with_the_question_before(say, first, second, entry):
    assert say(second).source != "faq"
    say(first)
    assert say(second).details.get("id") == entry


@pytest.mark.parametrize("second", ["那火星呢", "为什么", "哦"])
def test_a_follow_up_that_fits_nothing_repeats_no_answer(say, second):
    say("国内运费多少")
    assert say(second).source != "faq"


def test_the_thing_and_the_attribute_carry_over(say):
    assert say("故宫门票多少钱").text == "故宫的门票：60元"
    assert say("那它几点开门").text == "故宫的开放时间：08:30-17:00"
    assert say("天坛呢").text == "天坛的开放时间：06:00-22:00"
    assert say("多少钱").text == "天坛的门票：15元"


def test_an_ambiguous_thing_is_asked_for_and_picked_by_number(say):
    offered = say("长城门票多少钱").choices
    assert sorted(offered) == ["八达岭长城的门票", "慕田峪长城的门票"]
    assert say("7").choices == offered
    assert say("2").text.startswith(f"{offered[1]}：")


def test_a_missing_thing_or_attribute_is_asked_for(say):
    assert "哪一个的开放时间" in say("几点开门").text
    assert say("天坛").details["answers"] == ["06:00-22:00"]
    assert "没有慕田峪长城的开放时间" in say("慕田峪长城呢").text


@pytest.mark.parametrize(
    ("question", "entry"), [("故宫能带宠物吗", "pets"), ("故宫的门票能退吗", "refund")]
)
def test_a_question_that_only_mentions_a_thing_goes_to_the_faq(say, question, entry):
    assert say(question).details.get("id") == entry


@pytest.mark.parametrize("question", ["天坛停车多少钱", "天坛门票怎么买", "天坛人多吗"])
def test_what_the_graph_does_not_hold_gets_no_answer_from_it(say, question):
    assert say(question).source in ("suggest", "fallback")
