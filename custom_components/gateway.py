"""Joining the gateway to Rasa, for every channel to share."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any

from rasa.core.channels.channel import OutputChannel, UserMessage
from sanic import Blueprint, Sanic

from xiaoda.assistant import current_assistant
from xiaoda.desk.reception import Reception
from xiaoda.gateway.chores import do_chores
from xiaoda.gateway.gateway import Gateway, Incoming
from xiaoda.store.messages import Outgoing

from .action_server import wait_for_actions
from .tuning import tune_for_serving

Handler = Callable[[UserMessage], Awaitable[Any]]

#: Messages that waited out a restart arrive at once, perhaps before the action server is up.
_started = asyncio.Event()
_ACTIONS_START_SECONDS = 20
_INTERNAL = {"model_id", "assistant_id", "utter_action", "template"}


class _Collector(OutputChannel):
    """Rasa's own collector drops extras such as `trace`, and splits text at blank lines."""

    def __init__(self) -> None:
        self.replies: list[Outgoing] = []

    async def send_response(self, recipient_id: str, message: dict[str, Any]) -> None:
        reply = {key: value for key, value in message.items() if value and key not in _INTERNAL}
        # A response from the domain, or from an operator's action, may give no reason of its own.
        self.replies.append({"trace": {"source": "rule"}} | reply)


@cache
def gateway_of(handle: Handler) -> Gateway:
    """The server's one gateway: Rasa gives every channel the same handler."""

    async def run_turn(incoming: Incoming) -> list[Outgoing]:
        await _started.wait()
        conversation, text = incoming.conversation, incoming.text
        collector, channel = _Collector(), conversation.partition(":")[0]
        metadata = {"has_outbox": True, "customer": incoming.customer}
        await handle(
            UserMessage(text, collector, conversation, input_channel=channel, metadata=metadata)
        )
        return collector.replies

    assistant = current_assistant()
    reception = Reception(assistant.database, assistant.settings, assistant.clock)
    return Gateway(assistant.database, reception, run_turn)


def with_gateway(routes: Blueprint, handle: Handler) -> Blueprint:
    """Whichever channel starts first, once the model is loaded, starts what they all share."""

    @routes.after_server_start
    async def start(app: Sanic, _loop: object) -> None:
        if not hasattr(app.ctx, "chores"):
            tune_for_serving()
            gateway_of(handle).resume()
            app.ctx.chores = asyncio.create_task(_serve(app, gateway_of(handle)))

    return routes


async def _serve(app: Sanic, gateway: Gateway) -> None:
    await wait_for_actions(app.ctx.agent, _ACTIONS_START_SECONDS)
    _started.set()
    await do_chores(current_assistant(), gateway)
