"""What clients send over socket.io: Rasa's events, and the two that the widget adds."""

import logging
import re
from collections.abc import Awaitable, Callable
from typing import Any

from sanic import Request
from socketio import AsyncServer

from xiaoda.assistant import Assistant
from xiaoda.channels.web import lines
from xiaoda.channels.web.identity import Identities, Visitor
from xiaoda.channels.web.limits import Limits, TooOftenError
from xiaoda.channels.web.rooms import Client, Rooms
from xiaoda.dialogue import wording
from xiaoda.dialogue.turn import Reply
from xiaoda.errors import RefusedError
from xiaoda.gateway.gateway import Incoming
from xiaoda.gateway.private_log import log_failure

logger = logging.getLogger(__name__)

PAGE_LINES = 50
NOT_CONNECTED = "连接已断开，请刷新页面后再试。"
Fields = dict[str, Any]


class Events:
    def __init__(
        self,
        assistant: Assistant,
        server: AsyncServer,
        rooms: Rooms,
        identities: Identities,
        limits: Limits,
    ) -> None:
        self._database, self._public_url = assistant.database, assistant.settings.public_url
        self._server, self._rooms = server, rooms
        self._identities, self._limits = identities, limits

    def listen(self) -> None:
        self._server.on("disconnect", lambda sid, *_reason: self._rooms.leave(sid))
        self._server.on("session_request", self._acknowledged(self._begin))
        self._server.on("user_uttered", self._acknowledged(self._hear))
        self._server.on("history", self._acknowledged(self._look_back))
        self._server.on("thumb", self._acknowledged(self._thumb))

    def _acknowledged(self, handle: Callable[[str, Fields], Awaitable[Fields]]) -> Callable:
        async def answer(sid: str, sent: object = None, *_more: object) -> Fields:
            fields = sent if isinstance(sent, dict) else {}
            try:
                return await handle(sid, fields)
            except RefusedError as refusal:
                error, is_passing = str(refusal), isinstance(refusal, TooOftenError)
            except Exception:
                log_failure(logger, "A web visitor's request", str(fields))
                error, is_passing = wording.APOLOGY, True
            # Rasa's clients ask for no acknowledgement. The widget does, and ignores this.
            await self._server.emit("bot_uttered", Reply(error, "error").as_message(), to=sid)
            return {"error": error, "try_again": is_passing or error == wording.TOO_FAST}

        return answer

    async def _begin(self, sid: str, fields: Fields) -> Fields:
        self._rooms.leave(sid)
        request = self._request(sid)
        self._limits.count("lookup", request.ctx.address)
        visitor = self._identify(fields, request)
        await self._server.emit("session_confirm", visitor.session_id, to=sid)

        is_widget, conversation = fields.get("transcript") is True, visitor.conversation
        recent = self._rooms.read(conversation, count=PAGE_LINES + 1)
        latest = recent[-1].id if recent else 0
        delivered = min(self._rooms.courier.waiting(conversation), default=latest + 1) - 1
        page_start = recent[0].id if len(recent) > PAGE_LINES else 0
        # All that waits is sent, and at most a page of what was delivered before.
        earliest, asked = min(delivered, page_start), _line_id(fields, "after")
        if asked is None:
            asked = earliest if is_widget else delivered
        after = min(max(asked, earliest), latest)
        base_url = self._public_url.rstrip("/") or f"http://{request.host}"
        client = Client(sid, visitor, base_url, is_widget, after)
        await self._rooms.join(client)
        return {
            "session_id": visitor.session_id,
            "ticket": client.ticket,
            "after": after,
            "delivered": delivered,
            "has_earlier": page_start > 0,
        }

    def _identify(self, fields: Fields, request: Request) -> Visitor:
        early_id = vars(request.ctx).pop("early_session_id", None)
        if token := fields.get("customer_token"):
            return self._identities.customer(token)
        for session_id in (fields.get("session_id"), early_id):
            if guest := self._identities.guest(session_id):
                return guest
        self._limits.count("identity", request.ctx.address)
        return self._identities.new_guest()

    async def _hear(self, sid: str, fields: Fields) -> Fields:
        # Rasa lets a client speak without a session, and socket.io's own client sends what was
        # typed while it connected ahead of its request for one.
        if sid not in self._rooms.by_sid:
            self._request(sid).ctx.early_session_id = (await self._begin(sid, fields))["session_id"]
        self._limits.count("message", self._request(sid).ctx.address)
        if not isinstance(text := fields.get("message"), str):
            raise RefusedError(wording.ONLY_TEXT_AND_PICTURES)
        visitor, message_id = self._visitor(sid), checked_message_id(fields.get("message_id"))
        incoming = Incoming(visitor.conversation, text, message_id, visitor.customer)
        return {"id": await self._rooms.say(incoming)}

    async def _look_back(self, sid: str, fields: Fields) -> Fields:
        conversation, before = self._visitor(sid).conversation, _line_id(fields, "before")
        self._limits.count("lookup", self._request(sid).ctx.address, conversation)
        earlier = self._rooms.read(conversation, before=before, count=PAGE_LINES + 1)
        page = lines.for_the_widget(earlier[-PAGE_LINES:], self._database, self._identities)
        return {"lines": page, "has_earlier": len(earlier) > PAGE_LINES}

    async def _thumb(self, sid: str, fields: Fields) -> Fields:
        conversation, message = self._visitor(sid).conversation, _line_id(fields, "id") or 0
        self._limits.count("lookup", self._request(sid).ctx.address, conversation)
        is_up = fields["is_up"] if isinstance(fields.get("is_up"), bool) else None
        lines.give_thumb(self._database, conversation, message, is_up)
        await self._rooms.tell_widgets(conversation, "thumb", {"id": message, "is_up": is_up})
        return {}

    def _visitor(self, sid: str) -> Visitor:
        if sid not in self._rooms.by_sid:
            raise RefusedError(NOT_CONNECTED)
        return self._rooms.by_sid[sid].visitor

    def _request(self, sid: str) -> Request:
        """The one that opened the connection."""
        return self._server.get_environ(sid)["sanic.request"]


def checked_message_id(given: object) -> str | None:
    """It has no space, so it is never taken for the key of an agent's reply."""
    if given is None:
        return None
    if type(given) not in (str, int) or not re.fullmatch(r"[!-~]{1,200}", str(given)):
        raise RefusedError("消息编号（message_id）无效，须为 1 到 200 个字母、数字或符号。")
    return str(given)


def _line_id(fields: Fields, name: str) -> int | None:
    given = fields.get(name)
    return given if type(given) is int and 0 <= given < 2**63 else None
