"""The lines of transcripts, as the desk shows them."""

from typing import Any, Literal, TypedDict

from sqlalchemy import bindparam, func, select
from sqlalchemy.engine import Connection

from xiaoda.store.schema import messages, outbox


class Line(TypedDict):
    id: int
    conversation: str
    author: str
    text: str
    sent_at: float
    #: The `source` of a reply's trace.
    source: str | None
    agent: str | None
    picture: str | None
    image: str | None
    #: Customers' own lines have none.
    delivery: Literal["waiting", "delivered", "undelivered"] | None
    #: Why it is undelivered.
    problem: str | None
    #: What an agent's desk called it when sending it.
    key: str | None


_LINES = select(messages, outbox.c.message.label("waiting")).outerjoin_from(messages, outbox)
_AFTER = _LINES.where(messages.c.id > bindparam("after")).order_by(messages.c.id).limit(500)
_WITH_IDS = _LINES.where(messages.c.id.in_(bindparam("ids", expanding=True)))
_LAST = _LINES.where(messages.c.conversation == bindparam("conversation"))
_LAST = _LAST.order_by(messages.c.id.desc()).limit(bindparam("count"))
_LAST_BEFORE = _LAST.where(messages.c.id < bindparam("before"))


def newest_id(connection: Connection) -> int:
    return connection.scalar(select(func.max(messages.c.id))) or 0


def lines_after(connection: Connection, after: int) -> list[Line]:
    """Of all conversations."""
    return [_line(row) for row in connection.execute(_AFTER, {"after": after})]


def lines_with_ids(connection: Connection, ids: set[int]) -> list[Line]:
    return [_line(row) for row in connection.execute(_WITH_IDS, {"ids": list(ids)})]


def last_lines(
    connection: Connection, conversation: str, count: int, before: int | None = None
) -> list[Line]:
    """Oldest first."""
    values = {"conversation": conversation, "count": count, "before": before}
    rows = connection.execute(_LAST if before is None else _LAST_BEFORE, values)
    return [_line(row) for row in rows][::-1]


def _line(row: Any) -> Line:
    extras, is_an_agents = row.extras, row.author == "agent"
    line = Line(
        id=row.id,
        conversation=row.conversation,
        author=row.author,
        text=row.text,
        sent_at=row.sent_at,
        source=extras.get("trace", {}).get("source"),
        agent=extras.get("agent"),
        picture=extras.get("picture"),
        image=extras.get("image"),
        delivery=None,
        problem=extras.get("undelivered"),
        key=(row.channel_message_id or "").rpartition(" ")[2] if is_an_agents else None,
    )
    if "undelivered" in extras:
        line["delivery"] = "undelivered"
    elif row.author != "customer":
        line["delivery"] = "waiting" if row.waiting else "delivered"
    return line
