"""From what a phrase says to a When. An impossible or unsupported time raises ValueError."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from xiaoda.time.clock_time import ClockTime
from xiaoda.time.day_parts import DAWN
from xiaoda.time.days import named_days
from xiaoda.time.festivals import SOLAR_FESTIVALS
from xiaoda.time.repeats import Rule
from xiaoda.time.said import Said
from xiaoda.time.when import When

_PINNING = {"year", "years_ahead", "month", "months_ahead", "weeks_ahead", "position", "day_shift"}
_LEAP_YEAR = 2028
#: Beyond these, the arithmetic on a When could leave the calendar.
_YEARS = range(1000, 9000)


def meaning(said: Said, now: datetime, earliest: date | None = None) -> When:
    """`earliest` is the start of the range that this phrase ends."""
    if said.get("is_impossible") or now.year not in _YEARS:
        raise ValueError("no such time")
    if "wait" in said:
        moment = now.replace(microsecond=0) + said["wait"]
        return When(day=moment.date(), moment=moment)
    if "clock" in said and said.get("festival", "").endswith(("夜", "跨年")):
        said = Said(part="evening") | said
    when = When(
        part=said.get("part"),
        clock=When.of(now.replace(second=0)).clock if "keeps_clock" in said else _clock(said),
        end_clock=said.get("end_clock"),
        side=said.get("side"),
    )
    if "every" in said:
        return replace(when, repeat=str(_rule(said, *said["every"])))
    return _on_days(when, said, now, earliest or now.date())


def _clock(said: Said) -> ClockTime | None:
    clock, shift = said.get("clock"), said.get("clock_shift")
    if clock and not clock.possible_hours(said.get("part")):
        raise ValueError("an hour outside its part of the day")
    if shift is None:
        return clock
    if clock is None or abs(shift) > timedelta(hours=12):
        raise ValueError("a shift that cannot be applied")
    return replace(clock, minute=clock.minute + shift // timedelta(minutes=1))


def _on_days(when: When, said: Said, now: datetime, earliest: date) -> When:
    grouping, is_pinned = said.get("grouping"), bool(said.keys() & _PINNING)
    weekly = "weekdays" in said and str(Rule("WEEKLY", weekdays=tuple(sorted(said["weekdays"]))))
    if weekly and grouping == "list" and not is_pinned:
        return replace(when, repeat=weekly)
    span = named_days(said, now.date(), earliest)
    if span is None:
        return when
    first, last = span
    if first.year not in _YEARS or last.year not in _YEARS:
        raise ValueError("too far away")
    when = replace(when, day=first, last_day=last if last > first else None)
    if grouping in ("list", "run") and "position" not in said:
        if weekly:
            when = replace(when, repeat_if_timed=weekly)
        elif grouping == "run":
            when = replace(when, repeat_if_timed=str(Rule("DAILY")))
        else:
            days = tuple(sorted(said["days"]))
            when = replace(when, repeat_if_timed=str(Rule("MONTHLY", month_days=days)))
    if said.get("days_ahead") == 1 and not said.get("is_offset") and now.hour < DAWN:
        return replace(when, is_said_before_dawn=True)
    if is_pinned or said.get("is_lunar"):
        return when
    return replace(when, unsaid="week" if weekly else "month" if "days" in said else None)


def _rule(said: Said, frequency: str, interval: int) -> Rule:
    if said.get("is_lunar") or said.keys() & {"months", "day_shift"}:
        raise ValueError("RFC 5545 cannot say this")
    if "festival" in said:
        if frequency != "YEARLY" or said["festival"] not in SOLAR_FESTIVALS:
            raise ValueError("RFC 5545 cannot say this")
        return replace(SOLAR_FESTIVALS[said["festival"]], interval=interval)

    month, days, position = said.get("month"), said.get("days", ()), said.get("position")
    weekdays = tuple(sorted(said.get("weekdays", ())))
    for day in days:
        date(_LEAP_YEAR, month or 1, abs(day))
    if said.get("grouping") in ("run", "stretch") and days:
        days = tuple(range(days[0], days[-1] % 32 + 1))
    if weekdays and frequency == "DAILY" and interval == 1:
        frequency = "WEEKLY"
    needed = "YEARLY" if month is not None else "MONTHLY" if days or position else "WEEKLY"
    is_placed = month is not None or days or weekdays or position is not None
    if is_placed and (frequency != needed or not (days or weekdays)):
        raise ValueError("the days do not belong to this repeat")
    if position not in (None, -1, 1, 2, 3, 4) or (month is not None and not 1 <= month <= 12):
        raise ValueError("no such day")
    return Rule(frequency, interval, month, days, weekdays, position)
