import pytest

from xiaoda.assistant import Assistant
from xiaoda.chitchat.small_talk import Chat
from xiaoda.errors import XiaodaError


@pytest.fixture
def reply(home, monkeypatch):
    monkeypatch.setenv("XIAODA_ASSISTANT_NAME", "阿福")
    monkeypatch.setenv("XIAODA_NOW", "2027-03-10T14:20")
    return lambda text: Assistant(home).small_talk.reply(text, Chat())


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("请问你叫啥名字呀？", "我叫阿福"),
        ("阿福你好", "客服阿福"),
        ("你是人工智能吗", "不是真人"),
        ("今天几月几号", "2027年3月10日，星期三"),
        ("明天周几啊", "3月11日，星期四"),
        ("现在几点了", "14:20"),
        ("太感谢了", "不客气"),
        ("我真的不想活了", "12356"),
        ("😀", "我在"),
    ],
)
def test_templates(reply, text, part):
    assert reply(text).method == "template" and part in reply(text).text


def test_the_operators_templates_come_first(home, reply):
    own = "templates:\n- patterns: [你是谁]\n  replies: ['{shop_name}的{assistant_name}']\n"
    (home.chitchat / "templates.yml").write_text(own)
    assert reply("你是谁").text == "小答商城的阿福"
    (home.chitchat / "templates.yml").write_text(own.replace("你是谁", "'你(是'"))
    with pytest.raises(XiaodaError, match=r"templates\.yml: templates: item 1: patterns"):
        reply("你是谁")


@pytest.mark.parametrize("method", [None, "retrieved", "generated"])
def test_an_offensive_subject_is_declined_by_any_method(small_shop, method):
    assert small_shop.small_talk.reply("你支持哪个政党", Chat(), method).method == "safe"


def test_safe_lines_vary_and_lead_back(small_shop):
    said = []
    for _ in range(20):
        said.append(small_shop.small_talk.reply("发票抬头", Chat(said=said)).key)
    assert len(set(said)) == 20
