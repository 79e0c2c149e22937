import pytest
from hypothesis import given
from hypothesis import strategies as st

from xiaoda.nlu.numbers import NumberFinder
from xiaoda.text.normalize import normalize


def found(text, **options):
    numbers = NumberFinder(**options).find(normalize(text).text)
    return [(span.entity, value) for span, value in numbers]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("电话13912345678谢谢", [("phone", "13912345678")]),
        ("+86 139-1234-5678", [("phone", "13912345678")]),
        ("１３９ １２３４ ５６７８", [("phone", "13912345678")]),
        ("座机0571-88886666", [("phone", "057188886666")]),
        (
            "单号202703100042，手机13912345678",
            [("phone", "13912345678"), ("order", "202703100042")],
        ),
        ("快递SF1234567890123到哪了", [("order", "SF1234567890123")]),
        ("订单号是13912345678", [("order", "13912345678")]),
        ("身份证330102199001011234", []),
        ("2027年买的，花了1299元", []),
    ],
)
def test_numbers(text, expected):
    assert found(text) == expected


def test_a_shop_can_give_its_own_order_shape():
    assert found("查TEA-0042", order_pattern=r"TEA-\d{4}") == [("order", "TEA-0042")]


@given(st.from_regex(r"1[3-9][0-9]{9}", fullmatch=True), st.sampled_from(["", " ", "-"]))
def test_any_mobile_number_is_found_however_it_is_spaced(number, gap):
    typed = gap.join([number[:3], number[3:7], number[7:]])
    assert found(f"打{typed}找我") == [("phone", number)]
