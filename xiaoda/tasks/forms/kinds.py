"""The kinds of value that have a shape: choices, codes and times."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from xiaoda.tasks.forms.said import Said
from xiaoda.tasks.forms.slot import Kind, Mention
from xiaoda.text.normalize import normalize
from xiaoda.time.grammar import find_times
from xiaoda.time.when import When

_NOT_A_PHONE = "这个号码好像不对，手机号应该是 11 位数字，请再发一次。"
_NO_SUCH_TIME = "“{}”这个时间不存在，或者我还不支持，请换一个时间。"


def any_of(words: Iterable[str]) -> re.Pattern[str]:
    """Matches the longest of the words in normalised text, or nothing if there are none."""
    folded = sorted({normalize(word).text for word in words} - {""}, key=len, reverse=True)
    return re.compile("|".join(map(re.escape, folded)) or "(?!)")


class Choice(Kind):
    """One of a few values, each with the words that mean it."""

    def __init__(self, words_by_value: Mapping[str, Iterable[str]]) -> None:
        self._values = {
            normalize(word).text: value for value, words in words_by_value.items() for word in words
        }
        self._words = any_of(self._values)

    def find(self, said: Said) -> Iterator[Mention]:
        for match in self._words.finditer(said.unread):
            yield Mention(self._values[match[0]], *match.span())


class Shaped(Kind):
    """Whatever matches a pattern, such as an e-mail address or a tax number."""

    def __init__(self, pattern: str) -> None:
        self._pattern = re.compile(rf"(?<![0-9a-z])(?:{pattern})(?![0-9a-z])", re.IGNORECASE)

    def find(self, said: Said) -> Iterator[Mention]:
        for match in self._pattern.finditer(said.unread):
            if match[0]:
                yield Mention(said.typed(*match.span()), *match.span())


class Phone(Kind):
    def find(self, said: Said) -> Iterator[Mention]:
        return (Mention(*entity) for entity in said.entities("phone"))

    def answer(self, said: Said) -> Mention | None:
        digits = re.search(r"[0-9][0-9 -]{3,}", said.unread)
        return digits and Mention(None, *digits.span(), problem=_NOT_A_PHONE)


class Time(Kind):
    """A `When`, which may be said in pieces over several turns."""

    def find(self, said: Said) -> Iterator[Mention]:
        for found in find_times(said.unread, said.now):
            if found.when:
                yield Mention(found.when.dump(), found.start, found.end)
            else:
                problem = _NO_SUCH_TIME.format(said.typed(found.start, found.end))
                yield Mention(None, found.start, found.end, problem=problem)

    def merge(self, value: Any, earlier: Any) -> Any:
        return When.load(value).over(When.load(earlier)).dump()
