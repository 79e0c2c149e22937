"""The parts of a day. Hours count from the day's start, so 26 is 02:00 in the night after it."""

from typing import NamedTuple


class DayPart(NamedTuple):
    #: What the part means when it is said alone.
    window: tuple[int, int]
    #: Where an existing alarm must lie to be called by the part's name.
    usual: tuple[int, int]
    #: Every hour that can follow the name: 下午九点 is odd, but clear.
    possible: tuple[int, int]

    def holds(self, minutes: float) -> bool:
        return 60 * self.usual[0] <= minutes < 60 * self.usual[1]


DAY_PARTS = {
    "small hours": DayPart((0, 6), (0, 7), (0, 9)),
    "early morning": DayPart((6, 10), (3, 12), (0, 13)),
    "morning": DayPart((6, 12), (5, 12), (0, 13)),
    "noon": DayPart((11, 14), (11, 14), (10, 16)),
    "afternoon": DayPart((12, 18), (12, 19), (12, 24)),
    "dusk": DayPart((17, 20), (16, 20), (15, 22)),
    "evening": DayPart((18, 24), (18, 25), (17, 29)),
    "night": DayPart((21, 29), (20, 29), (18, 30)),
    "midnight": DayPart((23, 27), (22, 29), (20, 30)),
    "daytime": DayPart((6, 18), (6, 19), (6, 19)),
}
MORNINGS = ("early morning", "morning")

#: Until this hour, people speak as if the day before had not ended.
DAWN = 5
