"""Answering a push within WeChat's five seconds, after which it hangs up and tries again."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import select

from xiaoda.assistant import Assistant
from xiaoda.channels.intake import Intake, Taking
from xiaoda.channels.wechat import wording
from xiaoda.channels.wechat.api import AccountApi
from xiaoda.channels.wechat.choices import chosen
from xiaoda.channels.wechat.pushes import Push
from xiaoda.channels.wechat.recent import Recent
from xiaoda.channels.wechat.sender import Sender
from xiaoda.gateway.gateway import Gateway
from xiaoda.store.messages import transcript
from xiaoda.store.schema import requests
from xiaoda.text.normalize import bare

#: A turn has this long, and packing its replies a little more. The network needs the rest.
TURN_SECONDS, PACKING_SECONDS = 3.5, 0.7
TRIES = 3
_MEMORY_SECONDS = 60
_LINES_LOOKED_BACK = 10
_RINGING_TASKS = {"alarm_set", "alarm_change", "alarm_snooze"}

#: The fields of a passive reply; none for a bare acknowledgement.
Answer = dict[str, Any]


class NotStoredError(Exception):
    """Leave this try unanswered, so that WeChat keeps the message and tries again."""


@dataclass
class _Exchange:
    """What the tries of one push share."""

    tries: int = 0
    taking: Taking | None = None
    answer: Answer | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Receiver:
    def __init__(self, assistant: Assistant, gateway: Gateway, api: AccountApi) -> None:
        self._database, self._reception, self._api = assistant.database, gateway.reception, api
        self.intake = Intake(assistant, gateway)
        self.sender = Sender(api, assistant.database)
        self._exchanges: Recent[_Exchange] = Recent(_MEMORY_SECONDS)

    async def answer(self, push: Push) -> Answer:
        """A further try means that the earlier answer never arrived, so it is given again."""
        deadline = time.monotonic() + TURN_SECONDS
        exchange = self._exchanges.setdefault((push.user, push.id), _Exchange())
        exchange.tries += 1
        with self.sender.answering(push.conversation):
            async with exchange.lock:
                if exchange.answer is None:
                    is_done = _collects(push) or await self._take_in(push, exchange, deadline)
                    exchange.answer = await self._passive_reply(push, is_done, deadline)
                return exchange.answer

    async def _take_in(self, push: Push, exchange: _Exchange, deadline: float) -> bool:
        """Whether its turn has ended in time."""
        if not exchange.taking or (exchange.taking.done() and exchange.taking.exception()):
            content = push.content
            meant = self._meant(push.conversation, content) if isinstance(content, str) else content
            exchange.taking = self.intake.take(push.conversation, push.id, meant)
        if not await _ends_by(deadline, exchange.taking):
            if exchange.tries < TRIES:
                raise NotStoredError
            return False
        accepted = exchange.taking.result()
        return not accepted or await _ends_by(deadline, accepted.turn)

    def _meant(self, conversation: str, text: str) -> str:
        with self._database.reading() as connection:
            lines = transcript(connection, conversation, count=_LINES_LOOKED_BACK)
        return chosen(text, lines, self.sender.unseen(conversation))

    async def _passive_reply(self, push: Push, is_done: bool, deadline: float) -> Answer:
        waiting = self.sender.courier.waiting(push.conversation)
        text, media_id = "", None
        with suppress(asyncio.TimeoutError, ConnectionError):
            seconds = max(0, deadline - time.monotonic()) + PACKING_SECONDS
            text, media_id = await asyncio.wait_for(self.sender.take(push.conversation), seconds)
        header: Answer = {"ToUserName": push.user, "FromUserName": push.account}
        header |= {"CreateTime": int(time.time())}
        if media_id:
            return header | {"MsgType": "image", "Image": {"MediaId": media_id}}
        if _collects(push) and not waiting:
            text = wording.NOTHING_NEW
        elif not self._api.may_send:
            traces = [reply.get("trace", {}) for reply in waiting.values()]
            text = f"{text}\n\n{self._how_to_get_more(push.conversation, is_done, traces)}".strip()
        return header | {"MsgType": "text", "Content": text} if text else {}

    def _how_to_get_more(self, conversation: str, is_done: bool, traces: list[Answer]) -> str:
        """For an account that cannot send unasked, when something is still to come."""
        if not is_done:
            return wording.STILL_WORKING
        if self.sender.courier.waiting(conversation):
            return wording.MORE_WAITING
        has_a_person = self._reception.status(conversation)["state"] != "bot"
        done = {trace.get("task") for trace in traces if trace.get("status") == "done"}
        filed = select(requests.c.task).filter_by(conversation=conversation, state="open")
        with self._database.reading() as connection:
            has_news_to_come = done & {*_RINGING_TASKS, *connection.scalars(filed)}
        return wording.ASK_LATER if has_a_person or has_news_to_come else ""


def _collects(push: Push) -> bool:
    return isinstance(push.content, str) and bare(push.content) == wording.COLLECT


async def _ends_by(deadline: float, task: "asyncio.Task[Any]") -> bool:
    await asyncio.wait([task], timeout=max(0, deadline - time.monotonic()))
    return task.done()
