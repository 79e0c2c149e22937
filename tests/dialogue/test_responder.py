import pytest

from xiaoda.assistant import Assistant
from xiaoda.dialogue.chatter import Chatter
from xiaoda.dialogue.choices import picked_number
from xiaoda.dialogue.responder import Responder
from xiaoda.dialogue.turn import Heard, Memory

VAGUE, UNKNOWN = "礼盒里有哪些茶", "贵公司还招仓库管理员吗"


def responder_of(shop, graph):
    return Responder(shop.search, graph, Chatter(shop.small_talk), shop.settings)


@pytest.fixture
def say(small_shop):
    responder, memory = responder_of(small_shop, small_shop.graph), Memory()

    def say(text, intent="ask_question", confidence=0.9, **more):
        return responder.respond(Heard("rest:a", text, intent, confidence, **more), memory)

    return say


@pytest.mark.parametrize(
    ("text", "number"),
    [("2", 2), ("２。", 2), ("第二个", 2), ("我选1", 1), ("最后一个", 3), ("2件起售吗", None)],
)
def test_ways_to_pick(text, number):
    assert picked_number(text, 3) == number


def test_a_suggestion_is_picked_by_number(say):
    offered = say(VAGUE).details["ids"]
    assert sorted(offered) == ["gift3", "gift5"]
    assert say("第二个").details["id"] == offered[1]
    assert say("2").source == "fallback"


def test_a_button_still_works_after_other_messages(say):
    suggestion = say(VAGUE)
    say("绿茶怎么保存")
    payload = suggestion.as_message()["buttons"][1]["payload"]
    assert say(payload).details["id"] == suggestion.details["ids"][1]


def test_a_number_that_was_not_offered_shows_the_choices_again(say):
    assert say(VAGUE).choices == say("7").choices != ()


@pytest.mark.parametrize(
    ("first", "second"), [(UNKNOWN, UNKNOWN), (VAGUE, UNKNOWN), (VAGUE, "都不是"), (UNKNOWN, VAGUE)]
)
def test_two_misses_in_a_row_offer_a_person(say, first, second):
    assert "400-000-0000" not in say(first).text
    assert "400-000-0000" in say(second).text


def test_a_pronoun_keeps_to_a_demo_thing_though_the_faq_has_a_like_entry(small_shop, home):
    demo_graph = Assistant(home).graph
    demo_graph.update()
    responder, memory = responder_of(small_shop, demo_graph), Memory()
    for text in ("登机箱有多重", "那它保修多久"):
        reply = responder.respond(Heard("rest:a", text, "ask_question", 0.9), memory)
        assert "登机箱" in reply.text


def test_a_pick_is_no_miss(say):
    say(VAGUE)
    say("1")
    assert "400-000-0000" not in say(UNKNOWN).text


def test_the_faq_answers_whatever_the_intent_and_fills_in_the_settings(say):
    assert say("你们联系电话多少", intent="ask_human").text == "小答商城的电话是 400-000-0000。"


def test_a_fixed_answer_comes_before_the_faq(say):
    reply = say("绿茶怎么保存", fixed_answer="今日停售")
    assert (reply.source, reply.text) == ("rule", "今日停售")


@pytest.mark.parametrize("intent", ["ask_question", "chitchat", "out_of_scope", None])
@pytest.mark.parametrize("text", ["能给我打个对折吗", "拉链拉了两回就崩开了", "烦死了，我的退款呢"])
def test_business_that_the_faq_misses_gets_no_small_talk_whatever_the_intent(say, text, intent):
    assert say(text, intent).source in ("fallback", "suggest")


@pytest.mark.parametrize("intent", ["chitchat", "inform", None])
def test_chat_gets_small_talk_and_counts_as_no_miss(say, intent):
    for text in ("我家小猫今天特别黏人", "这两天失眠好严重"):
        reply = say(text, intent)
        assert (reply.source, reply.details) == ("chitchat", {"method": "retrieved"})
    assert "400-000-0000" not in say(UNKNOWN).text


def test_small_talk_does_not_repeat_itself(say):
    assert len({say("我今天好累", "chitchat").text for _ in range(30)}) == 30
    assert len({say("你好", "greet").text for _ in range(3)}) == 3


def test_an_answer_can_carry_a_picture(say):
    answer = "尺码见下图。![尺码表](https://shop.example.com/size.png)"
    message = say("尺码", fixed_answer=answer).as_message()
    assert (message["text"], message["image"]) == (
        "尺码见下图。",
        "https://shop.example.com/size.png",
    )
