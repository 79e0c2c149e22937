import pytest
from hypothesis import given
from hypothesis import strategies as st

from xiaoda.text.normalize import bare, normalize

TYPED = st.text() | st.text("怎麼退貨後髮ａＢ１2 \n\t，😀👍🏻\u200b\ufe0f㎏①")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("ｉＰｈｏｎｅ　１５", "iphone 15"),
        ("頭髮護理產品怎麼退", "头发护理产品怎么退"),
        ("能 退 吗", "能退吗"),
        ("我的 K200 坏了", "我的k200坏了"),
        ("第一行\r\n第二行", "第一行第二行"),
        ("好👍🏻的❤️", "好的"),
        ("退\u200b货", "退货"),
        ("5㎏", "5kg"),
        (" \n😀", ""),
    ],
)
def test_spellings_are_folded(typed, expected):
    assert normalize(typed).text == expected


def test_a_span_leads_back_to_what_was_typed():
    typed = "😀 我要去\n臺 北　１０１"
    text = normalize(typed)
    start, end = text.to_original(text.text.index("台北"), text.text.index("台北") + 2)
    assert typed[start:end] == "臺 北"
    assert text.text[slice(*text.from_original(start, end))] == "台北"


@given(TYPED)
def test_every_character_has_an_origin_and_they_are_in_order(typed):
    text = normalize(typed)
    assert len(text.origins) == len(text.text)
    assert list(text.origins) == sorted(text.origins)
    assert all(0 <= origin < len(typed) for origin in text.origins)


def test_bare_ignores_punctuation():
    assert bare("怎麼退貨？！") == bare("怎么 退货") == "怎么退货"
