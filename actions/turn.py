"""The action that makes a whole turn, so that a turn costs one call to this server."""

import asyncio
import gc
import logging
import sys
from abc import ABC, abstractmethod
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from functools import cache
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import ActiveLoop, EventType, FollowupAction, SlotSet
from rasa_sdk.executor import CollectingDispatcher
from threadpoolctl import threadpool_limits

from xiaoda.assistant import current_assistant
from xiaoda.dialogue import wording
from xiaoda.dialogue.turn import Entity, Heard, Memory, Reply
from xiaoda.errors import XiaodaError
from xiaoda.gateway.private_log import log_failure
from xiaoda.home import Home
from xiaoda.tasks.declaration import form_name, read_declarations
from xiaoda.tasks.service import Service

logger = logging.getLogger(__name__)

_SLOT = "memory"
#: A slow back end holds up one of these, and not the other customers.
_WAITING_ROOM = ThreadPoolExecutor(64, "turn")


class TurnAction(Action, ABC):
    def __init__(self) -> None:
        self._service = _service()

    @abstractmethod
    def name(self) -> str: ...

    async def run(
        self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any
    ) -> list[EventType]:
        heard = _heard(tracker)
        try:
            memory = Memory(**deepcopy(tracker.slots.get(_SLOT) or {}))
            replies = await self._take_turn(heard, memory)
            events = _changes(memory, tracker)
        except Exception:
            log_failure(logger, f"{self.name()} for {heard.conversation!r}", heard.text)
            replies, events = [Reply(wording.APOLOGY, "error")], []
        for reply in replies:
            dispatcher.utter_message(**reply.as_message())
        # Saying what comes next spares Rasa a run of its policies.
        return [*events, FollowupAction("action_listen")]

    async def _take_turn(self, heard: Heard, memory: Memory) -> list[Reply]:
        if not self._service.may_wait:
            return self._service.take_turn(heard, memory)
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(_WAITING_ROOM, self._service.take_turn, heard, memory)


def _heard(tracker: Tracker) -> Heard:
    message = tracker.latest_message
    intent, metadata = message.get("intent") or {}, message.get("metadata") or {}
    return Heard(
        conversation=tracker.sender_id,
        text=message.get("text") or "",
        intent=intent.get("name"),
        confidence=intent.get("confidence") or 0,
        entities=tuple(
            Entity(each["entity"], each["value"], each.get("start", 0), each.get("end", 0))
            for each in message.get("entities", [])
        ),
        fixed_answer=message.get("fixed_answer"),
        rule_hands_off=message.get("hands_off") is True,
        has_outbox=metadata.get("has_outbox") is True,
        customer=metadata.get("customer"),
    )


def _changes(memory: Memory, tracker: Tracker) -> list[EventType]:
    kept = {name: value for name, value in vars(memory).items() if value} or None
    events = [SlotSet(_SLOT, kept)] * (kept != tracker.slots.get(_SLOT))
    form = form_name(memory.tasks[-1]["task"]) if memory.tasks else None
    return events + [ActiveLoop(form)] * (form != tracker.active_loop_name)


@cache
def _service() -> Service:
    """Made as the server starts, so that it is healthy only once it can answer at full speed."""
    try:
        service = Service(current_assistant())
        service.follow()
    except XiaodaError as error:
        sys.exit(str(error))
    # One question's matrices are too small to gain from threads, which would spin beside Rasa.
    threadpool_limits(1)
    gc.freeze()
    return service


def _turn_actions() -> list[type]:
    """An action with a form's name takes the place of Rasa's own form action."""
    try:
        forms = [form_name(each.name) for each in read_declarations(Home().tasks)]
    except XiaodaError as error:
        sys.exit(str(error))
    return [
        type(name, (TurnAction,), {"name": lambda _, name=name: name, "__module__": __name__})
        for name in ["action_answer", *forms]
    ]


#: rasa-sdk registers every subclass of Action that it finds alive.
TURN_ACTIONS = _turn_actions()
