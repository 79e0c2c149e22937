"""How offers, trips and bookings are read out."""

from datetime import datetime

from xiaoda.tasks.forms.amounts import yuan
from xiaoda.tasks.tickets.backend import Booking, Offer, Trip
from xiaoda.time.spoken import spoken_day

STATES = {
    "requested": "已申请，等待工作人员处理",
    "booked": "已出票",
    "changing": "改签申请处理中",
    "refunding": "退票申请处理中",
    "refunded": "已退票",
    "declined": "未能出票",
}


def spoken_offer(offer: Offer) -> str:
    days = (offer.arrives.date() - offer.leaves.date()).days
    arrives = f"{offer.arrives:%H:%M}" + (f"（+{days}天）" if days > 0 else "")
    return f"{offer.number} {offer.leaves:%H:%M}-{arrives} {offer.seat} {yuan(offer.price)}"


def spoken_route(trip: Trip, now: datetime) -> str:
    return f"{spoken_day(trip.day, now)}{trip.origin}到{trip.destination}"


def spoken_trip(trip: Trip) -> str:
    """With no 明天, since staff may read it on another day."""
    route = f"{trip.day.year}年{trip.day.month}月{trip.day.day}日 {trip.origin}到{trip.destination}"
    how = spoken_offer(trip.offer) if trip.offer else trip.wishes
    count = f"{trip.passengers}张"
    if trip.offer and trip.passengers > 1:
        count += f"共{yuan(trip.offer.price * trip.passengers)}"
    return "，".join(filter(None, [route, how, count]))


def spoken_booking(booking: Booking) -> str:
    trip = spoken_trip(booking.trip)
    return f"{trip}，{booking.name}（{booking.reference}，{STATES[booking.state]}）"
