"""Finding the times in a message: phrases, and the ways in which two phrases make one time."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime

from xiaoda.time.meaning import meaning
from xiaoda.time.merging import settled
from xiaoda.time.phrases import find_phrases
from xiaoda.time.repeats import Rule
from xiaoda.time.said import Said
from xiaoda.time.when import When

_WAKING = re.compile("起床|叫醒|叫我起|喊我起")
#: Each is matched where one phrase ends, and must end where the next begins.
_RANGE_MARK = re.compile(r"(?:开始|起)?(?:一?直?到|至|[~—–-]{1,2})|[和与跟](?=[^,。]{1,16}之间)")
_ASIDE_MARK = re.compile(r",?也?就是|[(, 的]?")
_START_MARK = re.compile(r"(?:开始|起)?[,的 ]?")
_LIST_MARK = re.compile(r"[和跟与及、]|或者?|还是|还有")


@dataclass(frozen=True)
class Expression:
    start: int
    end: int
    #: None for a time that is impossible or cannot be represented.
    when: When | None


@dataclass(frozen=True)
class _Reading:
    start: int
    end: int
    said: Said
    when: When | None


#: Gives the When of two readings that are one time, and None if they are two.
_Join = Callable[[When, _Reading, str, datetime], When | None]


def find_times(text: str, now: datetime) -> list[Expression]:
    """The times in normalised text, in order. `now` is local and naive."""
    phrases = find_phrases(text)
    is_for_waking = bool(phrases and _WAKING.search(text))
    readings = []
    for phrase in phrases:
        said = phrase.said
        if is_for_waking and "clock" in said:
            said = said | Said(clock=replace(said["clock"], is_for_waking=True))
        readings.append(_Reading(phrase.start, phrase.end, said, _meaning_or_none(said, now)))
    if len(readings) > 1:
        for mark, join in _JOINS:
            readings = _joined(readings, mark, join, text, now)
        readings = _sharing_days(readings, text)
    return [Expression(each.start, each.end, each.when and settled(each.when)) for each in readings]


def _meaning_or_none(said: Said, now: datetime) -> When | None:
    try:
        return meaning(said, now)
    except (ValueError, OverflowError):
        return None


def _joined(
    readings: list[_Reading], mark: re.Pattern[str], join: _Join, text: str, now: datetime
) -> list[_Reading]:
    joined = readings[:1]
    for second in readings[1:]:
        first = joined[-1]
        if (between := mark.match(text, first.end)) and between.end() == second.start:
            try:
                when = first.when and join(first.when, second, between[0], now)
                is_one = when is not None or (first.when is None and mark is _RANGE_MARK)
            except (ValueError, OverflowError):
                when, is_one = None, True
            if is_one:
                is_closed = between[0] == "(" and text.startswith(")", second.end)
                joined[-1] = _Reading(first.start, second.end + is_closed, first.said, when)
                continue
        joined.append(second)
    return joined


def _restated(first: When, reading: _Reading, between: str, now: datetime) -> When | None:
    """One day by two names, as in 周五(1月8日). Names that disagree are asked about."""
    second = reading.when
    if not (second and first.day and second.day) or first.clock or first.part or first.moment:
        return None
    if first.last_day or second.last_day or second.moment or first.side:
        return None
    weekdays = [each for each in (first, second) if each.unsaid == "week"]
    if first.day == second.day or (weekdays and first.day.weekday() == second.day.weekday()):
        named = second if first.unsaid == "week" else first
        return replace(second, day=named.day, unsaid=None)
    if between == "(" or (len(weekdays) == 1 and not between):
        raise ValueError("two different days")
    return None


def _range(first: When, reading: _Reading, between: str, now: datetime) -> When | None:
    if first.moment or first.end_clock or "wait" in reading.said or "every" in reading.said:
        return None
    last = meaning(reading.said, now, first.day)
    is_overnight = first.repeat and "day_shift" in reading.said
    last_day = None if is_overnight else last.last_day or last.day
    if last_day and first.day is None:
        if not (first.clock or first.part):
            return None
        first = replace(first, day=now.date())
    if first.day and last_day and last_day < first.day:
        raise ValueError("a range that ends before it starts")
    if last_day is None and not (first.clock or first.part):
        return None  # In 明天到8点, the 到 means "arrive".
    if last_day:
        first = replace(first, last_day=last_day, is_said_before_dawn=False)
    return replace(first, end_part=last.part, end_clock=last.clock, side=None)


def _repeated(first: When, reading: _Reading, between: str, now: datetime) -> When | None:
    """A repeat after its days or its start: 周一到周五每天, 从明天起每天, 八点开始每小时."""
    second = reading.when
    if second is None or second.repeat is None or first.moment:
        return None
    rule = Rule.parse(second.repeat)
    if rule.step and (first.repeat or first.end_clock or (first.part and not first.clock)):
        raise ValueError("a repeat within a repeat")
    if first.clock and second.clock:
        return None
    timed = first if (first.clock or first.part) and not second.clock else second
    days = first.repeat or first.repeat_if_timed
    if days and rule == Rule("DAILY"):
        repeat = days
    elif first.repeat and Rule.parse(first.repeat) != Rule("DAILY"):
        return None
    else:
        repeat = second.repeat
    day, last_day = first.day, first.last_day
    if first.unsaid == "week" and first.repeat_if_timed:
        day = last_day = None
    elif day and first.side == "before":
        day, last_day = now.date(), last_day or day
    elif first.side == "after":
        last_day = None
    return replace(
        timed,
        day=day,
        last_day=last_day,
        repeat=repeat,
        repeat_if_timed=None,
        unsaid=None,
        is_said_before_dawn=False,
    )


_JOINS: list[tuple[re.Pattern[str], _Join]] = [
    (_ASIDE_MARK, _restated),
    (_RANGE_MARK, _range),
    (_START_MARK, _repeated),
]


def _sharing_days(readings: list[_Reading], text: str) -> list[_Reading]:
    """In 明天七点和八点, both hours are tomorrow's."""
    shared = readings[:1]
    for second in readings[1:]:
        first = shared[-1]
        if (
            first.when
            and first.when.clock
            and second.when
            and second.when.clock
            and _LIST_MARK.fullmatch(text, first.end, second.start)
        ):
            second = replace(second, when=_sibling(second.when, first.when))
        shared.append(second)
    return shared


def _sibling(when: When, first: When) -> When:
    return when if when.day or when.repeat else when.over(first)
