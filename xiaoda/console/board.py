"""What the desk's lists show: a card for each handoff and request, and how its chat stands."""

import zlib
from dataclasses import dataclass, field
from typing import Any

from xiaoda.console.lines import Line
from xiaoda.desk.handoff import Handoff
from xiaoda.tasks.backends.ledger import Request

Card = dict[str, Any]

#: So many of a conversation's last lines are looked at for its unread count.
TAIL_LINES = 20
_PREVIEW_CHARACTERS = 60


def handoff_card(handoff: Handoff) -> Card:
    shown = ("state", "reason", "topic", "contact", "is_message", "agent", "asked_at")
    card = {"key": f"H{handoff.id}", "kind": "handoff", **_customer_of(handoff)}
    return card | {name: getattr(handoff, name) for name in shown}


def request_card(request: Request, has_a_back_end: bool) -> Card:
    return {
        "key": request.reference,
        "kind": "request",
        **_customer_of(request),
        "state": "waiting",
        "title": request.title,
        "topic": request.summary,
        "is_unverified": request.needs_approval,
        "can_be_approved": request.needs_approval and has_a_back_end,
        "asked_at": request.filed_at,
    }


def _customer_of(matter: Handoff | Request) -> Card:
    # Channels' ids are long and much alike, and agents need something to call a visitor by.
    visitor = f"访客 {zlib.crc32(matter.conversation.encode()) % 10_000:04}"
    return {
        "id": matter.id,
        "conversation": matter.conversation,
        "channel": matter.conversation.partition(":")[0],
        "customer": matter.customer,
        "name": matter.customer or visitor,
    }


@dataclass
class Tail:
    """The end of a conversation."""

    last_id: int = 0
    #: The last thing that the customer or an agent said.
    preview: str = ""
    said_at: float = 0
    #: The customer's lines since an agent last replied.
    unanswered: list[int] = field(default_factory=list)

    def add(self, line: Line) -> None:
        if line["id"] <= self.last_id or line["author"] == "assistant":
            return
        is_a_reply, text = line["author"] == "agent", line["text"][:_PREVIEW_CHARACTERS]
        self.last_id, self.said_at = line["id"], line["sent_at"]
        self.preview = f"{line['agent']}：" * is_a_reply + "[图片] " * bool(line["picture"]) + text
        self.unanswered = [] if is_a_reply else [*self.unanswered, line["id"]][-TAIL_LINES:]
