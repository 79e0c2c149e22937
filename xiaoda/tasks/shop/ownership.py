"""Finding the order that a customer means, and opening it only if it is theirs."""

import re
from collections.abc import Iterator, Sequence

from xiaoda.tasks.backends.contract import owner_of
from xiaoda.tasks.forms.form import Ask, Case, End
from xiaoda.tasks.forms.kinds import Phone
from xiaoda.tasks.forms.picking import NUMBER_SLOT, mentions, pick
from xiaoda.tasks.forms.said import Said
from xiaoda.tasks.forms.slot import Kind, Mention, Slot
from xiaoda.tasks.shop.backend import Order, Shop
from xiaoda.tasks.shop.tries import Tries

SUBJECT = "order"

_ASK_PHONE = "为了确认是您本人的订单，请提供下单时留的手机号。"
#: The same words whether or not the order exists, so that they tell a stranger nothing.
_NO_MATCH = "订单号 {order} 和这个手机号对不上。请核对后重新发手机号，或者换一个订单号。"
_NO_MORE_TRIES = "核对失败的次数太多了，为了订单安全，24 小时内不能再在这里查询。"
#: Another order, and not another address, colour or size for the same one.
_ANOTHER = re.compile(
    r"(?:另一|另外|别的|其他|其它|还有[一个])(?![^单]{0,2}(?:地[址方]|颜色|尺[码寸]|码|款|抬头))|"
    r"换一?[个笔]订?单|上一[单个]|不是这"
)
_CODE = r"(?<![0-9a-z-])#?(?P<code>(?=[a-z-]*[0-9])[0-9a-z][0-9a-z-]{2,39})(?![0-9a-z-])"
_CALLED_AN_ORDER = re.compile(rf"(?:订单|单号|编号)号?码?[是为:]*{_CODE}(?![元块天件个年月号])")
_LISTED = 6


class _OrderNumber(Kind):
    def find(self, said: Said) -> Iterator[Mention]:
        """Small shops number their orders in ways that have no shape, so a cue will do too."""
        called = {
            match.start("code"): Mention(match["code"].upper(), *match.span("code"))
            for match in _CALLED_AN_ORDER.finditer(said.unread)
        }
        shaped = [Mention(*entity) for entity in said.entities("order")]
        apart = [e for e in shaped if not any(c.start <= e.start < c.end for c in called.values())]
        return iter([*called.values(), *apart])

    def answer(self, said: Said) -> Mention | None:
        match = re.search(_CODE, said.unread)
        is_alone = match and len(said.leftover) <= len(match[0]) + 2
        return Mention(match["code"].upper(), *match.span()) if match and is_alone else None


_ORDER_SLOT = Slot("order", _OrderNumber(), ("订单号", "单号", "订单编号"))
_PHONE_SLOT = Slot("phone", Phone(), ("手机号", "手机", "电话"))


class Ownership:
    def __init__(self, shop: Shop, tries: Tries) -> None:
        self._shop = shop
        self._tries = tries

    def slots(self, case: Case) -> Sequence[Slot]:
        """Once the order is open, a phone number belongs to something else, like an address."""
        if "opened" in case.values:
            return (_ORDER_SLOT,)
        return (_ORDER_SLOT, _PHONE_SLOT, *[NUMBER_SLOT] * bool(case.heard.customer))

    def order(self, case: Case, question: str) -> Order | Ask | End:
        values, topic = case.values, case.topics.get(SUBJECT)
        if values.get("opened") != values.get("order"):
            case.forget("opened")
        is_fresh = not case.draft.asking and not _ANOTHER.search(case.heard.text)
        can_pick = "order" not in values and case.heard.customer
        if can_pick and (listed := self._pick(case, is_fresh)):
            return listed
        if "order" not in values and is_fresh and topic and topic.key:
            values["order"] = topic.key
        if "order" not in values:
            return Ask("order", question)
        proven = topic.phone if topic else None
        case.speak_of(SUBJECT, values["order"], phone=proven)
        return self._open(case, proven)

    def _open(self, case: Case, proven: str | None) -> Order | Ask | End:
        heard, number, now = case.heard, case.values["order"], case.now.timestamp()
        phone = case.values.get("phone")
        if not (phone or proven or heard.customer):
            return Ask("phone", _ASK_PHONE)
        order = self._shop.order(number, owner_of(heard.conversation, heard.customer))
        if order and (is_verified_owner(order, heard.customer) or _has_phone(order, proven)):
            case.values["opened"] = number
            return order
        if not phone:
            return Ask("phone", _ASK_PHONE)
        if self._tries.are_used_up(heard.conversation, number, now):
            return End(_NO_MORE_TRIES, "failed", offers_a_person=True)
        if order and _has_phone(order, phone):
            case.speak_of(SUBJECT, number, phone=phone)
            case.values["opened"] = number
            return order
        # The phone is kept: it may be the order number that was mistyped.
        if case.changed & {"order", "phone"}:
            self._tries.count(heard.conversation, number, phone, now)
        return Ask("phone", _NO_MATCH.format(order=number), is_retry=bool(case.changed))

    def _pick(self, case: Case, is_fresh: bool) -> Ask | None:
        """A verified customer chooses among their orders, and needs no number."""
        heard, topic = case.heard, case.topics.get(SUBJECT)
        assert heard.customer
        orders = self._shop.orders_of(heard.customer, owner_of(heard.conversation, heard.customer))
        own = [order for order in orders if is_verified_owner(order, heard.customer)]
        named = [order for order in own if mentions(case.leftover, order.items)]
        if not own or (is_fresh and not named and topic and topic.key):
            return None
        lines = {
            o.number: f"{o.number} {o.items}（{o.spoken_state}）" for o in named + own[:_LISTED]
        }
        fitting = [order.number for order in named] or None
        picked = pick(case, SUBJECT, lines, fitting, "请问是哪一个订单？回复序号或订单号都可以：")
        if isinstance(picked, Ask):
            return picked
        case.values["order"] = picked
        return None


def is_verified_owner(order: Order, customer: str | None) -> bool:
    return bool(customer) and customer in (order.phone, order.customer)


def _has_phone(order: Order, phone: str | None) -> bool:
    """An exported phone number may have stars for some of its digits."""
    known = re.sub(r"[^\d*]", "", order.phone)
    if not phone or len(phone) != len(known) or sum(map(str.isdigit, known)) < 7:
        return False
    return all(digit in ("*", given) for digit, given in zip(known, phone, strict=True))
