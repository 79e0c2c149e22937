"""Kinds of attribute, and the everyday words for each: 多少钱 asks for a 门票 or a 售价."""

import re
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

from xiaoda.graph.spelling import spelling
from xiaoda.text.lexicon import entry_lines

_LIST = Path(__file__).parent / "lists" / "concepts.txt"


@dataclass(frozen=True)
class Concept:
    names: tuple[str, ...]
    phrases: tuple[str, ...] = ()
    more: tuple[str, ...] = ()
    less: tuple[str, ...] = ()

    @cached_property
    def cue(self) -> re.Pattern[str]:
        """Any of its words, which as an adjective must be asked: 多重, 重吗, 重不重."""
        asked = [f"多{word}|{word[0]}不{word}|{word}(?=[吗么不])" for word in self.more + self.less]
        return re.compile("|".join([*asked, *sorted(self.names + self.phrases, key=len)[::-1]]))


@cache
def concepts() -> list[Concept]:
    lines = entry_lines(_LIST.read_text(encoding="utf-8"))
    return [Concept(*(tuple(part.split()) for part in line.split("|"))) for line in lines]


@lru_cache(maxsize=50_000)
def concepts_of(attribute: str) -> list[Concept]:
    """An attribute is of a kind if its name begins or ends with one of the kind's names."""
    name = spelling(attribute)
    return [
        each
        for each in concepts()
        if (
            name in each.names
            if name.isascii()
            else name.endswith(each.names) or name.startswith(each.names)
        )
    ]


def spoken(attribute: str) -> str:
    """Customers read Chinese, though a file's heading may be English."""
    kinds = concepts_of(attribute) if attribute.isascii() else []
    return kinds[0].names[0] if kinds else attribute
