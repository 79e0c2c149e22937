"""What a customer said about a time, which may be only a part of one."""

from dataclasses import asdict, dataclass
from datetime import date, datetime, time
from typing import Any, Literal

from xiaoda.time import matching, merging, resolving
from xiaoda.time.clock_time import ClockTime
from xiaoda.time.repeats import Rule
from xiaoda.time.resolving import Resolved

__all__ = ["Resolved", "When"]


@dataclass(frozen=True)
class When:
    """Every time in it is local and naive."""

    #: The first day said. With a repeat, the day that it starts from.
    day: date | None = None
    #: The last day of a span or a range, inclusive.
    last_day: date | None = None
    #: A key of DAY_PARTS.
    part: str | None = None
    clock: ClockTime | None = None
    end_part: str | None = None
    end_clock: ClockTime | None = None
    #: The end of an exact offset, such as 半小时后.
    moment: datetime | None = None
    #: An RFC 5545 rule.
    repeat: str | None = None
    #: 周一到周五 is a span of days until it gets an hour, and this rule from then on.
    repeat_if_timed: str | None = None
    side: Literal["before", "after"] | None = None
    #: What the day was not pinned to: a bare 周三 names no week, and a bare 5号 no month.
    unsaid: Literal["day", "week", "month"] | None = None
    #: The day is 明天 said before dawn, whose morning is the one about to come.
    is_said_before_dawn: bool = False

    @classmethod
    def of(cls, moment: datetime, repeat: str | None = None) -> "When":
        """All that there is to say of a stored alarm."""
        needs_day = repeat is None or Rule.parse(repeat).depends_on_start
        clock = ClockTime(moment.hour, moment.minute, moment.second, is_24_hour=True)
        return cls(day=moment.date() if needs_day else None, clock=clock, repeat=repeat)

    @property
    def has_clock(self) -> bool:
        """Whether the time of day is known. 每小时 needs none, so it counts."""
        if self.clock or self.moment:
            return True
        return self.repeat is not None and Rule.parse(self.repeat).step is not None

    @property
    def has_day_part(self) -> bool:
        return self.part is not None

    @property
    def is_one_day(self) -> bool:
        """False for 下周, 周末 and 春节前; true also when no day was said."""
        is_open_ended = self.day and self.side and not (self.clock or self.part)
        return self.last_day in (None, self.day) and not is_open_ended

    def over(self, earlier: "When") -> "When":
        """This one, with what it leaves unsaid taken from `earlier`."""
        return merging.merged(self, earlier)

    def resolve(self, now: datetime) -> Resolved:
        """The time meant. One that was plainly put in the past stays there."""
        return resolving.resolved(self, now)

    def matches(self, moment: datetime, repeat: str | None, now: datetime) -> bool:
        """Whether something that is next due at `moment` fits all that this says."""
        return matching.matches(self, moment, repeat, now)

    def hours(self) -> tuple[time, time] | None:
        """The first and last time of day wanted. A window over midnight is cut at 23:59."""
        return matching.hours(self)

    def dump(self) -> dict[str, Any]:
        return {
            name: value.isoformat() if isinstance(value, date) else value
            for name, value in asdict(self).items()
            if value
        }

    @classmethod
    def load(cls, dumped: dict[str, Any]) -> "When":
        fields = dict(dumped)
        for name in fields.keys() & {"day", "last_day"}:
            fields[name] = date.fromisoformat(fields[name])
        for name in fields.keys() & {"clock", "end_clock"}:
            fields[name] = ClockTime(**fields[name])
        if "moment" in fields:
            fields["moment"] = datetime.fromisoformat(fields["moment"])
        return cls(**fields)
