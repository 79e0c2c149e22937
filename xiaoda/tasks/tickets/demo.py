"""A made-up timetable between any two places. Each customer has its seats to themselves."""

import random
from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from xiaoda.tasks.tickets.backend import Mode, Offer
from xiaoda.tasks.tickets.staffed import StaffedTickets

#: By the first letters of a number: km an hour, and each class's yuan a km and seats.
_SERVICES: dict[str, tuple[int, dict[str, tuple[float, int]]]] = {
    "G": (280, {"二等座": (0.45, 60), "一等座": (0.75, 20), "商务座": (1.4, 4)}),
    "D": (190, {"二等座": (0.31, 60), "一等座": (0.5, 20), "无座": (0.31, 30)}),
    "K": (90, {"硬座": (0.12, 80), "硬卧": (0.23, 40), "软卧": (0.35, 10)}),
    "CA": (600, {"经济舱": (0.72, 50), "公务舱": (1.8, 8), "头等舱": (2.6, 4)}),
    "MU": (600, {"经济舱": (0.64, 50), "公务舱": (1.7, 8)}),
}
_HOURS = {"G": (7, 9, 12, 15, 18, 23), "D": (13,), "K": (20,), "CA": (8, 14, 23), "MU": (11, 18)}


class DemoTickets(StaffedTickets):
    """Its ledger is the demo's, in which every request is done at once."""

    is_demo = True

    def search(self, origin: str, destination: str, day: date, owner: str) -> list[Offer]:
        taken: Counter[tuple[str, datetime, str]] = Counter()
        for booking in self.bookings(owner):
            if booking.state == "booked" and (offer := booking.trip.offer):
                taken[offer.number, offer.leaves, offer.seat] += booking.trip.passengers
        return [
            offer.copy(update={"left": offer.left - count}) if count else offer
            for offer in _timetable(origin, destination, day)
            for count in [taken[offer.number, offer.leaves, offer.seat]]
        ]


@lru_cache(maxsize=1000)
def _timetable(origin: str, destination: str, day: date) -> tuple[Offer, ...]:
    return tuple(_offers(origin, destination, day))


def _offers(origin: str, destination: str, day: date) -> Iterator[Offer]:
    chance = random.Random(f"{origin}-{destination}")
    kilometres = random.Random("".join(sorted(origin + destination))).randrange(500, 1500)
    numbers = iter(chance.sample(range(100, 1000), sum(map(len, _HOURS.values()))))
    for letters, (speed, seats) in _SERVICES.items():
        mode: Mode = "flight" if len(letters) == 2 else "train"
        for hour in _HOURS[letters]:
            number = f"{letters}{'1' * (mode == 'flight')}{next(numbers)}"
            leaves = datetime.combine(day, time(hour, chance.randrange(0, 60, 5)))
            minutes = round(60 * kilometres / speed * chance.uniform(0.95, 1.2))
            arrives, discount = leaves + timedelta(minutes=minutes), chance.uniform(0.85, 1)
            for seat, (rate, left) in seats.items():
                yield Offer.construct(
                    number=number,
                    mode=mode,
                    leaves=leaves,
                    arrives=arrives,
                    seat=seat,
                    price=round(kilometres * rate * discount),
                    left=left,
                )
