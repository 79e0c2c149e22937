"""Tickets with no integration: every booking, change and refund is a request to staff."""

import json
from datetime import date

from xiaoda.tasks.backends.contract import Errand, Receipt
from xiaoda.tasks.backends.ledger import Ledger
from xiaoda.tasks.tickets.backend import Action, Booking, Offer

#: What a booking becomes by a request in a state. A declined change or refund leaves it booked.
_STATES = {
    ("book", "open"): "requested",
    ("book", "done"): "booked",
    ("book", "declined"): "declined",
    ("change", "open"): "changing",
    ("refund", "open"): "refunding",
    ("refund", "done"): "refunded",
}


class StaffedTickets:
    is_demo = False

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def search(self, origin: str, destination: str, day: date, owner: str) -> list[Offer] | None:
        return None

    def bookings(self, owner: str) -> list[Booking]:
        """The ledger is the only record, so bookings are its requests played in order."""
        bookings: dict[str, Booking] = {}
        for request in self._ledger.of_owner(owner):
            if "booking" not in request.details:
                continue
            reference = request.subject or request.reference
            if request.call == "book" or (request.call, request.state) == ("change", "done"):
                asked = request.details["booking"] | {"reference": reference, "state": "booked"}
                bookings[reference] = Booking.parse_obj(asked)
            if (state := _STATES.get((request.call, request.state))) and reference in bookings:
                bookings[reference] = bookings[reference].copy(update={"state": state})
        return list(bookings.values())

    def submit(self, errand: Errand, action: Action, booking: Booking) -> Receipt:
        details = {"booking": json.loads(booking.json())}
        return self._ledger.file(errand, action, booking.reference or None, details)
