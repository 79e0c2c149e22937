"""Plain times: a day and a time of day, or so long from now."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, timezone

from xiaoda.text.normalize import normalize
from xiaoda.text.numerals import NUMBER, number_value

WEEKDAYS = "一二三四五六日"

_NUMBER = rf"(?<![0-9.])(?:{NUMBER})"
_SECONDS = {"天": 86_400, "小时": 3600, "钟头": 3600, "刻": 900, "分": 60, "秒": 1}
_AMOUNT = re.compile(
    rf"(?:({_NUMBER})(\.[0-9]+)?个?(半)?|(半))个?({'|'.join(_SECONDS)})钟?(半(?!个?[小钟分]))?"
)
_DURATION = rf"(?:{_AMOUNT.pattern}零?)+"
_OFFSET = re.compile(rf"(?:过|计时){_DURATION}|{_DURATION}(?:[以之过]?后|的?(?:闹[钟铃]|倒计时))")

_DAYS_FROM_TODAY = {"大后": 3, "后": 2, "明": 1, "今": 0, "昨": -1, "前": -2}
_NEAR_DAY = re.compile(r"(大后|(?<![分钟时以之秒])后|(?<![提以之])前)天|(明|今|昨)[天日儿早晚夜晨]")
_WEEKDAY = re.compile(r"(下+|这|本|上)?个?(?:周|星期|礼拜)([一二三四五六日天1-7])")
_DATE = re.compile(rf"(?:({_NUMBER})月)?({_NUMBER})[日号](?![线楼门厅房])")
_DAY_PART = re.compile("凌晨|半夜|夜[里间]|[深今明]夜|中午|下午|傍晚|晚|早|晨|上午")
_CLOCK = re.compile(
    rf"(?:差(?P<before>一刻|{NUMBER})分?钟?)?(?<![快慢早晚多少好大小])(?P<hour>{_NUMBER})"
    rf"(?:[点时](?!点)钟?(?P<short>差)?过?|:(?=[0-9]))"
    rf"(?P<minute>半|[一三13]刻|{NUMBER}(?![0-9个下起定声趟次]))?"
    rf"|(?<=[早晚])(?P<hour_after_part>{NUMBER})点(?P<minute_after_part>半|[一三13]刻|{NUMBER})?"
)
#: Words that change a time in a way which is not read here.
_NOT_PLAIN = re.compile(
    r"每|天天|工作日|周末|月[初底末]|[下上]个?月|[明后0-9]年|[农阴]历|[正腊]月|初[一二三四五六七八九十]|除夕|元旦|"
    r"[春明午秋庆动宵诞人]节|提前|[0-9][-/][0-9]|[周期拜][一二三四五六][到至、和二三四五六]+[周星礼早上中下晚]"
)


class UnclearTimeError(ValueError):
    """The text speaks of a time that is impossible, or that is more than one plain time."""


@dataclass(frozen=True)
class PlainTime:
    day: date | None = None
    #: 下午, 晚 and the like.
    day_part: str | None = None
    #: The moment, if the text has enough to tell it. It may be in the past.
    moment: datetime | None = None


def read_time(typed: str, now: datetime, earlier: PlainTime | None = None) -> PlainTime:
    """`earlier` holds the day and day part from a previous message, for 七点 after 明天晚上."""
    text = re.sub(r"(?<=[周期拜])([1-7]) ", r"\1的", normalize(typed).text)
    if _NOT_PLAIN.search(text):
        raise UnclearTimeError
    try:
        return _read(text, now, earlier or PlainTime())
    except (ValueError, OverflowError) as error:
        raise UnclearTimeError from error


def _read(text: str, now: datetime, earlier: PlainTime) -> PlainTime:
    day = None
    offset = _OFFSET.search(text)
    if offset and not re.search(r"[点时:]$", text[: offset.start()]):
        wait = timedelta(seconds=sum(map(_seconds, _AMOUNT.finditer(offset[0]))))
        if wait.seconds or not wait.days:
            # Added in UTC, so that an hour is an hour on the night the clocks change.
            return PlainTime(moment=(now.astimezone(timezone.utc) + wait).astimezone(now.tzinfo))
        day, text = now.date() + wait, text.replace(offset[0], "，")
    if day is None:
        day, text = _day(text, now)
    day = day or earlier.day

    clocks = list(_CLOCK.finditer(text))
    if len({_minutes(clock) for clock in clocks}) > 1:
        raise ValueError("more than one time")
    # What follows the hour is the note, as the 晚 in 六点提醒我做晚饭 is.
    parts = _DAY_PART.findall(text[: clocks[0].start()] if clocks else _without_note(text))
    day_part = parts[-1] if parts else earlier.day_part
    if not clocks:
        return PlainTime(day, day_part)
    moments = [
        datetime.combine(start, time(), now.tzinfo) + timedelta(minutes=minutes)
        for start in ([day] if day else [now.date() + timedelta(days) for days in (-1, 0, 1)])
        for minutes in _readings(*_minutes(clocks[0]), day_part, is_today=day in (None, now.date()))
    ]
    upcoming = min((moment for moment in moments if moment > now), default=moments[-1])
    return PlainTime(day, day_part, upcoming)


def _without_note(text: str) -> str:
    return re.split("[醒叫喊]我", text)[0] or text


def _seconds(amount: re.Match[str]) -> float:
    whole, decimals, half, only_half, unit, half_after = amount.groups()
    count = number_value(whole or "0") + float(decimals or 0)
    return (count + (0.5 if half or only_half or half_after else 0)) * _SECONDS[unit]


def _day(text: str, now: datetime) -> tuple[date | None, str]:
    """The first day that the text names, and the text without any digits of it."""
    today = now.date()
    found = [match for pattern in (_NEAR_DAY, _WEEKDAY, _DATE) if (match := pattern.search(text))]
    if not found:
        return None, text
    match = min(found, key=re.Match.start)
    if match.re is _NEAR_DAY:
        # Before dawn, 明早 is the morning that is about to come.
        if now.hour < 5 and re.match("明天?(早|晨|上午)", text[match.start() :]):
            return today, text
        return today + timedelta(_DAYS_FROM_TODAY[match[1] or match[2]]), text
    rest = text.replace(match[0], "，")
    if match.re is _WEEKDAY:
        which, name = match[1], match[2].replace("天", "日")
        ahead = (int(name) - 1 if name.isdigit() else WEEKDAYS.index(name)) - today.weekday()
        weeks = which.count("下") - which.count("上") if which else int(ahead < 0)
        return today + timedelta(days=ahead, weeks=weeks), rest
    number = number_value(match[2])
    if match[1]:
        named = date(today.year, number_value(match[1]), number)
        return named if named >= today else named.replace(year=today.year + 1), rest
    month = today if number >= today.day else today.replace(day=28) + timedelta(4)
    return month.replace(day=number), rest


def _minutes(clock: re.Match[str]) -> tuple[int, int, bool]:
    """The hour, the minutes past it (negative for 差), and whether it is on the 24-hour clock."""
    written = clock["hour"] or clock["hour_after_part"]
    part = clock["before"] or clock["minute"] or clock["minute_after_part"] or "0"
    hour = number_value(written)
    minute = (
        30 if part == "半" else 15 * number_value(part[0]) if "刻" in part else number_value(part)
    )
    if hour > 24 or minute > 59:
        raise ValueError("no such time")
    is_24_hour = hour > 12 or written[0] in "0零"
    return hour, -minute if clock["before"] or clock["short"] else minute, is_24_hour


def _readings(
    hour: int, minute: int, is_24_hour: bool, day_part: str | None, *, is_today: bool
) -> list[int]:
    """The minutes from the start of the day that the clock time may mean."""
    if (
        day_part
        and re.search("[晚夜]", day_part)
        and day_part != "傍晚"
        and hour % 12 < 5
        and hour < 13
    ):
        hours = [24 + hour % 12]  # 今晚两点 is in the night that follows the day.
    elif is_24_hour:
        hours = [hour]
    elif day_part == "中午":
        hours = [hour if hour > 9 else hour + 12]
    elif day_part and re.search("[下晚夜]", day_part):
        hours = [hour % 12 + 12]
    elif day_part:
        hours = [hour % 12 if day_part == "凌晨" else hour]
    elif hour < 6:
        hours = [hour + 12]  # Nobody who says just 三点 means the middle of the night.
    else:
        hours = [hour, hour + 12] if is_today else [hour]
    return [60 * each + minute for each in hours]
