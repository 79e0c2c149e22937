"""RFC 5545 rules: writing them, reading them back and finding their occurrences."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import lru_cache

from dateutil.rrule import rrulestr

_WEEKDAY_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
#: The frequencies of a fixed length, longest first.
PERIODS = {
    "WEEKLY": timedelta(weeks=1),
    "DAILY": timedelta(days=1),
    "HOURLY": timedelta(hours=1),
    "MINUTELY": timedelta(minutes=1),
    "SECONDLY": timedelta(seconds=1),
}


@dataclass(frozen=True)
class Rule:
    """The part of RFC 5545 that the grammar writes. The time of day comes from the start."""

    frequency: str
    interval: int = 1
    month: int | None = None
    #: -1 is the last day of the month.
    month_days: tuple[int, ...] = ()
    #: Monday is 0.
    weekdays: tuple[int, ...] = ()
    #: Which one of the month's `weekdays`; -1 is the last.
    position: int | None = None
    until: date | None = None

    @staticmethod
    @lru_cache(maxsize=256)
    def parse(written: str) -> "Rule":
        parts = _parts(written)

        def listed(name: str) -> list[str]:
            return parts[name].split(",") if name in parts else []

        return Rule(
            parts["FREQ"],
            int(parts.get("INTERVAL", 1)),
            next(map(int, listed("BYMONTH")), None),
            tuple(map(int, listed("BYMONTHDAY"))),
            tuple(map(_WEEKDAY_CODES.index, listed("BYDAY"))),
            next(map(int, listed("BYSETPOS")), None),
            datetime.strptime(parts["UNTIL"][:8], "%Y%m%d").date() if "UNTIL" in parts else None,
        )

    def __str__(self) -> str:
        parts = {
            "FREQ": self.frequency,
            "INTERVAL": self.interval > 1 and self.interval,
            "BYMONTH": self.month,
            "BYMONTHDAY": ",".join(map(str, self.month_days)),
            "BYDAY": ",".join(_WEEKDAY_CODES[weekday] for weekday in self.weekdays),
            "BYSETPOS": self.position,
            "UNTIL": self.until and f"{self.until.isoformat().replace('-', '')}T235959",
        }
        return ";".join(f"{name}={value}" for name, value in parts.items() if value)

    @property
    def step(self) -> timedelta | None:
        """The time between occurrences, for a rule that counts hours or less."""
        period = PERIODS.get(self.frequency)
        return period * self.interval if period and not period.days else None

    @property
    def lacks_day(self) -> bool:
        """True for 每周 and 每月, which do not say on which day."""
        is_long = self.frequency in ("WEEKLY", "MONTHLY", "YEARLY")
        return is_long and not (self.weekdays or self.month_days)

    @property
    def depends_on_start(self) -> bool:
        return self.lacks_day or self.interval > 1 or self.step is not None

    def a_day_later(self) -> "Rule | None":
        """The rule for the nights after these days: 每周五晚上12点 falls on Saturdays.

        None where no rule names them, as for the day after the 28th or the first Monday.
        """
        if self.position or any(number >= 28 for number in self.month_days):
            return None
        if self.month and self.month_days == (-1,):
            return replace(self, month=self.month % 12 + 1, month_days=(1,))
        return replace(
            self,
            weekdays=tuple(sorted((weekday + 1) % 7 for weekday in self.weekdays)),
            month_days=tuple(max(number, 0) + 1 for number in self.month_days),
            until=self.until and self.until + timedelta(1),
        )


def next_occurrence(rule: str, first: datetime, after: datetime) -> datetime | None:
    """The first occurrence later than `after` of a rule that began at `first`."""
    parts = _parts(rule)
    if after > first and parts["FREQ"] in PERIODS and "COUNT" not in parts:
        # dateutil would walk through every occurrence since the start.
        period = PERIODS[parts["FREQ"]] * int(parts.get("INTERVAL", 1))
        first += (after - first) // period * period
    return rrulestr(rule, dtstart=first).after(after)


def _parts(rule: str) -> dict[str, str]:
    return dict(part.split("=") for part in rule.split(";"))
