"""The form that books a ticket."""

import re
from collections.abc import Sequence
from typing import Any

from xiaoda.tasks.backends.contract import owner_of
from xiaoda.tasks.forms.form import Ask, Case, Confirm, End, Form, Step
from xiaoda.tasks.forms.kinds import Phone, Time
from xiaoda.tasks.forms.picking import NUMBER_SLOT
from xiaoda.tasks.forms.slot import Slot
from xiaoda.tasks.forms.texts import Name
from xiaoda.tasks.tickets import kinds
from xiaoda.tasks.tickets.backend import Booking, Tickets, Trip
from xiaoda.tasks.tickets.gazetteer import Gazetteer
from xiaoda.tasks.tickets.offers import day_of_travel, said_day, said_hours, with_an_offer
from xiaoda.tasks.tickets.places import Place
from xiaoda.tasks.tickets.wording import spoken_trip

SUBJECT = "ticket"

WHEN = Time()
OFFER_SLOTS = (
    Slot("service", kinds.SERVICE_NUMBER),
    Slot("seat", kinds.SEAT, ("座位", "席别", "舱位")),
    Slot("preference", kinds.PREFERENCE),
    Slot("offer", kinds.NOTHING, ("车次", "班次", "一趟", "一班", "航班号")),
)


class TicketForm(Form):
    def __init__(self, tickets: Tickets, gazetteer: Gazetteer) -> None:
        self._tickets = tickets
        self._gazetteer = gazetteer
        self.is_demo = tickets.is_demo
        place = Place(gazetteer)
        self._place_slots = (
            Slot("origin", place, ("出发地", "出发城市", "起点")),
            Slot("destination", place, ("目的地", "到达城市", "终点")),
        )

    def _bookings(self, case: Case) -> list[Booking]:
        return self._tickets.bookings(owner_of(case.heard.conversation, case.heard.customer))


class BookTicket(TicketForm):
    giving_up = re.compile("取消.{0,3}(?:票|订单|行程)|不坐了|^[^去]*不去了")
    _NAME, _PHONE, _PASSENGERS = Name(), Phone(), kinds.Passengers()

    def slots(self, case: Case) -> Sequence[Slot]:
        return (
            Slot("phone", self._PHONE, ("手机号", "手机", "电话", "号码")),
            *self._place_slots,
            NUMBER_SLOT,
            *OFFER_SLOTS,
            Slot("when", WHEN, ("日期", "时间", "一天", "日子")),
            Slot("mode", kinds.MODE),
            Slot("name", self._NAME, ("名字", "姓名", "乘车人", "乘机人", "乘客")),
            Slot("passengers", self._PASSENGERS, ("人数", "张数")),
        )

    def step(self, case: Case) -> Step:
        trip = self._trip(case)
        if isinstance(trip, Ask):
            return trip
        if not trip.offer and not case.values.keys() & {"mode", "service"}:
            return Ask("mode", "请问坐火车还是飞机？", ("高铁", "火车", "飞机"))
        if "name" not in case.values:
            chosen = f"已选 {trip.offer.number}。" if trip.offer else ""
            return Ask("name", f"{chosen}请问乘客的姓名是？")
        if "phone" not in case.values:
            return Ask("phone", "请问联系手机号是多少？")
        booking = self._booking(case, trip)
        case.values["booking"] = booking.json()
        same = (each for each in self._bookings(case) if each.state in ("booked", "requested"))
        is_again = any(
            spoken_trip(e.trip) == spoken_trip(trip) and e.name == booking.name for e in same
        )
        warning = "注意，您已经订过一张一样的票了。" * is_again
        return Confirm(f"请核对：{_summary(booking)}。{warning}确认预订吗？")

    def commit(self, case: Case) -> Step:
        booking = Booking.parse_raw(case.values["booking"])
        errand = case.errand(_summary(booking))
        receipt = self._tickets.submit(errand, "book", booking)
        if receipt.outcome == "refused":  # Most often the seats have just gone.
            case.forget("offer")
            return Ask("when", f"抱歉，这张票没有订上。{receipt.message}要换一班或换一天吗？")
        case.speak_of(SUBJECT, receipt.reference)
        case.results["booking"] = receipt.reference
        done = (
            f"订好了，订票编号 {receipt.reference}：{spoken_trip(booking.trip)}，{booking.name}。"
        )
        return End.of(receipt, errand, done)

    def shown(self, case: Case) -> dict[str, Any]:
        values, day = case.values, said_day(case)
        offer = values.get("offer", {})
        mode = "train" if values.get("mode") == "high_speed" else values.get("mode")
        return {
            "origin": values.get("origin"),
            "destination": values.get("destination"),
            "date": day and day.isoformat(),
            "time": said_hours(case),
            "mode": offer.get("mode", mode),
            "seat": offer.get("seat", values.get("seat")),
            "passengers": _passengers(case),
            "number": offer.get("number"),
            "name": values.get("name"),
            "phone": values.get("phone"),
        } | case.results

    def _trip(self, case: Case) -> Trip | Ask:
        origin, destination = case.values.get("origin"), case.values.get("destination")
        city_of = self._gazetteer.city_of
        if origin and destination and city_of(origin) == city_of(destination):
            slot = (
                "origin"
                if case.changed & {"origin", "destination"} == {"origin"}
                else "destination"
            )
            case.forget(slot, "offer")
            question = "从哪里出发" if slot == "origin" else "要去哪里"
            text = f"出发地和目的地都是{city_of(origin)}了。请问您{question}？"
            return Ask(slot, text, is_retry=True)
        day = day_of_travel(
            case, f"{origin}到{destination}，" * bool(origin and destination) + "请问哪天出发？"
        )
        if isinstance(day, Ask) and day.is_retry:
            asked = day
        elif not origin:
            asked = Ask("origin", f"去{destination}，" * bool(destination) + "请问从哪个城市出发？")
        elif not destination:
            asked = Ask("destination", f"从{origin}出发，请问要去哪个城市？")
        elif isinstance(day, Ask):
            asked = day
        else:
            trip = Trip(
                origin=origin, destination=destination, day=day, passengers=_passengers(case)
            )
            return with_an_offer(case, self._tickets, trip)
        case.forget("offer", NUMBER_SLOT.name)
        case.draft.options = []
        return asked

    def _booking(self, case: Case, trip: Trip) -> Booking:
        return Booking(trip=trip, name=case.values["name"], phone=case.values["phone"])


def _passengers(case: Case) -> int:
    """Unless a number is said, each name is a passenger."""
    return case.values.get("passengers") or len(re.split("[、和跟]", case.values.get("name", "")))


def _summary(booking: Booking) -> str:
    return f"订票 {spoken_trip(booking.trip)}，乘客 {booking.name}，手机 {booking.phone}"
