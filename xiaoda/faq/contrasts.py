"""The small differences that make another question: opposites, numbers and model names.

Encoders put 开通 beside 取消 and iPhone 14 beside iPhone 15, so these are checked outright.
"""

import re
from collections import defaultdict
from collections.abc import Iterable

from xiaoda.text.numerals import NUMBER, number_value

#: Pairs of a contrast and the side of it that a question takes.
Marks = frozenset[tuple[int, int | str]]

_NUMBERS, _MODELS = -1, -2
_MEASURES = (
    "天|日|号|周|个?月|年|岁|个?小时|分钟|元|块|折|期|级|等|代|人|件|寸|斤|公斤|公里|层|楼|星|季"
)
_COUNTED = re.compile(rf"(?<=第){NUMBER}|{NUMBER}(?={_MEASURES})")
_LATIN_RUN = re.compile(r"[a-z0-9]+(?:[ .+-][a-z0-9]+)*\+?")
#: Courtesies and generic words, which name no product.
_PLAIN_LATIN = {"app", "hi", "hello", "ok"}


class Contrasts:
    def __init__(self, opposites: list[list[list[str]]]) -> None:
        self._sides: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for contrast, sides in enumerate(opposites):
            for side, words in enumerate(sides):
                for word in words:
                    self._sides[word].append((contrast, side))

    def marks(self, text: str, words: Iterable[str]) -> Marks:
        sides = [side for word in words for side in self._sides.get(word, [])]
        runs = {re.sub("[ -]", "", run) for run in _LATIN_RUN.findall(text)} - _PLAIN_LATIN
        runs |= {str(number_value(number)) for number in _COUNTED.findall(text)}
        names = [(_MODELS if re.search("[a-z]", run) else _NUMBERS, run) for run in runs]
        return frozenset([*sides, *names])


def conflict(asked: Marks, matched: Marks, whole_entry: Marks) -> bool:
    """Whether the customer takes a side that the entry never does, and the entry another."""
    only_asked = {contrast for contrast, _ in asked - whole_entry}
    return any(contrast in only_asked for contrast, _ in matched - asked)
