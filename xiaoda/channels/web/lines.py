"""A transcript's lines as clients see them, and the thumbs that visitors give them."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from xiaoda.channels.web.identity import Identities
from xiaoda.errors import RefusedError
from xiaoda.store.database import Database
from xiaoda.store.messages import Said
from xiaoda.store.schema import messages, thumbs

#: What a customer can judge as right or wrong.
_ANSWERS = ("faq", "graph", "rule")


def source_of(line: Said) -> str | None:
    return line.extras.get("trace", {}).get("source")


def for_the_widget(
    lines: Sequence[Said], database: Database, identities: Identities
) -> list[dict[str, Any]]:
    given = _thumbs(database, [line.id for line in lines if source_of(line) in _ANSWERS])
    return [
        {
            "id": line.id,
            "author": line.author,
            "text": line.text,
            "sent_at": line.sent_at,
            "source": source_of(line),
            "message_id": line.channel_message_id if line.author == "customer" else None,
            "agent": line.extras.get("agent") or line.extras.get("trace", {}).get("agent"),
            "buttons": line.extras.get("buttons", []),
            "images": _images(line, identities, ""),
            "is_answer": source_of(line) in _ANSWERS,
            "is_up": given.get(line.id),
        }
        for line in lines
    ]


def for_rasa_clients(line: Said, identities: Identities, base_url: str) -> list[dict[str, Any]]:
    """The bodies of `bot_uttered`. Rasa's clients show either a text or an attachment of each."""
    if line.author == "customer":
        return []
    replies = [{"content_type": "text", **button} for button in line.extras.get("buttons", [])]
    words = {"text": line.text} | ({"quick_replies": replies} if replies else {})
    parts: list[dict[str, Any]] = [words] if line.text or replies else []
    for image in _images(line, identities, f"{base_url}/"):
        parts.append({"attachment": {"type": "image", "payload": {"src": image}}})
    if attachment := line.extras.get("attachment"):
        parts.append({"attachment": attachment})
    about = {key: line.extras[key] for key in ("trace", "agent") if key in line.extras}
    return [part | about | {"id": line.id} for part in parts]


def give_thumb(database: Database, conversation: str, message: int, is_up: bool | None) -> None:
    """None takes it back."""
    reply = select(messages.c.id).filter_by(id=message, conversation=conversation)
    with database.writing() as connection:
        if connection.scalar(reply.filter_by(author="assistant")) is None:
            raise RefusedError("找不到这条回答。")
        connection.execute(thumbs.delete().filter_by(message=message))
        if is_up is not None:
            connection.execute(thumbs.insert(), {"message": message, "is_up": is_up})


def _images(line: Said, identities: Identities, base_url: str) -> list[str]:
    picture = line.extras.get("picture")
    stored = picture and base_url + identities.picture_path(picture)
    return [url for url in (line.extras.get("image"), stored) if url]


def _thumbs(database: Database, answers: list[int]) -> dict[int, bool]:
    if not answers:
        return {}
    with database.reading() as connection:
        rows = connection.execute(select(thumbs).where(thumbs.c.message.in_(answers)))
        return {row.message: row.is_up for row in rows}
