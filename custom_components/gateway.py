"""Joining the gateway to Rasa, for every channel to share."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from rasa.core.channels.channel import OutputChannel, UserMessage
from sanic import Sanic

from xiaoda.assistant import current_assistant
from xiaoda.gateway.gateway import Gateway, Incoming
from xiaoda.store.messages import Outgoing
from xiaoda.tasks.alarms.shelf import AlarmShelf

from .tuning import tune_for_serving

logger = logging.getLogger(__name__)

Handler = Callable[[UserMessage], Awaitable[Any]]

_ALARM_POLL_SECONDS = 0.5
_INTERNAL = {"model_id", "assistant_id", "utter_action", "template"}


class _Collector(OutputChannel):
    """Rasa's own collector drops extras such as `trace`, and splits text at blank lines."""

    def __init__(self) -> None:
        self.replies: list[Outgoing] = []

    async def send_response(self, recipient_id: str, message: dict[str, Any]) -> None:
        reply = {key: value for key, value in message.items() if value and key not in _INTERNAL}
        # A response from the domain, or from an operator's action, may give no reason of its own.
        self.replies.append({"trace": {"source": "rule"}} | reply)


def gateway_of(app: Sanic, handle: Handler) -> Gateway:
    """The server's one gateway. The first call, made once the model is loaded, starts it."""

    async def run_turn(incoming: Incoming) -> list[Outgoing]:
        conversation, text = incoming.conversation, incoming.text
        collector, channel = _Collector(), conversation.partition(":")[0]
        metadata = {"has_outbox": True, "customer": incoming.customer}
        await handle(
            UserMessage(text, collector, conversation, input_channel=channel, metadata=metadata)
        )
        return collector.replies

    if not hasattr(app.ctx, "gateway"):
        app.ctx.gateway = Gateway(current_assistant().database, run_turn)
        app.ctx.alarm_task = asyncio.create_task(_ring_alarms())
        tune_for_serving()
    return app.ctx.gateway


async def _ring_alarms() -> None:
    assistant = current_assistant()
    alarms = AlarmShelf(assistant.database, assistant.settings.time_zone)
    while True:
        try:
            alarms.ring_due(assistant.clock.local())
        except Exception:
            logger.exception("Alarms could not be rung; trying again.")
        await asyncio.sleep(_ALARM_POLL_SECONDS)
