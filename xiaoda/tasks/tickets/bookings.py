"""The forms that list, change and refund a customer's own bookings."""

from collections.abc import Sequence
from datetime import datetime, time
from typing import Any

from xiaoda.tasks.forms.form import Ask, Case, Confirm, End, Step
from xiaoda.tasks.forms.kinds import Shaped
from xiaoda.tasks.forms.picking import NUMBER_SLOT, numbered, pick
from xiaoda.tasks.forms.slot import Slot
from xiaoda.tasks.tickets.backend import Booking
from xiaoda.tasks.tickets.booking import OFFER_SLOTS, SUBJECT, WHEN, TicketForm
from xiaoda.tasks.tickets.offers import day_of_travel, with_an_offer
from xiaoda.tasks.tickets.wording import STATES, spoken_booking, spoken_trip
from xiaoda.time.when import When

_NO_BOOKINGS = "没有查到您在这里订的票。"
_REFERENCE = Shaped("r[0-9]+")
_LISTED = 20


class ListTickets(TicketForm):
    def slots(self, case: Case) -> Sequence[Slot]:
        return ()

    def step(self, case: Case) -> Step:
        bookings = self._bookings(case)
        held = [each for each in bookings if each.state not in ("refunded", "declined")]
        held.sort(key=lambda each: (each.trip.day < case.now.date(), _leaves(each)))
        case.results["count"] = len(held)
        gone = "".join(f"\n另有：{spoken_booking(e)}" for e in bookings[-3:] if e not in held)
        if not held:
            return End(("您现在没有有效的票。" if gone else _NO_BOOKINGS) + gone, offer="ticket")
        keys = [booking.reference for booking in held[:_LISTED]]
        case.speak_of(SUBJECT, keys[0] if len(keys) == 1 else None, options=keys)
        lines = numbered(list(map(spoken_booking, held[:_LISTED])))
        return End(f"您有 {len(held)} 笔订票：\n{lines}{gone}")

    def shown(self, case: Case) -> dict[str, Any]:
        return case.results


class _BookingForm(TicketForm):
    def shown(self, case: Case) -> dict[str, Any]:
        if "booking" not in case.values:
            return {"booking": None}
        booking = Booking.parse_raw(case.values.get("changed", case.values["booking"]))
        trip = booking.trip
        route = {"origin": trip.origin, "destination": trip.destination}
        number = trip.offer and trip.offer.number
        return {"booking": booking.reference, **route, "date": str(trip.day), "number": number}

    def _picked(self, case: Case, verb: str) -> Booking | Ask | End:
        if "booking" in case.values:
            return Booking.parse_raw(case.values["booking"])
        held = {
            booking.reference: booking
            for booking in self._bookings(case)
            if booking.state not in ("refunded", "declined") and _leaves(booking) > case.now
        }
        if not held:
            return End(f"没有查到可以{verb}的票。", "failed", offers_a_person=True)
        lines = {key: spoken_booking(booking) for key, booking in held.items()}
        said = case.values.keys() & {"reference", "origin", "destination", "which", "service"}
        fitting = [key for key in held if self._fits(held[key], case)] if said else None
        key = pick(case, SUBJECT, lines, fitting, f"要{verb}哪一张？")
        case.forget(*said)
        if isinstance(key, Ask):
            return key
        case.speak_of(SUBJECT, key)
        case.draft.options = []
        if held[key].state in ("changing", "refunding"):
            return End(f"这张票的{STATES[held[key].state]}，请等工作人员处理完。", "failed")
        case.values["booking"] = held[key].json()
        return held[key]

    def _fits(self, booking: Booking, case: Case) -> bool:
        values, trip, city_of = case.values, booking.trip, self._gazetteer.city_of
        ends = [city_of(trip.origin), city_of(trip.destination)]
        said = [city_of(values[slot]) for slot in ("origin", "destination") if slot in values]
        # One city alone, as in 上海那张, may be either end.
        is_either = len(said) == 1 and "origin" in values and "从" not in case.heard.text
        at = [
            end for slot, end in zip(("origin", "destination"), ends, strict=True) if slot in values
        ]
        number = trip.offer.number if trip.offer else ""
        return (
            (said[0] in ends if is_either else said == at)
            and values.get("reference", booking.reference).upper() == booking.reference.upper()
            and values.get("service", number).upper() == number.upper()
            and When.load(values.get("which", {})).matches(_leaves(booking), None, case.now)
        )


class RefundTicket(_BookingForm):
    def slots(self, case: Case) -> Sequence[Slot]:
        which = Slot("which", WHEN, also_answers=NUMBER_SLOT.name)
        return (
            Slot("reference", _REFERENCE),
            *self._place_slots,
            NUMBER_SLOT,
            OFFER_SLOTS[0],
            which,
        )

    def step(self, case: Case) -> Step:
        if case.changed:  # 不是这张，是去上海的
            case.forget("booking")
        booking = self._picked(case, "退")
        if not isinstance(booking, Booking):
            return booking
        return Confirm(f"要退的是：{spoken_booking(booking)}。确认退票吗？")

    def commit(self, case: Case) -> Step:
        booking = Booking.parse_raw(case.values["booking"])
        trip = f"{spoken_trip(booking.trip)}，{booking.name}（{booking.reference}）"
        errand = case.errand(f"退票 {trip}")
        return End.of(self._tickets.submit(errand, "refund", booking), errand, f"已退票：{trip}。")


class ChangeTicket(_BookingForm):
    _ASK_DAY = "请问改到哪一天？"

    def slots(self, case: Case) -> Sequence[Slot]:
        is_picking = "booking" not in case.values
        which = Slot("which", WHEN, takes_old=True, also_answers=NUMBER_SLOT.name)
        times = [Slot("when", WHEN, ("日期", "时间")), *[which] * is_picking]
        return (
            Slot("reference", _REFERENCE),
            *self._place_slots,
            NUMBER_SLOT,
            *OFFER_SLOTS,
            *times,
        )

    def step(self, case: Case) -> Step:
        old = self._picked(case, "改签")
        if not isinstance(old, Booking):
            return old
        values = case.values
        if values.keys() & {"origin", "destination"} and not self._fits(old, case):
            case.forget("origin", "destination")
            problem = "改签只能改日期、班次和座位，换城市需要退票后重订。"
            return Ask("when", problem + self._ASK_DAY, is_retry=True)
        if not values.keys() & {"when", "seat", "service", "preference", "offer"}:
            return Ask("when", f"这张票是{spoken_trip(old.trip)}。{self._ASK_DAY}")
        values["when"] = WHEN.merge(values.get("when", {}), When(day=old.trip.day).dump())
        if offer := old.trip.offer:
            values.setdefault("seat", offer.seat)
        day = day_of_travel(case, self._ASK_DAY)
        if isinstance(day, Ask):
            return day
        trip = with_an_offer(case, self._tickets, old.trip.copy(update={"day": day, "offer": None}))
        if isinstance(trip, Ask):
            return trip
        values["changed"] = old.copy(update={"trip": trip}).json()
        return Confirm(f"请核对：{self._summary(case)}。确认改签吗？")

    def commit(self, case: Case) -> Step:
        booking = Booking.parse_raw(case.values["changed"])
        errand = case.errand(self._summary(case))
        receipt = self._tickets.submit(errand, "change", booking)
        return End.of(receipt, errand, f"已改签为：{spoken_trip(booking.trip)}。")

    def _summary(self, case: Case) -> str:
        old, new = (Booking.parse_raw(case.values[slot]) for slot in ("booking", "changed"))
        return f"把 {old.reference}（{spoken_trip(old.trip)}）改签为 {spoken_trip(new.trip)}"


def _leaves(booking: Booking) -> datetime:
    trip = booking.trip
    return trip.offer.leaves if trip.offer else datetime.combine(trip.day, time.max)
