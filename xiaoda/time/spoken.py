"""Reading a time back to the customer."""

from datetime import datetime

from xiaoda.time.plain import WEEKDAYS

_NEAR_DAYS = {0: "今天", 1: "明天", 2: "后天"}


def spoken(moment: datetime, now: datetime) -> str:
    """Such as 明天（1月5日 周二）07:00. Seconds are given only where they matter."""
    year = f"{moment.year}年" if moment.year != now.year else ""
    day, weekday = f"{year}{moment.month}月{moment.day}日", f"周{WEEKDAYS[moment.weekday()]}"
    is_imminent = moment.second and 0 < (moment - now).total_seconds() < 300
    clock = f"{moment:%H:%M:%S}" if is_imminent else f"{moment:%H:%M}"
    if near := _NEAR_DAYS.get((moment.date() - now.date()).days):
        return f"{near}（{day} {weekday}）{clock}"
    return f"{day}（{weekday}）{clock}"
