"""From what a customer wants of a trip to the one train or flight that they choose."""

import json
from collections.abc import Callable
from datetime import date, datetime, time
from typing import Any

from xiaoda.tasks.backends.contract import owner_of
from xiaoda.tasks.forms.form import Ask, Case
from xiaoda.tasks.forms.picking import NUMBER_SLOT, ask_to_pick, option_at
from xiaoda.tasks.tickets.backend import Offer, Tickets, Trip
from xiaoda.tasks.tickets.kinds import MODE_NAMES
from xiaoda.tasks.tickets.wording import spoken_offer, spoken_route
from xiaoda.time.spoken import spoken_day
from xiaoda.time.when import When

#: A new value in one of these calls for a new search.
_SEARCHED_BY = {"origin", "destination", "when", "mode", "seat", "passengers"}
_SHOWN = 6
_MAX_DAYS_AHEAD = 366
_BEST: dict[str, Callable[[Offer], Any]] = {
    "cheapest": lambda offer: offer.price,
    "earliest": lambda offer: offer.leaves,
    "latest": lambda offer: datetime.max - offer.leaves,
    "fastest": lambda offer: offer.arrives - offer.leaves,
}


def said_day(case: Case) -> date | None:
    when = When.load(case.values.get("when", {}))
    if not when.day or not when.is_one_day or when.repeat:
        return None
    start = when.resolve(case.now).start
    return start.date() if isinstance(start, datetime) else start


def said_hours(case: Case) -> str | None:
    hours = When.load(case.values.get("when", {})).hours()
    return hours and "-".join(dict.fromkeys(f"{hour:%H:%M}" for hour in hours))


def day_of_travel(case: Case, question: str) -> date | Ask:
    day = said_day(case)
    if day is None:
        is_vague = When.load(case.values.get("when", {})).day
        return Ask("when", "请问具体是哪一天？" if is_vague else question)
    if 0 <= (day - case.now.date()).days <= _MAX_DAYS_AHEAD:
        return day
    case.forget("when")
    problem = "已经过去了" if day < case.now.date() else "太远了，还不能订"
    return Ask("when", f"{spoken_day(day, case.now)}{problem}。{question}", is_retry=True)


def with_an_offer(case: Case, tickets: Tickets, trip: Trip) -> Trip | Ask:
    """The trip with the offer that is chosen, or with wishes if there is no timetable."""
    values = case.values
    _settle_mode_and_seat(case)
    chosen = values.pop("offer", None)
    # Asking for another class or more seats is no reason to leave the chosen train.
    if chosen and case.changed and case.changed <= {"seat", "passengers", "name", "phone"}:
        values.setdefault("service", chosen["number"])
    is_choosing = values.keys() & {NUMBER_SLOT.name, "preference"} or "service" in case.changed
    if chosen and not is_choosing and case.changed.isdisjoint(_SEARCHED_BY):
        case.forget("service")
        offer: Offer | Ask = Offer.parse_obj(chosen)
    else:
        owner = owner_of(case.heard.conversation, case.heard.customer)
        offers = tickets.search(trip.origin, trip.destination, trip.day, owner)
        if offers is None:
            return trip.copy(update={"wishes": _wishes(case)})
        offer = _choose(case, trip, offers)
    if isinstance(offer, Ask):
        return offer
    values["offer"] = json.loads(offer.json())
    return trip.copy(update={"offer": offer})


def _settle_mode_and_seat(case: Case) -> None:
    """Of 机票 and 二等座, the one that was said last holds."""
    mode, seat = case.values.get("mode"), case.values.get("seat")
    if mode and seat and (mode == "flight") != seat.endswith("舱"):
        case.forget("seat" if "mode" in case.changed else "mode")
    if seat and "mode" not in case.values:
        case.values["mode"] = "flight" if seat.endswith("舱") else "train"


def _wishes(case: Case) -> str:
    values = case.values
    case.forget(NUMBER_SLOT.name)
    preference = {"cheapest": "最便宜", "earliest": "最早", "latest": "最晚", "fastest": "最快"}
    wishes = [MODE_NAMES.get(values.get("mode", "")), values.get("service", "").upper()]
    wishes += [values.get("seat"), said_hours(case), preference.get(values.get("preference", ""))]
    return " ".join(filter(None, wishes))


def _choose(case: Case, trip: Trip, offers: list[Offer]) -> Offer | Ask:
    values, route = case.values, spoken_route(trip, case.now)
    number, preference = values.pop(NUMBER_SLOT.name, None), values.pop("preference", None)
    service = values.pop("service", "").upper()
    running = [offer for offer in offers if offer.leaves > case.now]
    wanted = [offer for offer in running if _is_wanted(offer, values, service)]
    free = _cheapest_seats([offer for offer in wanted if offer.left >= trip.passengers])
    if not free:
        return _nothing_free(case, trip, running, has_sold_out=bool(wanted))
    if named := [offer for offer in free if offer.number.upper() == service]:
        return named[0]

    timely, remark = _timely(free, When.load(values.get("when", {})).hours())
    seen = [offer for each in case.draft.options for offer in free if offer.number == each]
    is_about_the_list = seen and case.changed.isdisjoint(_SEARCHED_BY - {"seat", "passengers"})
    if preference:
        return min(seen if is_about_the_list else timely, key=_BEST[preference])
    if number is not None:
        listed = case.draft.options if is_about_the_list else [each.number for each in timely]
        if picked := [offer for offer in free if offer.number == option_at(number, listed)]:
            return picked[0]
        remark = "没有这个序号，或者这一班已经没有票了。"
    elif service:
        remark = f"{service} 没有合适的票。"
    elif case.changed == {"when"} and case.draft.asking == NUMBER_SLOT.name:
        for offer in seen:
            if f"{offer.leaves:%H:%M}" == said_hours(case):
                return offer

    shown = timely[:_SHOWN]
    more = f"（还有 {len(timely) - len(shown)} 班，可以告诉我出发时段）" * (timely != shown)
    count = f"（{trip.passengers}张）" * (trip.passengers > 1)
    question = f"{remark}{route}{count}有这些班次{more}，请回复序号或车次："
    numbers, lines = [offer.number for offer in shown], list(map(spoken_offer, shown))
    return ask_to_pick(case, question, numbers, lines, is_retry=number is not None)


def _is_wanted(offer: Offer, values: dict[str, Any], service: str) -> bool:
    mode = None if offer.number.upper() == service else values.get("mode")
    is_high_speed = offer.mode == "train" and offer.number.upper().startswith(("G", "D", "C"))
    is_the_mode = is_high_speed if mode == "high_speed" else mode in (None, offer.mode)
    return is_the_mode and values.get("seat") in (None, offer.seat)


def _cheapest_seats(offers: list[Offer]) -> list[Offer]:
    """One offer a train, in the order of leaving. Nobody is given standing room unasked."""
    best: dict[str, Offer] = {}
    for offer in sorted(offers, key=lambda offer: (offer.seat == "无座", offer.price)):
        best.setdefault(offer.number, offer)
    return sorted(best.values(), key=_BEST["earliest"])


def _timely(offers: list[Offer], hours: tuple[time, time] | None) -> tuple[list[Offer], str]:
    """Those within the hours; failing that the nearest three, and a remark that says so."""
    if hours is None:
        return offers, ""
    first, last = (datetime.combine(offers[0].leaves, hour) for hour in hours)
    if first != last and (within := [each for each in offers if first <= each.leaves <= last]):
        return within, ""
    nearest = sorted(
        offers, key=lambda each: min(abs(each.leaves - first), abs(each.leaves - last))
    )
    remark = "" if first == last else "这个时段没有合适的班次，下面是最接近的。"
    return sorted(nearest[:3], key=_BEST["earliest"]), remark


def _nothing_free(case: Case, trip: Trip, running: list[Offer], *, has_sold_out: bool) -> Ask:
    case.draft.options = []
    values, route = case.values, spoken_route(trip, case.now)
    wanted = values.get("seat") or MODE_NAMES.get(values.get("mode", ""), "")
    problem = f"余票不足 {trip.passengers} 张" if has_sold_out else "没有可订的班次"
    free = [offer for offer in running if offer.left >= trip.passengers]
    seats = list(dict.fromkeys(offer.seat for offer in free))
    others = f"这一天还有{'、'.join(seats)}，要换一种，还是换一天？" if seats else "要换一天吗？"
    text = f"抱歉，{route}{f'的{wanted}' if wanted else ''}{problem}。{others}"
    return Ask("when", text, seats[:_SHOWN])
