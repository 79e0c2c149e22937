"""The pieces that count from now, or from the time said just before them."""

from datetime import timedelta

from xiaoda.text.numerals import ONE_NUMBER, number_value
from xiaoda.time.durations import LENGTH, in_days, measure
from xiaoda.time.said import Pieces, Said

PIECES = Pieces()

_LATER = "[以之过]?后(?![台面续悔])"
_EARLIER = "[以之]?前(?![台面往])"
_VAGUE = "(?:[十好]?几|一两|两三|三四|四五|五六|六七|七八|八九|[0-9]{5,12})"
_UNIT = "个?(?:分钟|小时|钟头|天|周|星期|礼拜|月|年|秒钟?)"


def _offset(length: str, sign: int = 1) -> Said:
    months, rest = measure(length)
    if rest % timedelta(days=1) or not any(unit in length for unit in "年月周期拜天"):
        return Said(wait=sign * rest, is_impossible=bool(months))
    if months and not rest:
        if "月" in length or months % 12:
            return Said(months_ahead=sign * months, is_offset=True)
        return Said(years_ahead=sign * months // 12, is_offset=True)
    if rest.days % 7 == 0 and "天" not in length and not months:
        return Said(weeks_ahead=sign * rest.days // 7, is_offset=True)
    return Said(months_ahead=sign * months, days_ahead=sign * rest.days, is_offset=True)


PIECES.means(
    rf"(?:{_VAGUE}|{ONE_NUMBER}[到至~-]{ONE_NUMBER}){_UNIT}(?:{_LATER}|{_EARLIER})|过{_VAGUE}{_UNIT}"
    rf"|{ONE_NUMBER}个?多{_UNIT}{_LATER}",
    Said(wait=timedelta(), is_impossible=True),
)


@PIECES.reads(rf"({ONE_NUMBER})个?工作日{_LATER}")
def _workdays_later(count: str) -> Said:
    return Said(workdays_ahead=number_value(count))


@PIECES.reads(rf"(?<!月)({ONE_NUMBER})日[以之]?后")
def _days_later(count: str) -> Said:
    return Said(days_ahead=number_value(count), is_offset=True)


@PIECES.reads(rf"(未来|接下来|今后|最近|过去|近)的?({LENGTH})")
def _days_around(direction: str, length: str) -> Said:
    months, rest = measure(length)
    others = max((in_days(months) + rest).days - 1, 0)
    return Said(days_around=(-others, 0) if direction[-1] in "近去" else (0, others))


@PIECES.reads(
    rf"(?<![提往向延推然最])[的以之]?([前后])的?({LENGTH})(?![以之]?[前后])|(?<=[点分半0-9])(提前)({LENGTH})"
)
def _shift(*groups: str) -> Said:
    direction, length = filter(None, groups)
    months, rest = measure(length)
    shift = rest if direction == "后" else -rest
    if shift % timedelta(days=1):
        return Said(clock_shift=shift, is_impossible=bool(months))
    return Said(day_shift=shift.days, is_impossible=bool(months))


@PIECES.reads(rf"的?第({ONE_NUMBER})天")
def _nth_day(number: str) -> Said:
    return Said(day_shift=number_value(number) - 1)


PIECES.means("前夕|前夜", Said(day_shift=-1))
PIECES.means("这个?时候|这个?时间(?!段)|这个点|这会儿?|同一时间|此时", Said(keeps_clock=True))


@PIECES.reads(rf"(?:再?[过等隔]|(?:倒计时|计时|定时)个?)?({LENGTH})(?:左右)?{_LATER}(?:的今天)?")
def _later(length: str) -> Said:
    return _offset(length)


@PIECES.reads(rf"({LENGTH}){_EARLIER}(?:的今天)?")
def _earlier(length: str) -> Said:
    return _offset(length, -1)


@PIECES.reads(
    rf"(?:(?<![超不经难错通去用试])再?过个?|再等|倒计时|计时|定时)({LENGTH})(?!了)"
    rf"|({LENGTH})(?<![天周年月期拜分])(?=的?(?:闹[钟铃]|倒计时|[计定]时)|再?(?:叫|喊|提醒)(?!.?一次))"
)
def _timer(after_verb: str, before_noun: str) -> Said:
    return _offset(after_verb or before_noun)


PIECES.means("(?<![可所])[或及]?(?:[以之]前|前(?![往台面进排门]))", Said(side="before"))
PIECES.means("(?<![可所])[或及]?(?:[以之过往]后|后(?![台面续悔排门来]))", Said(side="after"))
PIECES.means(
    "(?<=[天日号周月年节一二三四五六])(?:开始|起(?![床来飞早得不])|以来)", Said(side="after")
)
