"""Carrying the outbox's messages to a channel that can send unasked."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable

from sqlalchemy import bindparam, select

from xiaoda.gateway.private_log import log_failure
from xiaoda.store import messages, schema
from xiaoda.store.database import Database
from xiaoda.store.messages import Outgoing
from xiaoda.store.schema import outbox

logger = logging.getLogger(__name__)

#: Agents' replies are written by another process, and wait at most this long to be seen.
_POLL_SECONDS = 0.05
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 1, 60
_POSTED_SINCE = select(outbox).where(outbox.c.message > bindparam("seen"))

#: Sends the message of this id to the conversation's customer, or raises.
Send = Callable[[str, int, Outgoing], Awaitable[None]]


class NotNowError(Exception):
    """The message stays in the outbox for so many seconds, or else until `Courier.wake`."""

    def __init__(self, seconds: float | None = None) -> None:
        self.seconds = seconds


class UndeliverableError(Exception):
    """The message can never arrive. The agent is shown this error's words, so they are Chinese."""


class Courier:
    """Each conversation's messages go in order, and leave the outbox only once they are sent.

    So a crash between the two repeats a message, and never loses one.
    """

    def __init__(self, database: Database, channel: str, send: Send) -> None:
        self._database, self._prefix, self._send = database, f"{channel}:", send
        self._rounds: dict[str, asyncio.Task[None]] = {}
        self._woken: set[str] = set()

    async def run(self) -> None:
        """Until it is cancelled."""
        seen = 0
        try:
            while True:
                try:
                    seen = self._wake_for_news(seen)
                except Exception:
                    logger.exception("The outbox could not be read; trying again.")
                    await asyncio.sleep(_FIRST_PAUSE_SECONDS)
                await asyncio.sleep(_POLL_SECONDS)
        finally:
            for task in self._rounds.values():
                task.cancel()

    def wake(self, conversation: str) -> None:
        """Try now, as when its customer has come back."""
        self._woken.add(conversation)
        if conversation not in self._rounds:
            self._rounds[conversation] = asyncio.create_task(self._serve(conversation))

    def waiting(self, conversation: str) -> dict[int, Outgoing]:
        with self._database.reading() as connection:
            return messages.waiting(connection, conversation)

    def delivered(self, sent: Iterable[int]) -> None:
        """For a channel that has sent some by itself, as in the response to a request."""
        with self._database.writing() as connection:
            connection.execute(outbox.delete().where(outbox.c.message.in_(list(sent))))

    def mark_undelivered(self, message: int, reply: Outgoing, why: str) -> None:
        """Tell the agent, in Chinese, why it or a part of it will never arrive."""
        extras = {key: value for key, value in reply.items() if key != "text"}
        marking = schema.messages.update().filter_by(id=message)
        with self._database.writing() as connection:
            connection.execute(marking.values(extras=extras | {"undelivered": why}))

    def _wake_for_news(self, seen: int) -> int:
        with self._database.reading() as connection:
            posted = connection.execute(_POSTED_SINCE, {"seen": seen}).all()
        for conversation in {row.conversation for row in posted}:
            if conversation.startswith(self._prefix):
                self.wake(conversation)
        return max((row.message for row in posted), default=seen)

    async def _serve(self, conversation: str) -> None:
        pause = _FIRST_PAUSE_SECONDS
        try:
            while conversation in self._woken:
                self._woken.remove(conversation)
                try:
                    while waiting := self.waiting(conversation):
                        await self._deliver(conversation, *next(iter(waiting.items())))
                except NotNowError as delay:
                    await self._try_again(conversation, delay.seconds)
                except Exception:
                    log_failure(logger, f"A delivery to {conversation!r}", "")
                    await self._try_again(conversation, pause)
                    pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
        finally:
            del self._rounds[conversation]

    async def _try_again(self, conversation: str, seconds: float | None) -> None:
        if seconds is not None:
            await asyncio.sleep(seconds)
            self._woken.add(conversation)

    async def _deliver(self, conversation: str, message: int, reply: Outgoing) -> None:
        try:
            await self._send(conversation, message, reply)
        except UndeliverableError as error:
            self.mark_undelivered(message, reply, str(error))
        self.delivered([message])
