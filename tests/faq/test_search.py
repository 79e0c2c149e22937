from pathlib import Path

import pytest

from xiaoda.assistant import Assistant
from xiaoda.faq.entry import Entry
from xiaoda.faq.index import Finding


def answered(finding):
    return finding.candidates[0].entry.id if finding.decision == "answer" else None


@pytest.mark.parametrize(
    ("question", "entry"),
    [
        ("绿茶要如何存放", "tea"),
        ("綠茶怎麼\n保存啊😀", "tea"),
        ("你们店附近能停车吗", "parking"),
        ("到货短信怎么取消", "sms_off"),
        ("想开启到货短信提醒", "sms_on"),
        ("ｋ２００的保修期是多长时间", "kettle"),
        ("五号礼盒都有什么茶", "gift5"),
        ("3号礼盒是什么茶", "gift3"),
    ],
)
def test_a_reworded_question_is_answered(small_shop, question, entry):
    assert answered(small_shop.search.find(question)) == entry


@pytest.mark.parametrize(
    "question", ["K300 水壶保修多久", "K200 Pro 水壶保修多久", "8号礼盒里有哪些茶"]
)
def test_another_model_or_number_is_only_suggested(small_shop, question):
    assert small_shop.search.find(question).decision == "suggest"


@pytest.mark.parametrize("question", ["给我唱首歌", "what is the time", "量子纠缠" * 500])
def test_a_foreign_question_finds_nothing(small_shop, question):
    assert small_shop.search.find(question).decision == "none"


@pytest.mark.parametrize("question", ["", "  ", "？？", "😀"])
def test_a_question_without_words_has_no_candidates(small_shop, question):
    assert small_shop.search.find(question) == Finding()


@pytest.fixture
def shop(home):
    return Assistant(home)


def test_a_faq_of_one_entry_answers_it_but_not_its_opposite(shop, load):
    load(shop, [Entry("bind", "怎么绑定银行卡", "在钱包里绑定。")], alone=True)
    shop.search.update()
    assert answered(shop.search.find("银行卡如何绑定")) == "bind"
    assert answered(shop.search.find("怎么解绑银行卡")) is None


def test_an_empty_faq_finds_nothing(shop):
    shop.faq.remove_demo()
    shop.search.update()
    assert shop.search.find("怎么退货") == Finding()


def test_an_own_entry_beats_the_demo_at_its_own_question(shop, load):
    load(shop, [Entry("own", "忘了密码怎么找回", "请联系店主。")])
    shop.search.update()
    assert answered(shop.search.find("怎么找回密码")) == "own"
    assert answered(shop.search.find("怎么注册账号")) == "demo-001"


def test_a_damaged_index_is_rebuilt(shop):
    shop.search.update()
    index = shop.home.state("index/index.pickle")
    index.write_bytes(index.read_bytes()[:5000])
    shop.search.update()
    assert answered(shop.search.find("怎么注册账号")) == "demo-001"


def test_the_demo_faq_handles_new_wordings(shop):
    """The questions are model-written, apart from the FAQ; `-` marks one that it cannot answer."""
    shop.search.update()
    lines = Path("tests/data/demo_questions.tsv").read_text().splitlines()
    results = [(shop.search.find(text), entry) for text, entry in (x.split("\t") for x in lines)]
    direct = [answered(found) == entry for found, entry in results if answered(found)]
    reached = [
        entry in (answered(found), *(each.id for each in found.suggestions))
        for found, entry in results
        if entry != "-"
    ]
    assert sum(direct) >= 0.9 * len(direct) >= 35
    assert sum(reached) >= 0.85 * len(reached)
