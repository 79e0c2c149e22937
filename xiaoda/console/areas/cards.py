"""What handoffs and requests have in common: a transcript, its background, and notes."""

import asyncio
import re
from dataclasses import asdict
from typing import Any

from sanic import Blueprint, HTTPResponse, Request, response
from sqlalchemy import select

from xiaoda.assistant import Assistant
from xiaoda.console.access import DeniedError, caller
from xiaoda.console.advisor import Advisor
from xiaoda.console.bodies import Body
from xiaoda.console.lines import last_lines
from xiaoda.console.slots import TaskWording
from xiaoda.console.watcher import Watcher
from xiaoda.desk.notes import Notes
from xiaoda.store.database import Database
from xiaoda.store.messages import Said, transcript
from xiaoda.store.schema import accounts, handoffs, requests

_PAGE_LINES, _RECENT_LINES, _RATINGS = 50, 30, 3
_TABLES = {"H": handoffs, "R": requests}


class _Note(Body):
    text: str


def blueprint(assistant: Assistant, watcher: Watcher, advisor: Advisor) -> Blueprint:
    routes, database = Blueprint("cards", url_prefix="/api/cards"), assistant.database
    notes, wording = Notes(database), TaskWording(assistant.home)

    @routes.get("/<key>/transcript")
    async def read_transcript(request: Request, key: str) -> HTTPResponse:
        conversation, before = _row(database, key).conversation, request.args.get("before")
        if before is not None and not re.fullmatch("[0-9]{1,15}", before):
            raise DeniedError(400, "请求的格式不对，请检查 before。")
        with database.reading() as connection:
            lines = last_lines(connection, conversation, _PAGE_LINES + 1, before and int(before))
        page = {"lines": lines[-_PAGE_LINES:], "has_older": len(lines) > _PAGE_LINES}
        return response.json(page | {"notes": list(map(asdict, notes.about(conversation)))})

    @routes.get("/<key>/background")
    async def background(_: Request, key: str) -> HTTPResponse:
        row = _row(database, key)
        task = _latest_task(database, row) if key.startswith("H") else _requested_task(row)
        return response.json({"task": wording.described(task), "ratings": _ratings(database, row)})

    @routes.get("/<key>/suggestions")
    async def suggestions(_: Request, key: str) -> HTTPResponse:
        recent = _recent(database, _row(database, key).conversation)
        return response.json({"suggestions": await advisor.suggestions(recent)})

    @routes.post("/<key>/notes")
    async def add_note(request: Request, key: str) -> HTTPResponse:
        conversation, text = _row(database, key).conversation, _Note.of(request).text
        note = asdict(await asyncio.to_thread(notes.add, conversation, caller(request).id, text))
        watcher.tell("note", note=note)
        return response.json(note, 201)

    return routes


def _row(database: Database, key: str) -> Any:
    """Agents reach a conversation only by a card, so none that was never brought to staff."""
    if match := re.fullmatch("([HR])([0-9]{1,15})", key):
        query = select(_TABLES[match[1]]).filter_by(id=int(match[2]))
        with database.reading() as connection:
            if row := connection.execute(query).first():
                return row
    raise DeniedError(404, "找不到这个会话。")


def _recent(database: Database, conversation: str) -> list[Said]:
    with database.reading() as connection:
        return transcript(connection, conversation, count=_RECENT_LINES)


def _latest_task(database: Database, handoff: Any) -> dict[str, Any]:
    """A customer may go on with a task while they wait."""
    recent = _recent(database, handoff.conversation)
    since = (said.extras.get("trace", {}) for said in recent if said.sent_at > handoff.asked_at)
    # News that staff have closed a request comes as a task's reply too, but is no step of one.
    steps = [each for each in since if "task" in each and "request" not in each.get("slots", {})]
    return steps[-1] if steps else handoff.task


def _requested_task(request: Any) -> dict[str, Any]:
    """A booking has no `values`, and its summary says it all."""
    values = request.details.get("values")
    return {"task": request.task, "slots": {"order": request.subject} | values} if values else {}


def _ratings(database: Database, row: Any) -> list[dict[str, Any]]:
    is_theirs = handoffs.c.conversation == row.conversation
    if row.customer:
        is_theirs |= handoffs.c.customer == row.customer
    query = select(handoffs.c.rating, handoffs.c.closed_at, accounts.c.name.label("agent"))
    query = query.join_from(handoffs, accounts).where(is_theirs, handoffs.c.rating.is_not(None))
    with database.reading() as connection:
        rated = connection.execute(query.order_by(handoffs.c.id.desc()).limit(_RATINGS))
        return [dict(each._mapping) for each in rated]
