"""Transcripts, and the outbox in which replies wait for their customer."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import bindparam, select
from sqlalchemy.engine import Connection

from xiaoda.store.schema import messages, outbox

#: A reply in the form of Rasa's REST protocol: `text`, and extras such as `buttons` and `trace`.
Outgoing = dict[str, Any]
Author = Literal["customer", "assistant", "agent"]


@dataclass(frozen=True)
class Said:
    """A line of a transcript."""

    id: int
    author: Author
    text: str
    #: A reply's `buttons`, `trace`, `image` and `agent`; anyone's `picture`; `undelivered`.
    extras: dict[str, Any]
    sent_at: float
    channel_message_id: str | None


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
    connection: Connection,
    conversation: str,
    text: str,
    channel_message_id: str | None,
    extras: dict[str, Any] | None = None,
) -> int:
    return _insert(
        connection,
        conversation=conversation,
        author="customer",
        text=text,
        extras=extras or {},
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
            author="agent" if "agent" in reply else "assistant",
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


def post_keyed(connection: Connection, conversation: str, reply: Outgoing, key: str) -> int:
    """Post a reply that `find_message` will know by this key."""
    [posted] = post_replies(connection, conversation, [reply])
    connection.execute(messages.update().filter_by(id=posted).values(channel_message_id=key))
    return posted


def is_waiting(connection: Connection, message: int) -> bool:
    return connection.scalar(select(outbox.c.message).filter_by(message=message)) is not None


def replies_to(connection: Connection, message: int) -> dict[int, Outgoing]:
    return _by_id(connection.execute(_REPLIES_TO, {"message": message}))


def waiting(connection: Connection, conversation: str) -> dict[int, Outgoing]:
    return _by_id(connection.execute(_WAITING, {"conversation": conversation}))


def take_waiting(connection: Connection, conversation: str) -> dict[int, Outgoing]:
    if taken := waiting(connection, conversation):
        connection.execute(_CLEAR_OUTBOX, {"conversation": conversation})
    return taken


def transcript(
    connection: Connection,
    conversation: str,
    *,
    after: int = 0,
    before: int | None = None,
    count: int = 200,
) -> list[Said]:
    """The last `count` lines between two ids, oldest first."""
    query = select(*(messages.c[name] for name in Said.__annotations__))
    query = query.where(messages.c.conversation == conversation, messages.c.id > after)
    query = query if before is None else query.where(messages.c.id < before)
    rows = connection.execute(query.order_by(messages.c.id.desc()).limit(count))
    return [Said(*row) for row in rows][::-1]


def _insert(connection: Connection, **values: object) -> int:
    inserted = connection.execute(_INSERT, values | {"sent_at": time.time()})
    return inserted.inserted_primary_key[0]


def _by_id(rows: Iterable[Any]) -> dict[int, Outgoing]:
    return {row.id: ({"text": row.text} if row.text else {}) | row.extras for row in rows}
