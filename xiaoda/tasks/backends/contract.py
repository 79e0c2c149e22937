"""What a form hands to a back end, and what it may get back."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

#: `requested` means that a person has yet to do it.
Outcome = Literal["done", "requested", "refused"]


@dataclass(frozen=True)
class Errand:
    #: A back end that sees a key again does nothing more, and answers as it did before.
    key: str
    conversation: str
    #: The identity that the channel has verified, if any.
    customer: str | None
    task: str
    title: str
    #: What the customer confirmed, in their language.
    summary: str

    @property
    def owner(self) -> str:
        return owner_of(self.conversation, self.customer)


def owner_of(conversation: str, customer: str | None) -> str:
    """Bookings follow a verified customer across channels; others stay in their conversation."""
    return f"customer:{customer}" if customer else conversation


class Receipt(BaseModel):
    outcome: Outcome
    reference: str = ""
    #: Said to the customer after the task's own wording.
    message: str = ""


class BackendError(Exception):
    """The back end could not be asked, or turned the call away. Nothing was done."""


class OutcomeUnknownError(BackendError):
    """The errand was sent, but no usable answer came. It may have been done."""
