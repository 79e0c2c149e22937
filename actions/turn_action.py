"""What every action does: read the turn from the tracker, speak, and remember."""

import gc
import logging
import sys
from abc import ABC, abstractmethod
from dataclasses import asdict, fields
from functools import cache
from typing import Any, TypeVar

from rasa_sdk import Action, Tracker
from rasa_sdk.events import EventType, FollowupAction, SlotSet
from rasa_sdk.executor import CollectingDispatcher
from threadpoolctl import threadpool_limits

from xiaoda.assistant import current_assistant
from xiaoda.dialogue import wording
from xiaoda.dialogue.responder import Responder
from xiaoda.dialogue.turn import Heard, Memory, Reply
from xiaoda.errors import XiaodaError
from xiaoda.gateway.private_log import log_failure

logger = logging.getLogger(__name__)

Slots = TypeVar("Slots")


class TurnAction(Action, ABC):
    """An action that makes the whole turn, so that a turn costs one call to this server."""

    def __init__(self) -> None:
        self.responder = _responder()

    @abstractmethod
    def take_turn(
        self, heard: Heard, memory: Memory, tracker: Tracker
    ) -> tuple[list[Reply], list[EventType]]: ...

    async def run(
        self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any
    ) -> list[EventType]:
        heard = _heard(tracker)
        try:
            memory = read_slots(Memory, tracker)
            replies, events = self.take_turn(heard, memory, tracker)
            events += changed_slots(memory, tracker)
        except Exception:
            log_failure(logger, f"{self.name()} for {heard.conversation!r}", heard.text)
            replies, events = [Reply(wording.APOLOGY, "error")], []
        for reply in replies:
            dispatcher.utter_message(**reply.as_message())
        # Saying what comes next spares Rasa a run of its policies.
        return [*events, FollowupAction("action_listen")]


def read_slots(kind: type[Slots], tracker: Tracker) -> Slots:
    """A dataclass from the slots that are named as its fields are."""
    names = [field.name for field in fields(kind)]  # type: ignore[arg-type]
    return kind(**{name: tracker.slots[name] for name in names if tracker.slots.get(name)})


def changed_slots(values: Any, tracker: Tracker) -> list[EventType]:
    slots = {name: value or None for name, value in asdict(values).items()}
    return [
        SlotSet(name, value) for name, value in slots.items() if value != tracker.slots.get(name)
    ]


def _heard(tracker: Tracker) -> Heard:
    message = tracker.latest_message
    intent = message.get("intent") or {}
    return Heard(
        conversation=tracker.sender_id,
        text=message.get("text") or "",
        intent=intent.get("name"),
        confidence=intent.get("confidence") or 0,
        entities={entity["entity"]: entity["value"] for entity in message.get("entities", [])},
        fixed_answer=message.get("fixed_answer"),
        has_outbox=bool((message.get("metadata") or {}).get("has_outbox")),
    )


@cache
def _responder() -> Responder:
    """Made as the server starts, so that it is healthy only once it can answer at full speed."""
    try:
        assistant = current_assistant()
        assistant.search.follow()
    except XiaodaError as error:
        sys.exit(str(error))
    # One question's matrices are too small to gain from threads, which would spin beside Rasa.
    threadpool_limits(1)
    gc.freeze()
    return Responder(assistant.search, assistant.settings)
