"""The one form behind every task that is declared in YAML."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from xiaoda.settings import Settings
from xiaoda.tasks.backends.contract import Errand, Receipt
from xiaoda.tasks.backends.ledger import Ledger
from xiaoda.tasks.forms.form import Ask, Case, Confirm, End, Form, Step
from xiaoda.tasks.forms.slot import Slot
from xiaoda.tasks.shop.backend import Order, Shop
from xiaoda.tasks.shop.ownership import Ownership, is_verified_owner
from xiaoda.tasks.shop.spec import FormSpec
from xiaoda.tasks.shop.template import Condition, Template
from xiaoda.time.spoken import spoken_day
from xiaoda.time.when import When

_APPROVAL = "为了您的账户安全，工作人员会先核实您的身份。"
_PLAIN_TYPES = {"phone", "date"}


class DeclaredForm(Form):
    def __init__(
        self, spec: FormSpec, shop: Shop, ownership: Ownership, staff: Ledger, settings: Settings
    ) -> None:
        """Raises ValueError for a template or a condition that cannot work."""
        self._spec = spec
        self._shop = shop
        self._ownership = ownership if "order" in spec.slots else None
        self._staff = staff
        self._shop_details = {"shop_name": settings.shop_name, "shop_phone": settings.shop_phone}
        self.is_demo = shop.is_demo

        known = [*spec.slots, *self._shop_details]
        self._questions = {name: Template(slot.ask, known) for name, slot in spec.slots.items()}
        self._needed = {
            n: Condition(slot.only_if or "true", known) for n, slot in spec.slots.items()
        }
        self._checks = [
            (Condition(c.refuse_if, known), Template(c.say, known), c) for c in spec.checks
        ]
        self._summary = Template(spec.summary, known)
        self._done = Template(spec.done, [*known, "reference"])

        # Slots of one plain type share a kind, so that two phone numbers fill two slots.
        kinds = {s.type: s.kind(n) for n, s in spec.slots.items() if s.type in _PLAIN_TYPES}
        slots = [
            Slot(name, kinds.get(slot.type) or slot.kind(name), tuple(slot.labels))
            for name, slot in spec.slots.items()
            if slot.type != "order"
        ]
        loosest = {"money": 1, "text": 2, "address": 2, "name": 2, "choice": 3}
        self._slots = sorted(slots, key=lambda slot: loosest.get(spec.slots[slot.name].type, 0))

    def slots(self, case: Case) -> Sequence[Slot]:
        return [*(self._ownership.slots(case) if self._ownership else ()), *self._slots]

    def step(self, case: Case) -> Step:
        """Each check runs once the slots that it names are known, so nothing is asked in vain."""
        known: dict[str, Any] = dict(self._shop_details)
        checks = list(self._checks)
        for name in sorted(self._spec.slots, key=lambda name: name != "order"):
            value = self._value(name, case, known)
            if isinstance(value, Ask | End):
                return value
            known[name] = value
            for check in [each for each in checks if each[0].names <= known.keys()]:
                checks.remove(check)
                condition, words, spec = check
                applies = all(known[each] is not None for each in condition.names)
                if applies and condition.holds(known):
                    if not spec.ask_again:
                        return End(words.render(known), "failed", offer=spec.offer)
                    case.forget(spec.ask_again)
                    return Ask(spec.ask_again, words.render(known), is_retry=True)
        if not self._spec.call:
            return End(self._done.render(known))
        order = known.get("order")
        # Kept, so that a retry sends the very same errand though the order has changed since.
        case.values["confirmation"] = known | {"order": order and order.dict()}
        return Confirm(f"请核对：{self._summary.render(known)}。确认提交吗？")

    def commit(self, case: Case) -> Step:
        known = dict(case.values["confirmation"])
        order = known["order"] = known["order"] and Order(**known["order"])
        errand = case.errand(self._summary.render(known))
        values = {name: known[name] for name in self._spec.slots if name != "order"}
        receipt = self._submit(errand, order, values)
        case.results["reference"] = receipt.reference
        return End.of(receipt, errand, self._done.render(known | {"reference": receipt.reference}))

    def shown(self, case: Case) -> dict[str, Any]:
        used = case.values.get("confirmation", {}) if case.results else {}
        shown = {name: used.get(name, self._plain(name, case)) for name in self._spec.slots}
        return shown | {"order": case.values.get("order")} | case.results

    def _submit(self, errand: Errand, order: Order | None, values: dict[str, Any]) -> Receipt:
        call, number = self._spec.call, order.number if order else None
        is_verified = is_verified_owner(order, errand.customer) if order else bool(errand.customer)
        if is_verified or self.is_demo or not self._spec.needs_identity:
            return self._shop.submit(errand, call, number, values)
        receipt = self._staff.file(errand, call, number, {"values": values}, needs_approval=True)
        return receipt.copy(update={"message": _APPROVAL})

    def _value(self, name: str, case: Case, known: dict[str, Any]) -> Any:
        """The slot's value, None if it is not needed, or the step that comes in its place."""
        slot = self._spec.slots[name]
        if name == "order" and self._ownership:
            return self._ownership.order(case, self._questions[name].render(known))
        if not self._needed[name].holds(known):
            return None
        value = self._plain(name, case)
        if value is None and slot.default and case.draft.asking != name:
            return slot.default
        if value is not None and not (slot.type == "date" and value < f"{case.now:%Y-%m-%d}"):
            return value
        question = self._questions[name].render(known) or f"请告诉我{(slot.labels or [name])[0]}。"
        ask = Ask(name, question, slot.buttons or list(slot.choices))
        if value is None:
            return ask
        case.forget(name)
        day = spoken_day(datetime.fromisoformat(value).date(), case.now)
        return replace(ask, text=f"{day}已经过去了。{question}", is_retry=True)

    def _plain(self, name: str, case: Case) -> Any:
        """A date is 2027-01-05, with the hour after it if one was said."""
        value = case.values.get(name)
        if value is None or self._spec.slots[name].type != "date":
            return value
        when = When.load(value)
        if not when.day or not when.is_one_day or when.repeat:
            return None
        start = when.resolve(case.now).start
        return f"{start:%Y-%m-%d %H:%M}" if when.has_clock else f"{start:%Y-%m-%d}"
