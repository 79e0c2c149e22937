"""Testing stored alarms and departures against what a customer said."""

from datetime import date, datetime, time, timedelta
from typing import TYPE_CHECKING

from xiaoda.time.day_parts import DAY_PARTS
from xiaoda.time.repeats import Rule, next_occurrence
from xiaoda.time.resolving import DAY, Resolved, midnight, usual_time

if TYPE_CHECKING:
    from xiaoda.time.when import When

_MINUTE = timedelta(minutes=1)


def hours(when: "When") -> tuple[time, time] | None:
    if when.moment:
        return when.moment.time(), when.moment.time()
    if (window := _window(when)) is None:
        return None
    first, last = window
    if first >= DAY or last < timedelta():
        first, last = first % DAY, last % DAY
    start = midnight(date.min)
    return (start + max(first, timedelta())).time(), (start + min(last, DAY - _MINUTE)).time()


def matches(when: "When", moment: datetime, repeat: str | None, now: datetime) -> bool:
    if when.moment:
        return abs(moment - when.moment) <= _MINUTE
    if when.repeat and when.clock and when.resolve(now) == Resolved(moment, None, repeat):
        return True  # Though it was moved to 23:59, for want of a rule for the day after.
    time_of_day = timedelta(hours=moment.hour, minutes=moment.minute)
    # 01:00 is both early in its own day and late in the night of the day before.
    has_time = when.clock or when.part
    return any(
        _fits_time(when, time_of_day + late)
        and _fits_rule(when, repeat, is_late=bool(late))
        and _fits_day(when, moment, repeat, now, late)
        for late in ((timedelta(), DAY) if has_time else (timedelta(),))
    )


def _window(when: "When") -> tuple[timedelta, timedelta] | None:
    first = usual_time(when)
    if first is None:
        return None
    if when.end_clock:
        ends = map(when.end_clock.at, when.end_clock.possible_hours(when.end_part))
        last = next((end for end in ends if end > first), DAY - _MINUTE)
    elif part := when.end_part or (None if when.clock else when.part):
        last = timedelta(hours=DAY_PARTS[part].window[1])
    else:
        last = first
    if when.side == "before":
        return timedelta(), first
    if when.side == "after" or last < first:
        return first, DAY * (first // DAY + 1) - _MINUTE
    return first, last


def _fits_time(when: "When", time_of_day: timedelta) -> bool:
    if (when.side or when.end_clock or when.end_part) and (window := _window(when)):
        return window[0] <= time_of_day <= window[1]
    if when.clock:
        readings = map(when.clock.at, when.clock.possible_hours(when.part))
        return any(reading // _MINUTE == time_of_day // _MINUTE for reading in readings)
    return when.part is None or DAY_PARTS[when.part].holds(time_of_day / _MINUTE)


def _fits_rule(when: "When", repeat: str | None, *, is_late: bool) -> bool:
    if when.repeat is None or repeat is None:
        return when.repeat is None
    said, stored = Rule.parse(when.repeat), Rule.parse(repeat)
    said = (said.a_day_later() or said) if is_late else said
    return (
        (said.frequency, said.interval) == (stored.frequency, stored.interval)
        and said.month in (None, stored.month)
        and said.position in (None, stored.position)
        and set(said.weekdays) <= set(stored.weekdays)
        and set(said.month_days) <= set(stored.month_days)
    )


def _fits_day(
    when: "When", moment: datetime, repeat: str | None, now: datetime, late: timedelta
) -> bool:
    if when.day is None or when.repeat:
        return True
    first, last = when.day, when.last_day or when.day
    if when.side and not (when.clock or when.part):
        return moment.date() <= last if when.side == "before" else moment.date() >= first
    if when.is_said_before_dawn and moment.date() == now.date() and moment.hour < 12:
        return True
    spans = [(first, last)]
    if when.unsaid == "week" and first == now.date():
        spans.append((first + 7 * DAY, last + 7 * DAY))
    for first, last in spans:
        eve = midnight(first) + late - timedelta(seconds=1)
        due = next_occurrence(repeat, moment, eve) if repeat else moment
        if due and first <= (due - late).date() <= last:
            return True
    return False
