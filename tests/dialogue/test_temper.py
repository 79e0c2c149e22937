import pytest

from xiaoda.dialogue.escalation import Escalation, reconsidered
from xiaoda.dialogue.turn import Heard, Memory, Reply
from xiaoda.settings import Settings


def reviewed(text, source="fallback", *, was_in_a_task=False, **heard):
    replies = Escalation(Settings()).review(
        Heard("rest:a", text, **heard), Memory(), [Reply("", source)], was_in_a_task=was_in_a_task
    )
    return [reply.details.get("reason", reply.source) for reply in replies]


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("我要投诉你们", "complaint"),
        ("再不解决我就打12315", "complaint"),
        ("叫你们经理出来", "complaint"),
        ("什么破服务", "anger"),
        ("气死我了，等了十天", "anger"),
        ("问了三遍了，到底能不能办", "anger"),
        ("怎么搞的！！", "anger"),
        ("你们就是骗子", "anger"),
        ("我不是要投诉，就是问问", "fallback"),
        ("投诉电话是多少", "fallback"),
        ("差评怎么删除", "fallback"),
        ("垃圾袋有大号的吗", "fallback"),
        ("到底哪个型号好", "fallback"),
        ("被同事气死了", "fallback"),
        ("她太过分了", "fallback"),
        ("太好了！！", "fallback"),
    ],
)
def test_who_is_handed_over(text, outcome):
    assert reviewed(text) == [outcome]


@pytest.mark.parametrize(
    ("text", "intent"),
    [("先不用转人工", "deny"), ("别给我找客服", "deny"), ("不要机器人，转人工", "ask_human")],
)
def test_refusing_a_person_is_not_asking_for_one(text, intent):
    assert reconsidered(Heard("rest:a", text, "ask_human", 0.9)).intent == intent


def test_an_angry_question_still_gets_its_answer():
    assert reviewed("气死了，退货邮费谁出", "faq") == ["faq", "anger"]


def test_a_harsh_reason_for_a_return_is_only_a_reason():
    assert reviewed("质量差劲", "task", was_in_a_task=True) == ["task"]
    assert reviewed("你们太差劲了", "task", was_in_a_task=True) == ["task", "anger"]


def test_a_rule_answers_and_hands_over():
    assert reviewed("吃了过敏", "rule", rule_hands_off=True) == ["rule", "rule"]
