"""Inline buttons. Each holds only its place in the transcript, since 64 bytes fit 21 characters."""

import re
from typing import Any

from sqlalchemy import select

from xiaoda.store.database import Database
from xiaoda.store.messages import Outgoing
from xiaoda.store.schema import messages

#: Short titles stand side by side; Telegram cuts off one that is wider than its button.
_ROW_CHARACTERS, _ROW_BUTTONS = 12, 3
_DATA = re.compile(r"(\d{1,15}):(\d{1,3})", re.ASCII)


def keyboard(message: int, reply: Outgoing) -> dict[str, Any] | None:
    buttons = [
        {"text": button["title"], "callback_data": f"{message}:{index}"}
        for index, button in enumerate(reply.get("buttons", []))
    ]
    if not buttons:
        return None
    widest = max(1, *(len(button["text"]) for button in buttons))
    count = max(1, min(_ROW_BUTTONS, _ROW_CHARACTERS // widest))
    return {"inline_keyboard": [buttons[at : at + count] for at in range(0, len(buttons), count)]}


def pressed(database: Database, conversation: str, data: str) -> dict[str, str] | None:
    """A client can send any data, so only a button offered in this conversation is found."""
    if not (place := _DATA.fullmatch(data)):
        return None
    message, index = map(int, place.groups())
    offer = select(messages.c.extras).filter_by(id=message, conversation=conversation)
    with database.reading() as connection:
        buttons = (connection.scalar(offer) or {}).get("buttons", [])
    return buttons[index] if index < len(buttons) else None
