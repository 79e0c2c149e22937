"""A time on the clock as it was said, and the times of day that it may mean."""

from dataclasses import dataclass
from datetime import timedelta

from xiaoda.time.day_parts import DAWN, DAY_PARTS


@dataclass(frozen=True)
class ClockTime:
    hour: int
    #: Negative for 差五分.
    minute: int = 0
    second: int = 0
    #: True for 19点, 07:00 and 7pm; false for 7点, which may be either half of the day.
    is_24_hour: bool = False
    #: The message is about getting up, which people mostly do in the morning.
    is_for_waking: bool = False

    def at(self, hour: int) -> timedelta:
        """How long after the day's start this is, if its hour is read as `hour`."""
        return timedelta(hours=hour, minutes=self.minute, seconds=self.second)

    def possible_hours(self, part: str | None) -> list[int]:
        """Every reading of the hour, earliest first. None is left of 早上15点."""
        if part is None:
            return [self.hour] if self.is_24_hour else [self.hour, self.hour + 12]
        first, end = DAY_PARTS[part].possible
        shifts = (0, 24) if self.hour == 0 or self.hour > 12 else (0, 12, 24, -12)
        return [self.hour + shift for shift in shifts if first <= self.hour + shift < end][:1]

    def usual_hour(self, part: str | None) -> int:
        """The reading for a day that is not today: 明天7点 is 07:00, and 明天3点 is 15:00."""
        hours = self.possible_hours(part)
        earliest = 3 if self.is_for_waking else 6
        return hours[0] if hours[0] >= earliest else hours[-1]

    def hour_nearest(self, other: int) -> int:
        """The reading that a correction of the hour `other` means: 8点 after 19:00 is 20:00."""
        sensible = [
            hour
            for hour in (self.hour - 12, self.hour, self.hour + 12, self.hour + 24)
            if hour >= 0 and (DAWN <= hour <= 24 or abs(hour - other) <= 3)
        ]
        return min(sensible, key=lambda hour: (abs(hour - other), hour // 12 != other // 12))
