"""Tickets from a business's own system; docs/backends.md has the protocol."""

from datetime import date

from pydantic import BaseModel

from xiaoda.tasks.backends.contract import Errand, Receipt
from xiaoda.tasks.backends.http import HttpService
from xiaoda.tasks.tickets.backend import Action, Booking, Offer


class _Offers(BaseModel):
    offers: list[Offer]


class _Bookings(BaseModel):
    bookings: list[Booking]


class HttpTickets:
    is_demo = False

    def __init__(self, service: HttpService) -> None:
        self._service = service

    def search(self, origin: str, destination: str, day: date, owner: str) -> list[Offer]:
        route = {"origin": origin, "destination": destination, "day": day}
        return self._service.look_up("search", _Offers, **route, owner=owner).offers

    def bookings(self, owner: str) -> list[Booking]:
        return self._service.look_up("bookings", _Bookings, owner=owner).bookings

    def submit(self, errand: Errand, action: Action, booking: Booking) -> Receipt:
        return self._service.submit(action, errand, booking=booking)
