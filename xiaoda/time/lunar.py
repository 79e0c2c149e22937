"""The Chinese calendar. lunar-python is imported on first use, as most messages never need it."""

from datetime import date, timedelta
from functools import lru_cache

#: In the order of the solar year, from January.
SOLAR_TERMS = (
    *(
        "小寒",
        "大寒",
        "立春",
        "雨水",
        "惊蛰",
        "春分",
        "清明",
        "谷雨",
        "立夏",
        "小满",
        "芒种",
        "夏至",
    ),
    *(
        "小暑",
        "大暑",
        "立秋",
        "处暑",
        "白露",
        "秋分",
        "寒露",
        "霜降",
        "立冬",
        "小雪",
        "大雪",
        "冬至",
    ),
)

_YEARS = range(1900, 2101)
_JULIAN_DAY_OF_ORDINAL_ZERO = 1_721_425


@lru_cache(maxsize=len(_YEARS))
def lunar_months(year: int) -> dict[int, tuple[date, int]]:
    """The first day and the length of each month of a lunar year. A leap month is negative."""
    from lunar_python import LunarYear

    return {
        month.getMonth(): (_from_julian(month.getFirstJulianDay()), month.getDayCount())
        for month in LunarYear.fromYear(_checked(year)).getMonths()
        if month.getYear() == year
    }


def lunar_day(year: int, month: int, day: int) -> date:
    """Day -1 is the month's last. Raises ValueError for a day that the year does not have."""
    first, length = lunar_months(year).get(month, (date.min, 0))
    if not 1 <= abs(day) <= length:
        raise ValueError("no such lunar day")
    return first + timedelta(day - 1 if day > 0 else length + day)


def lunar_year_of(day: date) -> int:
    return day.year if day >= lunar_day(day.year, 1, 1) else day.year - 1


def solar_term(year: int, name: str) -> date:
    return _solar_terms(year)[SOLAR_TERMS.index(name)]


@lru_cache(maxsize=len(_YEARS))
def _solar_terms(year: int) -> list[date]:
    from lunar_python import LunarYear

    days = map(_from_julian, LunarYear.fromYear(_checked(year)).getJieQiJulianDays())
    return [day for day in days if day.year == year]


def _checked(year: int) -> int:
    if year not in _YEARS:
        raise ValueError("outside the years of the lunar calendar")
    return year


def _from_julian(julian_day: float) -> date:
    # A Julian day begins at noon.
    return date.fromordinal(int(julian_day + 0.5) - _JULIAN_DAY_OF_ORDINAL_ZERO)
