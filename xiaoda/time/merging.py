"""Completing or correcting one time with another."""

from dataclasses import replace
from datetime import date, timedelta
from typing import TYPE_CHECKING

from xiaoda.time.clock_time import ClockTime
from xiaoda.time.day_parts import DAY_PARTS, MORNINGS
from xiaoda.time.repeats import Rule

if TYPE_CHECKING:
    from xiaoda.time.when import When


def merged(new: "When", earlier: "When") -> "When":
    if new.moment:
        return new
    if earlier.moment:
        earlier = earlier.of(earlier.moment.replace(second=0))
    if earlier.repeat and new.day and new.side == "after" and not (new.clock or new.part):
        return replace(earlier, day=new.day)  # 从下周一开始 moves the start of a repeat.
    return settled(_with_days(_with_time_of_day(new, earlier), earlier))


def settled(when: "When") -> "When":
    """Apply the rules that had to wait for an hour."""
    if when.clock is None:
        return when
    if when.is_said_before_dawn and when.day and when.part in MORNINGS:
        return replace(when, day=when.day - timedelta(1), unsaid="day", is_said_before_dawn=False)
    if when.repeat_if_timed:
        when = replace(when, repeat=when.repeat_if_timed, repeat_if_timed=None)
        return replace(when, day=None, last_day=None, unsaid=None) if when.unsaid else when
    return when


def _with_time_of_day(new: "When", earlier: "When") -> "When":
    if new.clock:
        return new if new.part or new.clock.is_24_hour else _in_same_half(new, new.clock, earlier)
    if new.part:
        return replace(new, clock=earlier.clock and _moved(earlier.clock, earlier.part, new.part))
    if new.has_clock and earlier.day:
        return new  # 每小时 replaces the hour of a one-off alarm, and starts now.
    return replace(
        new,
        part=earlier.part,
        clock=earlier.clock,
        end_part=new.end_part or earlier.end_part,
        end_clock=new.end_clock or earlier.end_clock,
        side=earlier.side if earlier.clock or earlier.part else new.side,
    )


def _in_same_half(new: "When", clock: ClockTime, earlier: "When") -> "When":
    """A bare hour, read in the light of the hour or the day part before it."""
    if earlier.clock and (earlier.part or earlier.clock.is_24_hour):
        hour = clock.hour_nearest(earlier.clock.usual_hour(earlier.part))
        return replace(new, clock=replace(clock, hour=hour, is_24_hour=True))
    if earlier.part and clock.possible_hours(earlier.part):
        return replace(new, part=earlier.part)
    return new


def _moved(clock: ClockTime, old_part: str | None, part: str) -> ClockTime | None:
    """The same place on the dial in another part of the day, if it belongs there."""
    if old_part is None and not clock.is_24_hour:
        return clock if clock.possible_hours(part) else None
    on_dial = replace(clock, hour=clock.hour % 12 or 12, is_24_hour=False)
    fits = any(DAY_PARTS[part].holds(60 * hour) for hour in on_dial.possible_hours(part))
    return on_dial if fits else None


def _with_days(new: "When", earlier: "When") -> "When":
    if new.repeat:
        rule = Rule.parse(new.repeat)
        if new.day is None and rule.lacks_day and earlier.is_one_day:
            return replace(new, day=earlier.day)
        return new
    if new.day is None:
        return replace(
            new,
            day=earlier.day,
            last_day=earlier.last_day,
            repeat=earlier.repeat,
            repeat_if_timed=earlier.repeat_if_timed,
            unsaid=earlier.unsaid,
            is_said_before_dawn=earlier.is_said_before_dawn,
        )
    if earlier.repeat and earlier.day is None and Rule.parse(earlier.repeat).lacks_day:
        return replace(new, repeat=earlier.repeat, last_day=None)  # 周三 answers 每周.
    if new.is_one_day and (day := _same_day_within(new.day, new.unsaid, earlier)):
        return replace(new, day=day, unsaid=None)
    return new


def _same_day_within(day: date, unsaid: str | None, span: "When") -> date | None:
    """周三 after 下周 is next week's, and 5号 after 下个月 is next month's."""
    if not (span.day and span.last_day) or span.day <= day <= span.last_day:
        return None
    for ahead in range(min((span.last_day - span.day).days + 1, 31)):
        other = span.day + timedelta(ahead)
        if (unsaid == "week" and other.weekday() == day.weekday()) or (
            unsaid == "month" and other.day == day.day
        ):
            return other
    return None
