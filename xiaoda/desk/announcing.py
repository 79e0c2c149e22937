"""Telling staff of new handoffs, at `handoff_url`."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Sequence

import aiohttp

from xiaoda.desk.handoff import Handoff
from xiaoda.desk.queue import Queue
from xiaoda.desk.recipients import recipient_at
from xiaoda.settings import Settings

logger = logging.getLogger(__name__)

STALE_SECONDS = 3600
LOOK_SECONDS, FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 1, 5, 300
_TIMEOUT = aiohttp.ClientTimeout(total=10)


class Announcer:
    """A handoff is marked once it has been announced, so a crash between the two repeats it."""

    def __init__(self, queue: Queue, settings: Settings) -> None:
        self._queue, self._url = queue, settings.handoff_url
        self._recipient = recipient_at(self._url, settings.handoff_secret)
        self._failures: Counter[int] = Counter()

    async def run(self) -> None:
        """Until it is cancelled."""
        pause = FIRST_PAUSE_SECONDS
        while True:
            try:
                has_announced = await self._announce_some()
            except ConnectionError as error:
                logger.warning("A handoff was not announced: handoff_url gave %s.", error)
            except Exception:
                logger.exception("Announcing handoffs failed; trying again.")
            else:
                pause = FIRST_PAUSE_SECONDS
                await asyncio.sleep(
                    self._recipient.seconds_between if has_announced else LOOK_SECONDS
                )
                continue
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    async def _announce_some(self) -> bool:
        # One that is always refused must not hold up the others.
        due = sorted(self._due(), key=lambda handoff: self._failures[handoff.id])
        if handoffs := due[: self._recipient.handoffs_at_once]:
            self._failures.update(handoff.id for handoff in handoffs)
            await self._post(handoffs)
            for handoff in handoffs:
                self._settle(handoff)
        return bool(handoffs)

    def _due(self) -> list[Handoff]:
        """With no URL all are settled, so that setting one later announces no backlog."""
        due = []
        for handoff in self._queue.unannounced():
            if self._url and time.time() - handoff.asked_at < STALE_SECONDS:
                due.append(handoff)
                continue
            if self._url:
                logger.warning("Handoff %d is an hour old, and will not be announced.", handoff.id)
            self._settle(handoff)
        return due

    def _settle(self, handoff: Handoff) -> None:
        self._queue.amend(handoff.id, is_announced=True)
        del self._failures[handoff.id]

    async def _post(self, handoffs: Sequence[Handoff]) -> None:
        request = self._recipient.request(handoffs)
        try:
            async with (
                aiohttp.ClientSession(timeout=_TIMEOUT) as session,
                session.post(self._url, allow_redirects=False, **request) as response,
            ):
                answer = await response.read()
        except (aiohttp.ClientError, asyncio.TimeoutError) as error:
            # The error's message may quote the URL, which holds a robot's key.
            raise ConnectionError(f"no answer ({type(error).__name__})") from None
        if not 200 <= response.status < 300:
            raise ConnectionError(f"status {response.status}")
        if refusal := self._recipient.refusal(answer):
            raise ConnectionError(refusal)
