"""Following the database on behalf of all open desks, since other processes write to it."""

import asyncio
import json
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import select

from xiaoda.assistant import Assistant
from xiaoda.console.board import TAIL_LINES, Card, Tail, handoff_card, request_card
from xiaoda.console.lines import Line, last_lines, lines_after, lines_with_ids, newest_id
from xiaoda.desk.accounts import Accounts
from xiaoda.desk.queue import Queue
from xiaoda.desk.sessions import Session, Sessions
from xiaoda.gateway.private_log import log_failure
from xiaoda.store.schema import outbox
from xiaoda.tasks.backends.ledger import Ledger

logger = logging.getLogger(__name__)

_LINES_SECONDS, _SURVEY_SECONDS, _PING_SECONDS = 0.03, 0.5, 10
#: The queue changes along with a reply from one of these, so such a reply brings a survey forward.
_TELLING_SOURCES = ("handoff", "task")
#: A desk that is this far behind is dropped, and starts afresh when it reconnects.
_MAX_BACKLOG = 1000

#: Lists of events in JSON, and None at the end.
Feed = asyncio.Queue[str | None]


class Watcher:
    """New lines are looked for often, by id; all else is surveyed seldom, and only changes sent."""

    def __init__(self, assistant: Assistant) -> None:
        self._database = assistant.database
        self._has_a_back_end = bool(assistant.settings.shop_url)
        self._feeds: dict[Feed, Session] = {}
        self._events: list[dict[str, object]] = []
        self._forget()

    async def run(self) -> None:
        ping_at = 0.0
        while True:
            await asyncio.sleep(_LINES_SECONDS)
            if not self._feeds:
                continue
            try:
                self._look()
            except Exception:
                log_failure(logger, "Watching the database", "")
                self.drop_all()
            if time.monotonic() > ping_at:
                ping_at = time.monotonic() + _PING_SECONDS
                self.tell("ping")

    @contextmanager
    def feed(self, session: Session) -> Iterator[Feed]:
        """It begins with a snapshot."""
        if not self._feeds:
            self._forget()
        self._survey_at = 0.0
        self._look()
        tails = {conversation: vars(tail) for conversation, tail in self._tails.items()}
        snapshot = {"cards": list(self._cards.values()), "tails": tails, "staff": self._staff}
        feed = Feed()
        feed.put_nowait(json.dumps([{"type": "snapshot", "now": time.time(), **snapshot}]))
        self._feeds[feed] = session
        try:
            yield feed
        finally:
            self._feeds.pop(feed, None)

    def tell(self, kind: str, **fields: object) -> None:
        """An event that the database would not show."""
        self._events.append({"type": kind, **fields})
        self._send()

    def has_another_desk(self, session: Session) -> bool:
        """Whether its account has the desk open in another browser."""
        others = (each for each in self._feeds.values() if each.digest != session.digest)
        return any(each.account.id == session.account.id for each in others)

    def drop_all(self) -> None:
        for feed in list(self._feeds):
            self._drop(feed)

    def _forget(self) -> None:
        """Nothing is followed while no desk is open."""
        self._cards: dict[str, Card] = {}
        self._tails: dict[str, Tail] = {}
        self._staff: list[dict[str, object]] = []
        self._in_the_outbox: set[int] = set()
        self._survey_at = 0.0
        with self._database.reading() as connection:
            self._seen = newest_id(connection)

    def _look(self) -> None:
        with self._database.reading() as connection:
            lines = lines_after(connection, self._seen)
        for line in lines:
            self._seen = line["id"]
            self._pass_on(line)
        if time.monotonic() > self._survey_at or any(
            line["source"] in _TELLING_SOURCES for line in lines
        ):
            self._survey_at = time.monotonic() + _SURVEY_SECONDS
            self._survey_staff()
            self._survey_cards()
            self._survey_deliveries()
        self._send()

    def _pass_on(self, line: Line) -> None:
        if tail := self._tails.get(line["conversation"]):
            tail.add(line)
            self._events.append({"type": "line", "line": line, "tail": vars(tail)})
            if line["delivery"] == "waiting":
                self._in_the_outbox.add(line["id"])

    def _survey_staff(self) -> None:
        alive = Sessions(self._database).digests()
        for feed, session in list(self._feeds.items()):
            if session.digest not in alive:
                self._drop(feed)
        staff: list[dict[str, object]] = [
            {"id": each.id, "name": each.name, "status": each.status}
            for each in Accounts(self._database).listed()
        ]
        if staff != self._staff:
            self._staff = staff
            self._events.append({"type": "staff", "staff": staff})

    def _survey_cards(self) -> None:
        listed = list(map(handoff_card, Queue(self._database).open_ones()))
        listed += [request_card(r, self._has_a_back_end) for r in Ledger(self._database).listed()]
        cards = {card["key"]: card for card in listed}
        conversations = {card["conversation"] for card in listed}
        self._tails = {each: self._tails.get(each) or self._tail(each) for each in conversations}
        for key, card in cards.items():
            if card != self._cards.get(key):
                tail = vars(self._tails[card["conversation"]])
                self._events.append({"type": "card", "card": card, "tail": tail})
        self._events += [{"type": "gone", "key": key} for key in self._cards.keys() - cards.keys()]
        self._cards = cards

    def _survey_deliveries(self) -> None:
        waiting = select(outbox.c.message).where(outbox.c.conversation.in_(list(self._tails)))
        with self._database.reading() as connection:
            in_the_outbox = set(connection.scalars(waiting))
            if left := self._in_the_outbox - in_the_outbox:
                lines = lines_with_ids(connection, left)
                self._events += [{"type": "delivery", "line": line} for line in lines]
        self._in_the_outbox = in_the_outbox

    def _tail(self, conversation: str) -> Tail:
        tail = Tail()
        with self._database.reading() as connection:
            for line in last_lines(connection, conversation, TAIL_LINES):
                tail.add(line)
        return tail

    def _send(self) -> None:
        if self._events:
            frame, self._events = json.dumps(self._events), []
            for feed in list(self._feeds):
                feed.put_nowait(frame)
                if feed.qsize() > _MAX_BACKLOG:
                    self._drop(feed)

    def _drop(self, feed: Feed) -> None:
        del self._feeds[feed]
        feed.put_nowait(None)
