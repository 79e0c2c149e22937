from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xiaoda.errors import XiaodaError
from xiaoda.rules.answers import FixedAnswers
from xiaoda.rules.book import Rule, RuleBook
from xiaoda.rules.matcher import RuleMatcher
from xiaoda.rules.patterns import wordings
from xiaoda.rules.shelf import RuleShelf
from xiaoda.text.normalize import normalize


@pytest.fixture
def book(tmp_path):
    def book(text):
        (tmp_path / "rules.yml").write_text(text)
        return RuleBook.read(tmp_path / "rules.yml")

    return book


@pytest.mark.parametrize(
    ("rule", "text", "fires"),
    [
        ({"phrases": "南京"}, "寄到南京市", True),
        ({"phrases": "VIP日"}, "ｖｉｐ 日有活动吗", True),
        ({"phrases": "618"}, "订单2027061800", False),
        ({"exactly": "人工"}, "你好，人工啊！", True),
        ({"exactly": "人工"}, "人工费多少", False),
        ({"phrases": "人工", "unless": "人工智能"}, "你是人工智能吗", False),
        ({"patterns": "转|找 个? 真人"}, "给我找个真人", True),
        ({"patterns": "转|找 个? 真人"}, "真人找我", False),
        ({"patterns": "有 * 优惠"}, "有没有什么优惠", True),
        ({"patterns": "发 <ns>"}, "能发新疆吗", True),
        ({"patterns": "发 <ns>"}, "能发照片吗", False),
        ({"patterns": "满 <m> 减"}, "满300减多少", True),
    ],
)
def test_what_fires_a_rule(segmenter, rule, text, fires):
    matched = RuleMatcher([Rule(**rule)]).match(segmenter.words(normalize(text).text))
    assert bool(matched) == fires


def test_the_longest_match_wins_among_thousands_and_on_every_call(segmenter):
    many = [Rule(patterns=f"怎么 * 退 {number} 号") for number in range(2000)]
    matcher = RuleMatcher([Rule(phrases="怎么"), *many])
    for number in (1234, 7, 1234):
        assert matcher.match(segmenter.words(f"怎么才能退{number}号"))[0] is many[number]


PROMOTION = """
pinned:
  - {phrases: 优惠, answer: 平时九八折}
promotions:
  - {phrases: 优惠, answer: 周年庆八折, start: 2027/5/1 20:00, end: 2027年5月3日}
"""


@pytest.mark.parametrize(
    ("now", "answer"),
    [
        ("2027-05-01T19:59", "平时九八折"),
        ("2027-05-01T20:00", "周年庆八折"),
        ("2027-05-03T23:59:59", "周年庆八折"),
        ("2027-05-04T00:00", "平时九八折"),
    ],
)
def test_a_stored_promotion_holds_from_its_start_through_its_end(
    book, database, segmenter, now, answer
):
    shelf = RuleShelf(database)
    shelf.replace(book(PROMOTION).answers)
    assert shelf.rules() == book(PROMOTION).answers
    found = FixedAnswers(shelf.rules()).find(
        segmenter.words("有优惠吗"), datetime.fromisoformat(now)
    )
    assert (found and found.answer) == answer


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pined: []", "Did you mean 'pinned'"),
        ("pinned: [{answer: 好}]", "pinned: item 1: can never fire"),
        ("pinned: [{phrases: 好, anser: 好}]", "Did you mean 'answer'"),
        ("pinned: [{patterns: '* <n>', answer: 好}]", "almost anything"),
        ("pinned: [{patterns: '有*优惠', answer: 好}]", "Put spaces between"),
        ("promotions: [{phrases: 好, answer: 好, end: 5/1/2027}]", "not a date"),
        ("promotions: [{phrases: 好, answer: 好, start: 2027-5-2, end: 2027-5-1}]", "ends before"),
        ("pinned:\n  - a: b\n c", "line 3"),
    ],
)
def test_a_mistake_in_the_file_is_placed(book, text, cause):
    with pytest.raises(XiaodaError, match=f"rules.yml.*{cause}"):
        book(text)


@given(st.text("退货a1 |?*<n>", max_size=12))
def test_any_pattern_is_refused_or_matches_its_own_words(segmenter, pattern):
    try:
        first = wordings(pattern)[0]
    except ValueError:
        return
    text = " ".join(token["ORTH"] for token in first.pattern if "ORTH" in token)
    matched = RuleMatcher([Rule(patterns=pattern)]).match(segmenter.words(text))
    assert matched or "<" in pattern
