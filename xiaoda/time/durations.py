"""Lengths of time, such as 一个半小时 and 1小时20分钟."""

import re
from dataclasses import dataclass
from datetime import timedelta

from xiaoda.text.numerals import ONE_NUMBER, number_value

_SECONDS = {
    **dict.fromkeys(["周", "星期", "礼拜"], 604_800),
    **dict.fromkeys(["天", "日"], 86_400),
    **dict.fromkeys(["小时", "钟头", "钟", "hours", "hour", "h"], 3600),
    "刻": 900,
    **dict.fromkeys(["分", "minutes", "mins", "min"], 60),
    **dict.fromkeys(["秒", "s"], 1),
}
_MONTHS = {"年": 12, "月": 1}

_COUNT = rf"(?:[0-9]{{1,4}}\.[0-9]{{1,2}}|[一二两三四五六七八九]点五(?=个?小时)|{ONE_NUMBER}|俩|仨)"
_UNIT = (
    # In 定一个周五的闹钟 and 定一个月底的提醒, the 一个 counts alarms.
    r"(?!(?<=[一1]个)(?:(?:周|星期|礼拜)[一二三四五六日天1-7](?!次)|月[初底末]))"
    r"(?:年|(?<=[个半俩仨])月|周(?![年岁末])|星期|礼拜|天|小时|钟头|(?<=个)钟|[刻分秒]钟?(?!钟)"
    r"|(?:hours?|h|minutes|mins?|s)(?![a-z]))"
)
_HALF_AFTER = "半(?!个?(?:小时|钟|分|天|月))"
_AMOUNT = rf"(?:{_COUNT}个?半?|半)个?{_UNIT}(?:{_HALF_AFTER})?"
_AMOUNT_PARTS = re.compile(rf"(?:({_COUNT})个?(半)?|(半))个?({_UNIT})({_HALF_AFTER})?")

#: A regular expression, without groups, for a length in one to four units.
LENGTH = rf"{_AMOUNT}(?:[零又 ]?{_AMOUNT}){{0,3}}"

#: What looks like a length and is none comes first, so that the search steps over it.
_SEARCH = re.compile(
    rf"(?:周|星期|礼拜|第){ONE_NUMBER}(?!个?(?:小时|分钟))"
    rf"|(?![一二两三四五六七八九]点五个?小时){ONE_NUMBER}点[差过零]?(?:半|{ONE_NUMBER}[分刻])?"
    rf"|差{ONE_NUMBER}[分刻]钟?(?={ONE_NUMBER}点)|[0-9]{{4}}年|十分(?=[感抱满不重好喜着生失])"
    rf"|[0-9]\.[0-9]分(?!钟)|({LENGTH})|[a-z]*[0-9][0-9.]*"
)


@dataclass(frozen=True)
class Duration:
    start: int
    end: int
    length: timedelta


def find_durations(text: str) -> list[Duration]:
    """The lengths in normalised text. A month counts as 30 days, and a year as 365."""
    found = []
    for match in _SEARCH.finditer(text):
        if match[1]:
            months, rest = measure(match[1])
            found.append(Duration(*match.span(), rest + in_days(months)))
    return found


def measure(length: str) -> tuple[int, timedelta]:
    """A match of LENGTH as whole calendar months and the rest."""
    months = seconds = 0.0
    for count, half, only_half, unit, half_after in _AMOUNT_PARTS.findall(length):
        amount = _count(count) + (0.5 if half or only_half or half_after else 0)
        if unit in _MONTHS:
            months += amount * _MONTHS[unit]
        else:
            seconds += amount * (_SECONDS.get(unit) or _SECONDS[unit[0]])
    return int(months), timedelta(days=round(months % 1 * 30), seconds=round(seconds))


def in_days(months: int) -> timedelta:
    return timedelta(days=365 * (months // 12) + 30 * (months % 12))


def _count(written: str) -> float:
    if written.isascii():
        return float(written or 0)
    if written.endswith("点五"):
        return number_value(written[0]) + 0.5
    return {"俩": 2, "仨": 3}.get(written) or number_value(written)
