"""The `form` section of a task's file; docs/tasks.md describes it."""

import re
from typing import Any, Literal

from pydantic import Field, root_validator, validator

from xiaoda.tasks.forms.amounts import Count, Money
from xiaoda.tasks.forms.kinds import Choice, Phone, Shaped, Time
from xiaoda.tasks.forms.slot import Kind
from xiaoda.tasks.forms.texts import Address, Name, Text
from xiaoda.yaml_file import StrictModel

_EMAIL = r"[0-9a-z][0-9a-z._+-]{0,63}@[0-9a-z-]{1,63}(?:\.[0-9a-z-]{2,63}){1,4}"
#: The form keeps these for itself.
_RESERVED = ("number", "opened", "confirmation", "retry", "reference", "shop_name", "shop_phone")


class SlotSpec(StrictModel):
    type: Literal[
        "order", "phone", "money", "count", "choice", "text", "address", "name", "email", "date",
        "pattern",
    ]  # fmt: skip
    ask: str = ""
    #: Taken instead of asking.
    default: str = ""
    only_if: str = ""
    #: What customers call it.
    labels: list[str] = []
    buttons: list[str] = []
    #: Further texts that are known for a value without being asked for, as the buttons are.
    usual: list[str] = []
    choices: dict[str, list[str]] = {}
    measures: list[str] = ["个", "件", "份"]
    pattern: str = ""
    least: float = 1
    most: float = 100_000
    allows_everything: bool = False

    @root_validator(skip_on_failure=True)
    def _is_complete(cls, values: dict[str, Any]) -> dict[str, Any]:  # noqa: N805
        needed = {"choice": "choices", "pattern": "pattern"}.get(values["type"])
        if needed and not values[needed]:
            raise ValueError(f"a slot of this type needs `{needed}`")
        if not (values["ask"] or values["default"]):
            raise ValueError("give the question as `ask`, or a `default`")
        try:
            re.compile(values["pattern"])
        except re.error as error:
            raise ValueError(f"`pattern` is not a regular expression: {error}") from None
        return values

    def kind(self, name: str) -> Kind:
        match self.type:
            case "money":
                return Money(self.least, self.most, allows_everything=self.allows_everything)
            case "count":
                return Count(self.measures, int(self.least), int(self.most))
            case "choice":
                return Choice({value: [value, *words] for value, words in self.choices.items()})
            case "text":
                return Text(self.labels, self.buttons + self.usual, entity=name)
            case "email" | "pattern":
                return Shaped(self.pattern or _EMAIL)
        return {"phone": Phone, "address": Address, "name": Name, "date": Time}[self.type]()


class CheckSpec(StrictModel):
    refuse_if: str
    say: str
    #: The slot to ask for again; without one, the task ends.
    ask_again: str = ""
    #: Another task to offer when it does.
    offer: str = ""


class FormSpec(StrictModel):
    slots: dict[str, SlotSpec] = {}
    checks: list[CheckSpec] = []
    #: What the back end is asked to do. A task without one only looks something up.
    call: str = Field("", regex="^([a-z][a-z0-9_]*)?$")
    #: What the customer confirms and staff read.
    summary: str = ""
    #: Outside the demo, a customer whom the channel has not verified needs a person's approval.
    needs_identity: bool = False
    done: str

    @validator("slots")
    def _have_usable_names(cls, slots: dict[str, SlotSpec]) -> dict[str, SlotSpec]:  # noqa: N805
        for name, slot in slots.items():
            if not re.fullmatch("[a-z][a-z0-9_]*", name) or name in _RESERVED:
                raise ValueError(f"'{name}' cannot name a slot. Choose another, like gift_note.")
            if (name == "order") != (slot.type == "order"):
                raise ValueError("the slot of type order, and no other, must be named order")
        if {"order", "phone"} <= slots.keys():
            raise ValueError("beside an order, `phone` is the buyer's. Name this slot otherwise.")
        return slots

    @root_validator(skip_on_failure=True)
    def _is_complete(cls, values: dict[str, Any]) -> dict[str, Any]:  # noqa: N805
        if values["call"] and not values["summary"]:
            raise ValueError("a task with a `call` needs a `summary` for the customer to confirm")
        for check in values["checks"]:
            if check.ask_again and check.ask_again not in values["slots"]:
                raise ValueError(f"ask_again: '{check.ask_again}' is not one of the slots")
        return values
