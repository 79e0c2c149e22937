"""The pieces that name weeks, weekdays and repeats."""

import re

from xiaoda.text.numerals import ONE_NUMBER, number_value
from xiaoda.time.day_pieces import TO, steps_ahead
from xiaoda.time.durations import LENGTH, measure
from xiaoda.time.repeats import PERIODS
from xiaoda.time.said import Pieces, Said

PIECES = Pieces()

_NUMBERS = {
    name: number
    for number, names in enumerate(["一1", "二2", "三3", "四4", "五5", "六6", "日天七7"])
    for name in names
}
_WORKDAYS, _WEEKEND = (0, 1, 2, 3, 4), (5, 6)

_WEEK = "(?:周|星期|礼拜)"
_NAME = "(?:[一二三四五六](?![次般])|日|天(?![气天])|[1-7](?![点:号月次]|[0-9][号月]))"
#: In 周一三点 and 周二三张票, the second numeral is no weekday.
_ENDS_HERE = "(?![点时:.月号个张等人位折本亚环天]|(?<=[0-9])[0-9][点:]|十分)"
_FURTHER = (
    rf"(?:[、,和与及跟 ]|{TO}|还有)?每?{_WEEK}{_NAME}"
    rf"|(?:[、,和与及]|{TO})[一二三四五六日天1-7]{_ENDS_HERE}"
    rf"|(?:(?<=一)二|(?<=[一二])三|(?<![日天])[四五六日]){_ENDS_HERE}"
    r"|(?<=[1-6])[2-7](?![点:.号月]|[0-9][点:])"
)
_WEEKDAYS = rf"{_WEEK}{_NAME}(?:{_FURTHER}){{0,6}}"
_WORKDAY_NAMES = "工作日|上班日|平日"
_NAMED_DAYS = f"{_WORKDAY_NAMES}|周末|双休日|休息日"
_A_DAY_FOLLOWS = rf"(?={_WEEK}{_NAME}|{_NAMED_DAYS})"


def _weekdays_in(listed: str) -> tuple[int, ...]:
    if re.fullmatch(_NAMED_DAYS, listed):
        return _WORKDAYS if re.fullmatch(_WORKDAY_NAMES, listed) else _WEEKEND
    days: list[int] = []
    for run, name in re.findall(rf"({TO}?)每?{_WEEK}?([{''.join(_NUMBERS)}])", listed):
        while run and (days[-1] + 1) % 7 != _NUMBERS[name]:
            days.append((days[-1] + 1) % 7)
        days.append(_NUMBERS[name])
    return tuple(dict.fromkeys(days))


@PIECES.reads(
    rf"除了?({_WEEKDAYS}|{_NAMED_DAYS})[以之]?外?|({_WEEKDAYS}|{_NAMED_DAYS})(?:除外|以外)"
)
def _all_days_but(before: str, after: str) -> Said:
    left_out = _weekdays_in(before or after)
    days = tuple(day for day in range(7) if day not in left_out)
    return Said(weekdays=days or left_out, grouping="list", is_impossible=not days)


PIECES.means(rf"每逢?一?个?{_A_DAY_FOLLOWS}|逢{_A_DAY_FOLLOWS}", Said(every=("WEEKLY", 1)))
PIECES.means(
    rf"每?隔(?:[一1]个?)?{_A_DAY_FOLLOWS}"
    rf"|每?隔周|每隔[一1]个?{_WEEK}",
    Said(every=("WEEKLY", 2)),
)
PIECES.means("每隔[一1]?[天日]|隔天", Said(every=("DAILY", 2)))
PIECES.means(
    "每[天日]|天天(?!快递|向上)|每个?(?=[早晚夜晨]|[上中下]午|清晨)", Said(every=("DAILY", 1))
)
PIECES.means(rf"每个?{_WEEK}", Said(every=("WEEKLY", 1)))
PIECES.means("每个?月", Said(every=("MONTHLY", 1)))
PIECES.means("每个?季度", Said(every=("MONTHLY", 3)))
PIECES.means("每年", Said(every=("YEARLY", 1)))
PIECES.means("每个?(?:小时|钟头)", Said(every=("HOURLY", 1)))
PIECES.means("每个?[整半]点", Said(every=("HOURLY", 1), is_impossible=True))
PIECES.means("每分钟", Said(every=("MINUTELY", 1)))


@PIECES.reads(rf"每隔?({ONE_NUMBER})个(?={_WEEK}{_NAME}|周末)")
def _every_few_weeks(count: str) -> Said:
    weeks = number_value(count)
    return Said(every=("WEEKLY", weeks), is_impossible=not weeks)


@PIECES.reads(rf"每[隔过]?({LENGTH})|隔({LENGTH})(?=[^,。]{{0,6}}一[次回遍])")
def _interval(length: str, without_every: str) -> Said:
    months, rest = measure(length or without_every)
    if months and not rest:
        return Said(every=("MONTHLY", months) if months % 12 else ("YEARLY", months // 12))
    if months or not rest:
        return Said(every=("DAILY", 1), is_impossible=True)
    frequency = next(name for name, unit in PERIODS.items() if not rest % unit)
    return Said(every=(frequency, rest // PERIODS[frequency]))


@PIECES.reads(
    rf"(下{{1,4}}|上{{1,4}}|这|本)一?个?(?:(?={_WEEK}{_NAME}|周末)|{_WEEK}(?![边围年期]))(的?今天)?"
)
def _near_week(prefix: str, same_day: str) -> Said:
    return Said(weeks_ahead=steps_ahead(prefix), is_offset=bool(same_day))


@PIECES.reads(rf"(?:第({ONE_NUMBER})|最后一)个?{_A_DAY_FOLLOWS}")
def _position(number: str) -> Said:
    return Said(position=number_value(number) if number else -1)


@PIECES.reads(rf"({_WEEKDAYS})")
def _weekdays(listed: str) -> Said:
    days = _weekdays_in(listed)
    if len(days) == 1:
        return Said(weekdays=days)
    is_run = re.search(TO, listed) and not re.search("[、,和与及跟]", listed)
    return Said(weekdays=days, grouping="run" if is_run else "list")


PIECES.means(rf"{_WEEK}[八九89](?![点号月折十0-9:])", Said(weekdays=(0,), is_impossible=True))
PIECES.means("(?<![下这本个])周末的?每[天日]", Said(weekdays=_WEEKEND, grouping="list"))
PIECES.means("周末(?!愉快|快乐)|双休日|休息日", Said(weekdays=_WEEKEND, grouping="stretch"))
PIECES.means(_WORKDAY_NAMES, Said(weekdays=_WORKDAYS, grouping="list"))
