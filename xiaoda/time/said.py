"""The pieces that a time is made of, and what each of them can say."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from enum import IntEnum
from typing import Literal, NamedTuple, TypedDict

from xiaoda.time.clock_time import ClockTime


class Said(TypedDict, total=False):
    """Nothing here depends on the time now. Neighbouring pieces are joined with `|`."""

    #: An RFC 5545 frequency and its interval.
    every: tuple[str, int]
    year: int
    years_ahead: int
    #: Negative for a leap month of the lunar calendar.
    month: int
    months_ahead: int
    #: The first and last month of 上半年.
    months: tuple[int, int]
    weeks_ahead: int
    #: 第二个 in 五月第二个周日; -1 is the last.
    position: int
    #: Days of the month; -1 is the last.
    days: tuple[int, ...]
    weekdays: tuple[int, ...]
    days_ahead: int
    workdays_ahead: int
    #: The first and last day of 未来三天, counted from today.
    days_around: tuple[int, int]
    festival: str
    #: 前一天 in 春节前一天.
    day_shift: int
    part: str
    clock: ClockTime
    end_clock: ClockTime
    #: 这个时候 in 明天这个时候.
    keeps_clock: bool
    #: 前十分钟 in 八点前十分钟.
    clock_shift: timedelta
    wait: timedelta
    side: Literal["before", "after"]
    #: How several days belong together: 周末 is a stretch, 周一到周五 a run, 周一三五 a list.
    grouping: Literal["stretch", "run", "list"]
    is_lunar: bool
    #: 两周后 is one day, where 下下周 is a whole week.
    is_offset: bool
    #: Often not a time at all, as 一点 and 7.30 are: it counts only with support around it.
    is_doubtful: bool
    is_impossible: bool


class Rank(IntEnum):
    """Chinese says a time from its largest unit to its smallest."""

    OPENING = 0
    YEAR = 1
    MONTH = 2
    WEEK = 3
    DAY = 4
    DAY_SHIFT = 5
    PART = 6
    CLOCK = 7
    CLOCK_SHIFT = 8
    SIDE = 9


#: The ranks that each field takes up. What counts from today can only open a phrase.
RANKS = {
    "every": (Rank.OPENING, Rank.OPENING),
    "year": (Rank.OPENING, Rank.YEAR),
    "years_ahead": (Rank.OPENING, Rank.YEAR),
    "month": (Rank.MONTH, Rank.MONTH),
    "months_ahead": (Rank.OPENING, Rank.MONTH),
    "months": (Rank.MONTH, Rank.DAY),
    "weeks_ahead": (Rank.OPENING, Rank.WEEK),
    "position": (Rank.WEEK, Rank.WEEK),
    "days": (Rank.DAY, Rank.DAY),
    "weekdays": (Rank.DAY, Rank.DAY),
    "days_ahead": (Rank.OPENING, Rank.DAY),
    "workdays_ahead": (Rank.OPENING, Rank.DAY),
    "days_around": (Rank.OPENING, Rank.DAY),
    "festival": (Rank.MONTH, Rank.DAY),
    "day_shift": (Rank.DAY_SHIFT, Rank.DAY_SHIFT),
    "part": (Rank.PART, Rank.PART),
    "clock": (Rank.CLOCK, Rank.CLOCK),
    "keeps_clock": (Rank.CLOCK, Rank.CLOCK),
    "clock_shift": (Rank.CLOCK_SHIFT, Rank.CLOCK_SHIFT),
    "wait": (Rank.OPENING, Rank.CLOCK_SHIFT),
    "side": (Rank.SIDE, Rank.SIDE),
}

Reader = Callable[..., Said]


class Piece(NamedTuple):
    pattern: str
    #: Gets the pattern's groups, with "" for those that took no part.
    read: Reader


class Pieces(list[Piece]):
    """A table of pieces. Where several match at one place, the first wins."""

    def reads(self, pattern: str) -> Callable[[Reader], Reader]:
        def add(read: Reader) -> Reader:
            self.append(Piece(pattern, read))
            return read

        return add

    def means(self, pattern: str, said: Said) -> None:
        self.append(Piece(pattern, lambda: said))


def any_of(words: Iterable[str]) -> str:
    """A regular expression that prefers the longest of the words."""
    return "|".join(sorted(words, key=len, reverse=True))
