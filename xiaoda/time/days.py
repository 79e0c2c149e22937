"""Finding on the calendar the days that a phrase names. What is not there raises ValueError."""

from calendar import monthrange
from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from xiaoda.time.festivals import LUNAR_FESTIVALS, festival_day
from xiaoda.time.lunar import lunar_day, lunar_months, lunar_year_of
from xiaoda.time.said import Said

#: The first day and the last, which are equal for a single day.
Span = tuple[date, date]

#: A leap day comes at least once in so many years.
_YEARS_TO_SEARCH = 9


def named_days(said: Said, today: date, earliest: date) -> Span | None:
    """What names no year, month or week is its first occurrence from `earliest` on."""
    shift = timedelta(said.get("day_shift", 0))
    span = _unshifted(said, today, earliest - shift)
    if not shift:
        return span
    first, last = span or (earliest, earliest)
    if first != last:
        raise ValueError("下周前两天 may lie before the week or within it")
    return first + shift, first + shift


def _unshifted(said: Said, today: date, earliest: date) -> Span | None:
    if "festival" in said:
        return _upcoming(_festivals(said, today, earliest), earliest)
    if said.get("is_lunar") and ("month" in said or "days" in said):
        return _lunar(said, today, earliest)
    if "days_around" in said:
        first, last = said["days_around"]
        return today + timedelta(first), today + timedelta(last)
    if "workdays_ahead" in said:
        day = _workdays_later(today, said["workdays_ahead"])
        return day, day
    is_bare_offset = said.get("is_offset") and not said.keys() & {"month", "days", "weekdays"}
    if "days_ahead" in said or is_bare_offset:
        day = today + timedelta(said.get("days_ahead", 0), weeks=said.get("weeks_ahead", 0))
        if months := said.get("months_ahead", 0) + 12 * said.get("years_ahead", 0):
            day += relativedelta(months=months)
        return day, day
    if said.keys() & {"month", "months_ahead", "days", "position"}:
        return _upcoming(_in_months(said, today, earliest), earliest)
    if "weekdays" in said or "weeks_ahead" in said:
        return _in_week(said, today, earliest)
    if (year := _year(said, today)) or "months" in said:
        first, last = said.get("months", (1, 12))
        return date(year or today.year, first, 1), _day_of(year or today.year, last, -1)
    return None


def _upcoming(spans: Iterable[Span], earliest: date) -> Span:
    """The first span that is not over. If all are, the phrase was pinned to the past."""
    span = None
    for span in spans:
        if span[1] >= earliest:
            break
    if span is None or span[0] > span[1]:
        raise ValueError("no such day")
    return span


def _year(said: Said, today: date) -> int | None:
    return today.year + said["years_ahead"] if "years_ahead" in said else said.get("year")


def _years(said: Said, today: date, earliest: date) -> Iterable[int]:
    year = _year(said, today)
    return range(earliest.year, earliest.year + _YEARS_TO_SEARCH) if year is None else [year]


def _day_of(year: int, month: int, number: int) -> date:
    return date(year, month, monthrange(year, month)[1] if number == -1 else number)


def _festivals(said: Said, today: date, earliest: date) -> Iterator[Span]:
    years = _years(said, today, earliest)
    if said.get("years_ahead") == 0 and LUNAR_FESTIVALS.get(said["festival"], (0, 0))[0] == 12:
        years = [lunar_year_of(today) + 1]  # 今年除夕 ends the lunar year under way.
    for year in years:
        day = festival_day(said["festival"], year)
        yield day, day


def _in_months(said: Said, today: date, earliest: date) -> Iterator[Span]:
    if "month" in said:
        months = [(year, said["month"] - 1) for year in _years(said, today, earliest)]
    elif "months_ahead" in said:
        months = [divmod(12 * today.year + today.month - 1 + said["months_ahead"], 12)]
    elif _year(said, today):
        raise ValueError("a day of no month")
    else:
        months = [divmod(12 * earliest.year + earliest.month - 1 + n, 12) for n in range(4)]
    for year, index in months:
        try:
            yield _in_month(said, year, index + 1)
        except (ValueError, IndexError):
            continue


def _in_month(said: Said, year: int, month: int) -> Span:
    numbers = said.get("days", (1, -1))
    first, last = _day_of(year, month, numbers[0]), _day_of(year, month, numbers[-1])
    if "weekdays" not in said:
        return first, last
    position, weekdays = said.get("position"), said["weekdays"]
    if not position:
        raise ValueError("one of several weekdays")
    is_weekend = said.get("grouping") == "stretch"
    days = [first + timedelta(n) for n in range(last.day)]
    fitting = [day for day in days if day.weekday() in (weekdays[:1] if is_weekend else weekdays)]
    day = fitting[position - 1 if position > 0 else position]
    return day, day + timedelta(int(is_weekend))


def _in_week(said: Said, today: date, earliest: date) -> Span:
    weekdays = said.get("weekdays", (0, 6))
    length = timedelta((weekdays[-1] - weekdays[0]) % 7)
    if "weeks_ahead" in said:
        first = today + timedelta(weekdays[0] - today.weekday(), weeks=said["weeks_ahead"])
    else:
        first = earliest + timedelta((weekdays[0] - earliest.weekday()) % 7)
    if said.get("grouping") == "stretch" and today.weekday() == 6 and not said.get("weeks_ahead"):
        return today, today  # On a Sunday, 周末 is what is left of this one.
    return first, first + length


def _workdays_later(day: date, count: int) -> date:
    while count > 0:
        day += timedelta(1)
        count -= day.weekday() < 5
    return day


def _lunar(said: Said, today: date, earliest: date) -> Span:
    current = lunar_year_of(earliest)
    year, month, numbers = _year(said, today), said.get("month"), said.get("days", (1, -1))
    if said.get("years_ahead") == 0 and month in (11, 12):
        year = lunar_year_of(today)
    if month is None and earliest >= lunar_day(current, 11, 15):
        month = 1  # As the New Year nears, a bare 初五 is one of its days.
    candidates = [
        (each_year, each_month, first + timedelta(numbers[-1] - 1 if numbers[-1] > 0 else length))
        for each_year in ([year] if year else [current, current + 1])
        for each_month, (first, length) in lunar_months(each_year).items()
        if month in (None, each_month)
    ]
    for each_year, each_month, last in candidates:
        if year or last >= earliest:
            return lunar_day(each_year, each_month, numbers[0]), lunar_day(
                each_year, each_month, numbers[-1]
            )
    raise ValueError("no such lunar month")
