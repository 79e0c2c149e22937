from rasa_sdk import Tracker
from rasa_sdk.events import ActiveLoop, EventType

from xiaoda.assistant import current_assistant
from xiaoda.dialogue.turn import Heard, Memory, Reply
from xiaoda.tasks.alarm_form import AlarmDraft, AlarmForm
from xiaoda.tasks.alarms import Alarms

from .turn_action import TurnAction, changed_slots, read_slots


class AlarmFormAction(TurnAction):
    """Takes the place of Rasa's own form action, by having the form's name."""

    def __init__(self) -> None:
        super().__init__()
        assistant = current_assistant()
        self._form = AlarmForm(Alarms(assistant.database), self.responder, assistant.clock)

    def name(self) -> str:
        return "alarm_form"

    def take_turn(
        self, heard: Heard, memory: Memory, tracker: Tracker
    ) -> tuple[list[Reply], list[EventType]]:
        was_active = tracker.active_loop_name == self.name()
        if was_active:
            step = self._form.go_on(heard, memory, read_slots(AlarmDraft, tracker))
        else:
            step = self._form.start(heard, memory)
        events = changed_slots(step.draft or AlarmDraft(), tracker)
        if was_active != bool(step.draft):
            events.append(ActiveLoop(self.name() if step.draft else None))
        return step.replies, events
