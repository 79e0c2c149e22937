"""Telling which of the offered choices a customer picked."""

import re
from collections.abc import Sequence

from xiaoda.text.normalize import bare
from xiaoda.text.numerals import NUMBER, number_value

_BY_NUMBER = re.compile(
    rf"(?:我?(?:就|是|要|选择?|想?问的?是?)*)(?:(最后)一?|第?({NUMBER}))[个条项号]?(?:问题)?[吧啊呀哦]?"
)
_NONE_OF_THEM = re.compile(r"(?:以上|这些|这几个)?(?:都不是|都不对|没有我[想要]问的)[啊呀哦]?")


def picked_number(text: str, count: int) -> int | None:
    """The number in 2, 第二个 or 最后一个, counted from 1. It may be past the last choice."""
    match = _BY_NUMBER.fullmatch(bare(text))
    if not match:
        return None
    return count if match[1] else number_value(match[2])


def picked_title(text: str, titles: Sequence[str]) -> int | None:
    said = bare(text)
    return next((number for number, title in enumerate(titles, 1) if bare(title) == said), None)


def declines_all(text: str) -> bool:
    return bool(_NONE_OF_THEM.fullmatch(bare(text)))
