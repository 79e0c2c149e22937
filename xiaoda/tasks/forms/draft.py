"""A task under way, and what a conversation remembers of tasks that have ended."""

import uuid
from dataclasses import dataclass, field
from typing import Any

#: Stands in `Draft.asking` while the whole task waits for a yes.
CONFIRMATION = "confirmation"


@dataclass
class Draft:
    task: str
    title: str = ""
    is_demo: bool = False
    values: dict[str, Any] = field(default_factory=dict)
    #: The slot that was last asked for.
    asking: str | None = None
    #: How often in a row that question has gone without a usable answer.
    failures: int = 0
    #: What the numbers of the last list stand for.
    options: list[Any] = field(default_factory=list)
    #: Makes the back end do this task once, however often it is sent.
    key: str = field(default_factory=lambda: uuid.uuid4().hex)
    #: It was sent and no answer came, so it may have been done and can no longer be edited.
    is_unsettled: bool = False


@dataclass
class Topic:
    """The order, booking or alarm that was last spoken of."""

    subject: str
    #: Unix time.
    spoken_at: float
    key: str | None = None
    #: The keys in the order in which they were listed.
    options: list[str] = field(default_factory=list)
    #: The phone number by which the customer has shown that an order is theirs.
    phone: str | None = None
