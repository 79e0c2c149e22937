"""Letting the customer pick one thing from a list."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from xiaoda.dialogue.choices import picked_number
from xiaoda.tasks.forms.form import Ask, Case
from xiaoda.tasks.forms.said import Said
from xiaoda.tasks.forms.slot import Kind, Mention, Slot
from xiaoda.text.numerals import NUMBER, number_value

_LAST = -1
_ORDINAL = re.compile(
    rf"(?:(?P<backwards>倒数)?第(?P<number>{NUMBER})(?:[个条趟班张项笔单]|$)|"
    rf"(?:序号|编号|选项)(?P<label>{NUMBER})|(?P<named>{NUMBER})号(?=闹钟|提醒)|最后[一那][个条趟班张])"
)
_NOT_A_CHOICE = "没有这个序号。"
_NONE_FITS = "没有找到符合的。"
_MAX_BUTTONS = 6


class _Ordinal(Kind):
    def find(self, said: Said) -> Iterator[Mention]:
        for match in _ORDINAL.finditer(said.unread):
            written = match["number"] or match["label"] or match["named"]
            number = number_value(written) if written else _LAST
            yield Mention(-number if match["backwards"] else number, *match.span())

    def answer(self, said: Said) -> Mention | None:
        number = picked_number(said.leftover, _LAST)
        return None if number is None else Mention(number, 0, len(said.text))


#: A place in the last list. It is used up in the turn in which it is said.
NUMBER_SLOT = Slot("number", _Ordinal())


def numbered(lines: Sequence[str]) -> str:
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))


def ask_to_pick(
    case: Case, question: str, options: Sequence[Any], lines: Sequence[str], *, is_retry: bool
) -> Ask:
    case.draft.options = list(options)
    buttons = [f"第{number}个" for number in range(1, min(len(lines), _MAX_BUTTONS) + 1)]
    return Ask(NUMBER_SLOT.name, f"{question}\n{numbered(lines)}", buttons, is_retry)


def option_at(number: int, options: Sequence[Any]) -> Any | None:
    if not 0 < abs(number) <= len(options):
        return None
    return options[number - 1 if number > 0 else number]


def pick(
    case: Case, subject: str, lines: Mapping[str, str], fitting: Sequence[str] | None, question: str
) -> str | Ask:
    """The key of the line that is meant, or the question that will tell.

    `fitting` holds the keys that fit what was said of it; None if nothing was said.
    """
    topic = case.topics.get(subject)
    keys, preface = list(lines), ""
    if (number := case.values.pop(NUMBER_SLOT.name, None)) is not None:
        # A number means what it meant when the customer saw the list.
        listed = case.draft.options or (topic and topic.options) or fitting or keys
        if (key := option_at(number, listed)) in lines:
            return str(key)
        preface = _NOT_A_CHOICE
    elif fitting is not None:
        if len(fitting) == 1:
            return fitting[0]
        keys, preface = (list(fitting), "") if fitting else (keys, _NONE_FITS)
    elif case.refers_back and topic and topic.key in lines:
        return str(topic.key)
    elif len(keys) == 1 and not case.draft.options:
        return keys[0]
    is_retry = bool(preface and case.draft.asking)
    return ask_to_pick(case, preface + question, keys, [lines[k] for k in keys], is_retry=is_retry)


def mentions(words: str, text: str) -> bool:
    """Whether the words are about the text: 吃药 is about 吃降压药, and 耳机 about 蓝牙耳机."""
    pairs = (words[start : start + 2] for start in range(len(words) - 1))
    return bool(words) and (set(words) <= set(text) or any(pair in text for pair in pairs))
