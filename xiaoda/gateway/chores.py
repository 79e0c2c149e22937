"""What the server does unasked: it rings alarms, and looks after the queue."""

import asyncio
import logging
from collections.abc import Callable

from xiaoda.assistant import Assistant
from xiaoda.desk.announcing import Announcer
from xiaoda.gateway.gateway import Gateway
from xiaoda.tasks.alarms.shelf import AlarmShelf

logger = logging.getLogger(__name__)


async def do_chores(assistant: Assistant, gateway: Gateway) -> None:
    alarms = AlarmShelf(assistant.database, assistant.settings.time_zone)
    await asyncio.gather(
        _every(0.5, "Ringing alarms", lambda: alarms.ring_due(assistant.clock.local())),
        _every(2, "Sweeping the queue", gateway.reception.sweep),
        Announcer(gateway.reception.queue, assistant.settings).run(),
    )


async def _every(seconds: float, title: str, chore: Callable[[], None]) -> None:
    while True:
        try:
            chore()
        except Exception:
            logger.exception("%s failed; trying again.", title)
        await asyncio.sleep(seconds)
