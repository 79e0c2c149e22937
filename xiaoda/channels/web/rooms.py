"""The conversations that have a client connected, and keeping each client up to date.

A client is sent whatever follows the last line that it has. So the transcript alone decides what
arrives and in which order, whatever became of an earlier connection.
"""

import asyncio
import secrets
import sys
import time
from dataclasses import dataclass, field
from typing import Any

from socketio import AsyncServer

from xiaoda.channels.web import lines
from xiaoda.channels.web.identity import CHANNEL, Identities, Visitor
from xiaoda.gateway.courier import Courier, NotNowError
from xiaoda.gateway.gateway import Gateway, Incoming
from xiaoda.store.database import Database
from xiaoda.store.messages import Outgoing, Said, transcript


@dataclass
class Client:
    sid: str
    visitor: Visitor
    base_url: str
    #: The widget is sent both sides of the transcript; a Rasa client, only replies.
    is_widget: bool
    #: The id of the last line that it was sent.
    seen: int
    #: Opens the upload routes while this connection lasts, so that no URL holds a session id.
    ticket: str = field(default_factory=secrets.token_urlsafe)


@dataclass
class _Room:
    status: dict[str, object]
    clients: list[Client] = field(default_factory=list)
    sending: asyncio.Lock = field(default_factory=asyncio.Lock)


class Rooms:
    def __init__(
        self, database: Database, gateway: Gateway, identities: Identities, server: AsyncServer
    ) -> None:
        self._database, self._gateway = database, gateway
        self._identities, self._server = identities, server
        self.courier = Courier(database, CHANNEL, self._deliver)
        self.by_sid: dict[str, Client] = {}
        self.by_ticket: dict[str, Client] = {}
        self._rooms: dict[str, _Room] = {}
        #: Each conversation's latest turn, until it ends.
        self._turns: dict[str, asyncio.Task[Any]] = {}
        self._followers: set[asyncio.Task[None]] = set()

    async def join(self, client: Client) -> None:
        self.leave(client.sid)
        conversation = client.visitor.conversation
        room = _Room(self._gateway.reception.status(conversation))
        self._rooms.setdefault(conversation, room).clients.append(client)
        self.by_sid[client.sid] = self.by_ticket[client.ticket] = client
        await self._send_news(conversation)
        await self._send_status(conversation)
        self.courier.wake(conversation)

    def leave(self, sid: str) -> None:
        if client := self.by_sid.pop(sid, None):
            del self.by_ticket[client.ticket]
            self._rooms[client.visitor.conversation].clients.remove(client)
            if not self._rooms[client.visitor.conversation].clients:
                del self._rooms[client.visitor.conversation]

    async def say(self, incoming: Incoming) -> int:
        """The message's id, once it is stored."""
        conversation, accepted = incoming.conversation, self._gateway.accept(incoming)
        self._turns[conversation] = accepted.turn
        follower = asyncio.create_task(self._follow(conversation, accepted.turn))
        self._followers.add(follower)  # The event loop holds a task only weakly.
        follower.add_done_callback(self._followers.discard)
        await self._send_news(conversation)
        await self._send_status(conversation)
        return accepted.message

    async def tell_widgets(self, conversation: str, event: str, news: dict[str, Any]) -> None:
        room = self._rooms.get(conversation)
        for client in [each for each in room.clients if each.is_widget] if room else []:
            await self._server.emit(event, news, to=client.sid)

    async def sweep(self) -> None:
        """Move everyone up the queue, with one query for all, and end logins that have run out."""
        statuses: dict[str, dict[str, object]] = {}
        place = 0
        for handoff in self._gateway.reception.queue.open_ones() if self._rooms else []:
            statuses[handoff.conversation] = {"state": handoff.state}
            if handoff.is_queued:
                statuses[handoff.conversation]["place"] = (place := place + 1)
        changed = []
        for conversation, room in self._rooms.items():
            if (status := statuses.get(conversation, {"state": "bot"})) != room.status:
                room.status = status
                changed.append(conversation)
        for conversation in changed:
            await self._send_status(conversation)
        for client in [c for c in self.by_sid.values() if c.visitor.expires_at < time.time()]:
            await self._server.disconnect(client.sid)

    def read(self, conversation: str, after: int = 0, **bounds: Any) -> list[Said]:
        with self._database.reading() as connection:
            return transcript(connection, conversation, after=after, **bounds)

    async def _follow(self, conversation: str, turn: asyncio.Task[Any]) -> None:
        await asyncio.wait([turn])
        if self._turns.get(conversation) is turn:
            del self._turns[conversation]
        await self._send_news(conversation)
        await self._send_status(conversation)

    async def _deliver(self, conversation: str, _message: int, _reply: Outgoing) -> None:
        if conversation not in self._rooms:
            raise NotNowError
        await self._send_news(conversation)

    async def _send_news(self, conversation: str) -> None:
        if not (room := self._rooms.get(conversation)):
            return
        async with room.sending:
            clients = list(room.clients)
            oldest = min((client.seen for client in clients), default=sys.maxsize)
            news = self.read(conversation, oldest, count=sys.maxsize)
            for client in clients:
                if unseen := [line for line in news if line.id > client.seen]:
                    client.seen = unseen[-1].id
                    await self._send_lines(client, unseen)
        if any(lines.source_of(line) == "handoff" for line in news):
            room.status = self._gateway.reception.status(conversation)
            await self._send_status(conversation)

    async def _send_lines(self, client: Client, unseen: list[Said]) -> None:
        if client.is_widget:
            shown = lines.for_the_widget(unseen, self._database, self._identities)
            await self._server.emit("lines", shown, to=client.sid)
            return
        for line in unseen:
            for part in lines.for_rasa_clients(line, self._identities, client.base_url):
                await self._server.emit("bot_uttered", part, to=client.sid)

    async def _send_status(self, conversation: str) -> None:
        if room := self._rooms.get(conversation):
            is_typing = conversation in self._turns and room.status["state"] != "agent"
            await self.tell_widgets(conversation, "status", room.status | {"is_typing": is_typing})
