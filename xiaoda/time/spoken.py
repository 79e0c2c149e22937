"""Reading a time back to the customer."""

from datetime import date, datetime

from xiaoda.time.repeats import Rule

WEEKDAYS = "一二三四五六日"

_NEAR_DAYS = {0: "今天", 1: "明天", 2: "后天"}
_WORKDAYS = (0, 1, 2, 3, 4)
#: Each frequency's unit, alone and after a number.
_UNITS = {
    "YEARLY": ("年", "年"),
    "MONTHLY": ("月", "个月"),
    "WEEKLY": ("周", "周"),
    "DAILY": ("天", "天"),
    "HOURLY": ("小时", "小时"),
    "MINUTELY": ("分钟", "分钟"),
    "SECONDLY": ("秒", "秒"),
}


def spoken(moment: datetime, now: datetime) -> str:
    """Such as 明天（1月5日 周二）07:00. Seconds are given only where they matter."""
    is_imminent = moment.second and 0 < (moment - now).total_seconds() < 300
    clock = f"{moment:%H:%M:%S}" if is_imminent else f"{moment:%H:%M}"
    return spoken_day(moment.date(), now) + clock


def spoken_day(day: date, now: datetime) -> str:
    """Such as 明天（1月5日 周二） or 1月9日（周六）."""
    year = f"{day.year}年" if day.year != now.year else ""
    written, weekday = f"{year}{day.month}月{day.day}日", f"周{WEEKDAYS[day.weekday()]}"
    if near := _NEAR_DAYS.get((day - now.date()).days):
        return f"{near}（{written} {weekday}）"
    return f"{written}（{weekday}）"


def spoken_repeat(rule: str, moment: datetime) -> str:
    """Such as 每周一、三、五 06:30. `moment` is any occurrence of the rule."""
    parsed = Rule.parse(rule)
    alone, counted = _UNITS[parsed.frequency]
    every = f"每{alone}" if parsed.interval == 1 else f"每{parsed.interval}{counted}"
    until = f"（到{parsed.until.month}月{parsed.until.day}日）" if parsed.until else ""
    if parsed.step:
        return every + until
    days = _days(parsed, moment)
    if every == "每周":
        every = "每个" if days == "工作日" else "每"
    elif parsed.interval > 1 and days:
        every += "的"
    return f"{every}{days} {moment:%H:%M}{until}"


def _days(rule: Rule, moment: datetime) -> str:
    if rule.frequency == "DAILY":
        return ""
    month = f"{rule.month or moment.month}月" if rule.frequency == "YEARLY" else ""
    if rule.frequency != "WEEKLY" and not rule.weekdays:
        numbers = rule.month_days or (moment.day,)
        return month + "、".join(
            "最后一天" if number == -1 else f"{number}日" for number in numbers
        )
    weekdays = rule.weekdays or (moment.weekday(),)
    names = (
        "工作日" if weekdays == _WORKDAYS else "周" + "、".join(WEEKDAYS[day] for day in weekdays)
    )
    if rule.position:
        return month + ("最后一个" if rule.position == -1 else f"第{rule.position}个") + names
    return names
