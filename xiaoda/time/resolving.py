"""Choosing the moment that a When means, given the time now."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import TYPE_CHECKING, NamedTuple

from xiaoda.time.clock_time import ClockTime
from xiaoda.time.day_parts import DAWN, DAY_PARTS
from xiaoda.time.repeats import Rule, next_occurrence

if TYPE_CHECKING:
    from xiaoda.time.when import When

DAY = timedelta(days=1)

#: An unusual reading, such as 01:00 for 一点, is still the one meant when it is this close.
_SOON = timedelta(hours=3)


class Resolved(NamedTuple):
    start: date | datetime
    #: A date here is the last day, inclusive.
    end: date | datetime | None = None
    repeat: str | None = None

    def as_json(self) -> dict[str, str | None]:
        end = _written(self.end) if self.end else None
        return {"start": _written(self.start), "end": end, "repeat": self.repeat}


def _written(day_or_moment: date) -> str:
    if isinstance(day_or_moment, datetime):
        return day_or_moment.isoformat(timespec="seconds" if day_or_moment.second else "minutes")
    return day_or_moment.isoformat()


def midnight(day: date) -> datetime:
    return datetime.combine(day, time())


def usual_time(when: "When") -> timedelta | None:
    """How long after its day's start the time begins, whatever the time is now."""
    if when.clock:
        return when.clock.at(when.clock.usual_hour(when.part))
    return timedelta(hours=DAY_PARTS[when.part].window[0]) if when.part else None


def resolved(when: "When", now: datetime) -> Resolved:
    if when.moment:
        return Resolved(when.moment)
    if when.repeat:
        return _first_occurrence(when, Rule.parse(when.repeat), now)
    if when.clock:
        start = _clock_moment(when, when.clock, now)
    elif when.part:
        start = _part_start(when, when.part, now)
    else:
        day = when.day or now.date()
        return Resolved(day, _end(when, midnight(day), when.last_day))
    return Resolved(start, _end(when, start, when.last_day))


def _days_to_try(when: "When", now: datetime) -> list[date]:
    today = now.date()
    if when.day is None:
        return [today - DAY, today, today + DAY, today + 2 * DAY]
    if when.last_day and not (when.end_clock or when.end_part):
        return [day for day in (today, today + DAY) if when.day <= day <= when.last_day] or [
            when.day
        ]
    if when.unsaid in ("day", "week") and not when.last_day:
        return [when.day, when.day + (DAY if when.unsaid == "day" else 7 * DAY)]
    return [when.day]


def _clock_moment(when: "When", clock: ClockTime, now: datetime) -> datetime:
    days = _days_to_try(when, now)
    hours, usual = clock.possible_hours(when.part), clock.usual_hour(when.part)
    if when.part and usual >= 24 and when.day == now.date() and now.hour < DAWN:
        days.insert(0, now.date() - DAY)  # At 01:00, 今晚两点 is in the night under way.

    def is_sensible(day: date, hour: int) -> bool:
        if hour == usual:
            return True
        if when.day and day != now.date():
            return False
        wait = midnight(day) + clock.at(hour) - now
        if clock.is_for_waking and when.day is None:
            return wait <= _SOON
        return hour >= DAWN or wait <= _SOON or (now.hour < DAWN and day == now.date())

    moments = [
        midnight(day) + clock.at(hour) for day in days for hour in hours if is_sensible(day, hour)
    ]
    return min((moment for moment in moments if moment > now), default=moments[-1])


def _part_start(when: "When", part: str, now: datetime) -> datetime:
    first, end = (timedelta(hours=hour) for hour in DAY_PARTS[part].window)
    days = _days_to_try(when, now)
    return midnight(next((day for day in days if midnight(day) + end > now), days[-1])) + first


def _end(when: "When", start: datetime, last_day: date | None) -> date | datetime | None:
    if when.end_clock:
        hours = when.end_clock.possible_hours(when.end_part)
        if last_day and last_day > start.date():
            hours = [when.end_clock.usual_hour(when.end_part)]
        ends = [when.end_clock.at(hour) for hour in hours]
    elif part := when.end_part or (None if when.clock else when.part):
        ends = [timedelta(hours=DAY_PARTS[part].window[1])]
    else:
        return last_day
    days = [last_day] if last_day else [start.date() - DAY, start.date()]
    moments = [midnight(day) + end for day in (*days, days[-1] + DAY) for end in ends]
    return min((moment for moment in moments if moment > start), default=None)


def _first_occurrence(when: "When", rule: Rule, now: datetime) -> Resolved:
    rule = replace(rule, until=when.last_day or rule.until)
    first_day = when.day or now.date()
    time_of_day = usual_time(when)
    if rule.step:
        if when.clock:
            first = _clock_moment(when, when.clock, now)
        elif first_day > now.date():
            first = midnight(first_day)
        else:
            first = now.replace(microsecond=0)
        return Resolved(next_occurrence(str(rule), first, now) or first, None, str(rule))

    first = midnight(first_day) + (time_of_day or timedelta())
    if first.date() > first_day and (rule_of_nights := rule.a_day_later()):
        rule = rule_of_nights
        first -= timedelta() if when.day or rule.lacks_day else DAY
    elif first.date() > first_day:
        first = midnight(first_day) + DAY - timedelta(minutes=1)
    # With no day to count from, 每两周的周五 begins on the nearest Friday.
    searched = rule if when.day or rule.lacks_day else replace(rule, interval=1)
    after = now if time_of_day is not None else midnight(now.date()) - timedelta(seconds=1)
    start = next_occurrence(str(searched), first, after) or first
    if time_of_day is None:
        return Resolved(start.date(), None, str(rule))
    return Resolved(start, _end(when, start, None), str(rule))
