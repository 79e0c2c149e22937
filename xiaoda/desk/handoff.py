"""One handoff: from a customer's request for a person to their rating of the help."""

from dataclasses import dataclass
from typing import Any, Literal

from xiaoda.dialogue.turn import Reason

State = Literal["waiting", "agent", "closed"]


@dataclass(frozen=True)
class Handoff:
    id: int
    conversation: str
    #: The account or phone number that the channel had verified.
    customer: str | None
    state: State
    reason: Reason
    #: What it is about, in the customer's words.
    topic: str
    #: The `task`, `status` and `slots` of what the customer was doing, if anything.
    task: dict[str, Any]
    contact: str
    #: Nobody was there to take it, so the customer has left a message and is not waiting.
    is_message: bool
    #: What the customer has just been asked for.
    expecting: Literal["topic", "rating"] | None
    #: The account that has it, or had it last.
    agent: int | None
    #: From 1 to 5.
    rating: int | None
    is_announced: bool
    asked_at: float
    claimed_at: float | None
    closed_at: float | None

    @property
    def is_queued(self) -> bool:
        return self.state == "waiting" and not self.is_message
