"""Cutting a long text into messages that a service will take."""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

_BREAKS = [re.compile(r".*\n", re.S), re.compile(r".*(?:[。！？；]|\s)", re.S)]


def split(text: str, limit: int, size: Callable[[str], int]) -> list[str]:
    """Pieces no larger than `limit`, cut after a line or a sentence where one is near."""
    pieces = []
    while size(text := text.strip()) > limit:
        fitting = text[: bisect_right(list(accumulate(map(size, text[:limit]))), limit)]
        breaks = (match.end() for each in _BREAKS if (match := each.match(fitting)))
        end = next((end for end in breaks if end > len(fitting) // 2), len(fitting))
        pieces.append(text[:end].strip())
        text = text[end:]
    return [*pieces, text] if text else pieces


def utf16_units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def utf8_bytes(text: str) -> int:
    return len(text.encode())
