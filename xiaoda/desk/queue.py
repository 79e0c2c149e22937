"""The handoffs in the database. Each change of state tells the customer in the same transaction."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import bindparam, func, select
from sqlalchemy.engine import Connection

from xiaoda.desk import wording
from xiaoda.desk.handoff import Handoff
from xiaoda.desk.wording import notice
from xiaoda.dialogue.turn import Reply
from xiaoda.errors import RefusedError
from xiaoda.store.database import Database
from xiaoda.store.messages import find_message, post_keyed, post_replies
from xiaoda.store.schema import accounts, handoffs

#: An agent whose desk has been silent for so long has gone. A browser may slow a hidden tab's
#: timers to one a minute.
PRESENCE_SECONDS = 90
MAX_REPLY_CHARACTERS = 2000

_OPEN = select(handoffs).where(handoffs.c.state.in_(["waiting", "agent"])).order_by(handoffs.c.id)
_LATEST = select(handoffs).filter_by(conversation=bindparam("conversation"))
_LATEST = _LATEST.order_by(handoffs.c.id.desc()).limit(1)
_IS_QUEUED = (handoffs.c.state == "waiting") & ~handoffs.c.is_message


class Queue:
    """An agent is named by their account's id. What they may not do raises `RefusedError`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def open_ones(self) -> list[Handoff]:
        """Oldest first."""
        return self._read(_OPEN)

    def unannounced(self) -> list[Handoff]:
        return self._read(select(handoffs).filter_by(is_announced=False).order_by(handoffs.c.id))

    def get(self, handoff: int) -> Handoff | None:
        return next(iter(self._read(select(handoffs).filter_by(id=handoff))), None)

    def latest(self, conversation: str) -> Handoff | None:
        return next(iter(self._read(_LATEST, conversation=conversation)), None)

    def place(self, handoff: Handoff) -> int:
        """From 1. One that an agent gave back keeps its place, ahead of later ones."""
        ahead = select(func.count()).where(_IS_QUEUED, handoffs.c.id < handoff.id)
        with self._database.reading() as connection:
            return connection.scalar(ahead) + 1

    def is_staffed(self) -> bool:
        with self._database.reading() as connection:
            return connection.scalar(_present().where(~accounts.c.is_away).limit(1)) is not None

    def add(self, conversation: str, **fields: Any) -> Handoff:
        row = {"conversation": conversation, "state": "waiting", "asked_at": time.time()}
        with self._database.writing() as connection:
            added = connection.execute(handoffs.insert(), row | fields | {"is_announced": False})
            return _found(connection, added.inserted_primary_key[0])

    def amend(self, handoff: int, **fields: Any) -> Handoff:
        """For what is not its state."""
        with self._database.writing() as connection:
            _update(connection, handoff, **fields)
            return _found(connection, handoff)

    def leave(self, handoff: int) -> bool:
        """The customer gives up waiting. False if an agent was quicker."""
        leaving = handoffs.update().filter_by(id=handoff, state="waiting")
        with self._database.writing() as connection:
            closed = leaving.values(state="closed", closed_at=time.time(), expecting=None)
            return bool(connection.execute(closed).rowcount)

    def claim(self, handoff: int, agent: int) -> None:
        with self._database.writing() as connection:
            found = _found(connection, handoff)
            if found.state == "agent" and found.agent == agent:
                return
            if found.state != "waiting":
                raise RefusedError("这个会话已被其他客服接入，或者已经结束。")
            connection.execute(accounts.update().filter_by(id=agent).values(seen_at=time.time()))
            _hand_to(connection, found, agent, wording.CLAIMED)

    def reply(
        self, handoff: int, agent: int, text: str, key: str, picture: str | None = None
    ) -> int:
        """The reply's id. One sent again with its `key`, as after a dropped line, is not new."""
        text, key = text.encode(errors="ignore").decode().strip(), f"agent {agent} {key}"
        if not (text or picture) or len(text) > MAX_REPLY_CHARACTERS:
            raise RefusedError(f"回复不能为空，也不能超过 {MAX_REPLY_CHARACTERS} 字。")
        with self._database.writing() as connection:
            found = _found(connection, handoff)
            if sent := find_message(connection, found.conversation, key):
                return sent
            _require_held(found, agent)
            reply = Reply(text, "agent").as_message() | {"agent": _name(connection, agent)}
            reply |= {"picture": picture} if picture else {}
            return post_keyed(connection, found.conversation, reply, key)

    def transfer(self, handoff: int, agent: int, to: int | None) -> None:
        """To a colleague, or with None back to the queue."""
        with self._held(handoff, agent) as (connection, found):
            if to is None:
                _give_back(connection, found, wording.BACK_IN_THE_QUEUE)
            elif to != agent:
                if connection.scalar(_present().where(accounts.c.id == to)) is None:
                    raise RefusedError("这位同事不在线，请转给别人，或者退回队列。")
                _hand_to(connection, found, to, wording.TRANSFERRED)

    def close(self, handoff: int, agent: int) -> None:
        with self._held(handoff, agent) as (connection, found):
            _update(connection, handoff, state="closed", closed_at=time.time(), expecting="rating")
            question = notice(wording.CLOSED, "bot", *wording.RATINGS)
            post_replies(connection, found.conversation, [question])

    def recall_abandoned(self) -> None:
        """Put the chats of agents who have vanished back in the queue."""
        abandoned = select(handoffs).filter_by(state="agent")
        abandoned = abandoned.where(handoffs.c.agent.not_in(_present()))
        if self._read(abandoned):
            with self._database.writing() as connection:
                for row in connection.execute(abandoned).all():
                    _give_back(connection, Handoff(**row._mapping), wording.AGENT_GONE)

    def take_messages(self, text: str) -> None:
        """Tell all who are waiting that nobody will come now, and keep their requests."""
        if self._read(queued := select(handoffs).where(_IS_QUEUED)):
            with self._database.writing() as connection:
                for row in connection.execute(queued).all():
                    _update(connection, row.id, is_message=True)
                    news = notice(text, "waiting", wording.WITHDRAW_THE_MESSAGE)
                    post_replies(connection, row.conversation, [news])

    @contextmanager
    def _held(self, handoff: int, agent: int) -> Iterator[tuple[Connection, Handoff]]:
        with self._database.writing() as connection:
            _require_held(found := _found(connection, handoff), agent)
            yield connection, found

    def _read(self, query: Any, **values: object) -> list[Handoff]:
        with self._database.reading() as connection:
            return [Handoff(**row._mapping) for row in connection.execute(query, values)]


def _present() -> Any:
    is_recent = accounts.c.seen_at > time.time() - PRESENCE_SECONDS
    return select(accounts.c.id).where(is_recent, ~accounts.c.is_disabled)


def _found(connection: Connection, handoff: int) -> Handoff:
    if row := connection.execute(select(handoffs).filter_by(id=handoff)).first():
        return Handoff(**row._mapping)
    raise RefusedError("找不到这个会话。")


def _require_held(handoff: Handoff, agent: int) -> None:
    if (handoff.state, handoff.agent) != ("agent", agent):
        raise RefusedError("这个会话现在不由您接待。")


def _update(connection: Connection, handoff: int, **fields: object) -> None:
    connection.execute(handoffs.update().filter_by(id=handoff).values(**fields))


def _name(connection: Connection, agent: int) -> str:
    return connection.scalar(select(accounts.c.name).filter_by(id=agent))


def _hand_to(connection: Connection, handoff: Handoff, agent: int, text: str) -> None:
    claimed_at, name = handoff.claimed_at or time.time(), _name(connection, agent)
    _update(
        connection, handoff.id, state="agent", agent=agent, claimed_at=claimed_at, expecting=None
    )
    news = notice(text.format(name=name), "agent", agent=name)
    post_replies(connection, handoff.conversation, [news])


def _give_back(connection: Connection, handoff: Handoff, text: str) -> None:
    _update(connection, handoff.id, state="waiting", is_message=False)
    post_replies(
        connection, handoff.conversation, [notice(text, "waiting", wording.LEAVE_THE_QUEUE)]
    )
