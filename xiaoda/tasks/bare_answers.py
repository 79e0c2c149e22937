"""Recognising the commonest messages inside a form, so that no network need run on them."""

import re
from collections.abc import Iterable

from xiaoda.tasks.forms.said import meaningful
from xiaoda.tasks.forms.signals import says_yes
from xiaoda.tasks.tickets.gazetteer import Gazetteer
from xiaoda.text.numerals import NUMBER

_A_NUMBER = re.compile(rf"第?(?:{NUMBER}|[0-9]+)[个张位人元块]?")


class BareAnswers:
    def __init__(self) -> None:
        self._places = Gazetteer({})

    def intent(self, text: str, values: Iterable[tuple[int, int]]) -> str | None:
        """`values` are the spans of the times and numbers that were found in the text."""
        if says_yes(text):
            return "affirm"
        if _A_NUMBER.fullmatch(text):
            return "inform"
        found = sorted(values, reverse=True)
        for start, end in found:
            text = f"{text[:start]},{text[end:]}"
        rest = meaningful(text)
        return "inform" if rest in self._places or (found and not rest) else None
