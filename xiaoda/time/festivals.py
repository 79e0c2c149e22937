"""Festivals, by the names that customers use for them."""

from datetime import date, datetime

from dateutil.rrule import rrulestr

from xiaoda.time.lunar import SOLAR_TERMS, lunar_day, solar_term
from xiaoda.time.repeats import Rule


def _yearly(month: int, day: int) -> Rule:
    return Rule("YEARLY", month=month, month_days=(day,))


def _nth_weekday(month: int, position: int, weekday: int) -> Rule:
    return Rule("YEARLY", month=month, weekdays=(weekday,), position=position)


SOLAR_FESTIVALS = {
    name: rule
    for names, rule in {
        "元旦 新年": _yearly(1, 1),
        "情人节": _yearly(2, 14),
        "妇女节 三八节 三八妇女节 女神节": _yearly(3, 8),
        "植树节": _yearly(3, 12),
        "愚人节": _yearly(4, 1),
        "劳动节 五一 五一劳动节": _yearly(5, 1),
        "青年节 五四青年节": _yearly(5, 4),
        "母亲节": _nth_weekday(5, 2, 6),
        "儿童节 六一 六一儿童节": _yearly(6, 1),
        "父亲节": _nth_weekday(6, 3, 6),
        "618 六一八": _yearly(6, 18),
        "建党节": _yearly(7, 1),
        "建军节 八一建军节": _yearly(8, 1),
        "教师节": _yearly(9, 10),
        "国庆 十一 十一国庆": _yearly(10, 1),
        "万圣夜": _yearly(10, 31),
        "万圣节": _yearly(11, 1),
        "双十一 双11 光棍节": _yearly(11, 11),
        "感恩节": _nth_weekday(11, 4, 3),
        "双十二 双12": _yearly(12, 12),
        "平安夜": _yearly(12, 24),
        "圣诞": _yearly(12, 25),
        "跨年 跨年夜": _yearly(12, 31),
    }.items()
    for name in names.split()
}
LUNAR_FESTIVALS = {
    name: month_and_day
    for names, month_and_day in {
        "春节 过年 农历新年": (1, 1),
        "元宵 上元节": (1, 15),
        "龙抬头 二月二龙抬头": (2, 2),
        "端午 端阳节": (5, 5),
        "七夕 七夕情人节": (7, 7),
        "中元节": (7, 15),
        "中秋": (8, 15),
        "重阳": (9, 9),
        "腊八": (12, 8),
        "小年 小年夜": (12, 23),
        "除夕 除夕夜 年三十 大年三十 大年30 大年夜": (12, -1),
    }.items()
    for name in names.split()
}
FESTIVALS = [*SOLAR_FESTIVALS, *LUNAR_FESTIVALS, *SOLAR_TERMS]

#: These are also numbers, weather and people's names.
DOUBTFUL_FESTIVALS = ["十一", "618", "新年", "雨水", "小雪", "大雪", "小满", "白露"]


def festival_day(name: str, year: int) -> date:
    """The festival's day in a year of the solar calendar."""
    if rule := SOLAR_FESTIVALS.get(name):
        if rule.month and rule.month_days:
            return date(year, rule.month, rule.month_days[0])
        return rrulestr(str(rule), dtstart=datetime(year, 1, 1))[0].date()
    if name not in LUNAR_FESTIVALS:
        return solar_term(year, name)
    month, day = LUNAR_FESTIVALS[name]
    return lunar_day(year - 1 if month == 12 else year, month, day)
