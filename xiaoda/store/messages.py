"""Transcripts, and the outbox in which replies wait for their customer."""

import time
from collections.abc import Iterable
from typing import Any

from sqlalchemy import bindparam, select
from sqlalchemy.engine import Connection

from xiaoda.store.schema import messages, outbox

#: A reply in the form of Rasa's REST protocol: `text`, and extras such as `buttons` and `trace`.
Outgoing = dict[str, Any]

_BY_CHANNEL_ID = select(messages.c.id).where(
    messages.c.conversation == bindparam("conversation"),
    messages.c.channel_message_id == bindparam("channel_message_id"),
)
_REPLIES = select(messages.c.id, messages.c.text, messages.c.extras).order_by(messages.c.id)
_REPLIES_TO = _REPLIES.where(messages.c.reply_to == bindparam("message"))
_IS_WAITING = outbox.c.conversation == bindparam("conversation")
_WAITING = _REPLIES.join_from(outbox, messages).where(_IS_WAITING)
_INSERT = messages.insert()
_CLEAR_OUTBOX = outbox.delete().where(_IS_WAITING)


def find_message(connection: Connection, conversation: str, channel_message_id: str) -> int | None:
    keys = {"conversation": conversation, "channel_message_id": channel_message_id}
    return connection.scalar(_BY_CHANNEL_ID, keys)


def record_message(
    connection: Connection, conversation: str, text: str, channel_message_id: str | None
) -> int:
    return _insert(
        connection,
        conversation=conversation,
        author="customer",
        text=text,
        extras={},
        channel_message_id=channel_message_id,
    )


def record_replies(
    connection: Connection, conversation: str, replies: Iterable[Outgoing], to: int | None = None
) -> dict[int, Outgoing]:
    """Write the replies to the transcript, and return them by their ids."""
    return {
        _insert(
            connection,
            conversation=conversation,
            author="assistant",
            text=reply.get("text", ""),
            extras={key: value for key, value in reply.items() if key != "text"},
            reply_to=to,
        ): reply
        for reply in replies
    }


def post_replies(
    connection: Connection, conversation: str, replies: Iterable[Outgoing], to: int | None = None
) -> list[int]:
    """Record the replies and leave them in the outbox."""
    posted = list(record_replies(connection, conversation, replies, to))
    for message in posted:
        connection.execute(outbox.insert(), {"message": message, "conversation": conversation})
    return posted


def is_waiting(connection: Connection, message: int) -> bool:
    return connection.scalar(select(outbox.c.message).filter_by(message=message)) is not None


def replies_to(connection: Connection, message: int) -> dict[int, Outgoing]:
    return _by_id(connection.execute(_REPLIES_TO, {"message": message}))


def take_waiting(connection: Connection, conversation: str) -> dict[int, Outgoing]:
    waiting = _by_id(connection.execute(_WAITING, {"conversation": conversation}))
    if waiting:
        connection.execute(_CLEAR_OUTBOX, {"conversation": conversation})
    return waiting


def _insert(connection: Connection, **values: object) -> int:
    inserted = connection.execute(_INSERT, values | {"sent_at": time.time()})
    return inserted.inserted_primary_key[0]


def _by_id(rows: Iterable[Any]) -> dict[int, Outgoing]:
    return {row.id: ({"text": row.text} if row.text else {}) | row.extras for row in rows}
