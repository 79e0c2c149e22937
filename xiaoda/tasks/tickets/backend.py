"""What the ticket forms need of a back end."""

from datetime import date, datetime
from typing import Literal, Protocol

from pydantic import BaseModel, validator

from xiaoda.tasks.backends.contract import Errand, Receipt

Mode = Literal["train", "flight"]
Action = Literal["book", "change", "refund"]


class Offer(BaseModel):
    """One class of seat on one train or flight."""

    number: str
    mode: Mode
    leaves: datetime
    arrives: datetime
    seat: str
    #: Yuan for one passenger.
    price: float
    left: int

    @validator("leaves", "arrives")
    def _as_on_the_timetable(cls, moment: datetime) -> datetime:  # noqa: N805
        return moment.replace(tzinfo=None)


class Trip(BaseModel):
    origin: str
    destination: str
    day: date
    passengers: int = 1
    #: None where there is no timetable, and staff are to choose.
    offer: Offer | None = None
    #: For staff to choose by, as in 高铁 二等座 12:00-18:00.
    wishes: str = ""


class Booking(BaseModel):
    reference: str = ""
    trip: Trip
    name: str
    phone: str
    state: Literal["requested", "booked", "changing", "refunding", "refunded", "declined"] = (
        "booked"
    )


class Tickets(Protocol):
    is_demo: bool

    def search(self, origin: str, destination: str, day: date, owner: str) -> list[Offer] | None:
        """Everything that runs on that day, or None if there is no timetable."""

    def bookings(self, owner: str) -> list[Booking]: ...

    def submit(self, errand: Errand, action: Action, booking: Booking) -> Receipt:
        """For a change, `booking` has the old reference and the new trip."""
