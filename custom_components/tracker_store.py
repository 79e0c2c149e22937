from collections.abc import Iterable
from typing import Any

from rasa.core.brokers.broker import EventBroker
from rasa.core.tracker_store import TrackerStore
from rasa.shared.core.constants import ACTION_LISTEN_NAME
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted, ActiveLoop, Event, SlotSet, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

from xiaoda.assistant import current_assistant
from xiaoda.store.dialogue_states import DialogueStates


class RecentTurnsTrackerStore(TrackerStore):
    """Keeps the last `turns` turns, after the slots and the form that earlier ones left.

    So a turn costs the same however long the conversation is. The transcript has all of it.
    """

    def __init__(
        self, domain: Domain, event_broker: EventBroker | None = None, turns: int = 1, **_: Any
    ) -> None:
        super().__init__(domain, event_broker)
        self._turns = max(int(turns), 1)
        self._states = DialogueStates(current_assistant().database)

    async def retrieve(self, sender_id: str) -> DialogueStateTracker | None:
        events = self._states.load(sender_id)
        if events is None:
            return None
        return DialogueStateTracker.from_dict(sender_id, events, self.domain.slots)

    async def save(self, tracker: DialogueStateTracker) -> None:
        await self.stream_events(tracker)
        self._states.save(tracker.sender_id, [event.as_dict() for event in self._recent(tracker)])

    async def keys(self) -> Iterable[str]:
        return self._states.conversations()

    async def stream_events(self, tracker: DialogueStateTracker) -> None:
        """Rasa's own method finds the new events by counting, which shortening would upset."""
        if self.event_broker:
            stored = self._states.load(tracker.sender_id) or []
            last = max((event["timestamp"] for event in stored), default=0)
            new = [event for event in tracker.events if event.timestamp > last]
            await self._stream_new_events(self.event_broker, new, tracker.sender_id)

    def _recent(self, tracker: DialogueStateTracker) -> list[Event]:
        events = list(tracker.events)
        starts = [place for place, event in enumerate(events) if isinstance(event, UserUttered)]
        if len(starts) <= self._turns:
            return events
        cut = starts[-self._turns]
        past = DialogueStateTracker.from_events(tracker.sender_id, events[:cut], self.domain.slots)
        then = events[cut].timestamp
        set_again = {event.key for event in events[cut:] if isinstance(event, SlotSet)}
        summary: list[Event] = [
            SlotSet(name, slot.value, timestamp=then)
            for name, slot in past.slots.items()
            if slot.value != slot.initial_value and (slot.has_features() or name not in set_again)
        ]
        if past.active_loop_name:
            summary.append(ActiveLoop(past.active_loop_name, timestamp=then))
        return [*summary, ActionExecuted(ACTION_LISTEN_NAME, timestamp=then), *events[cut:]]
