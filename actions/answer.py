from rasa_sdk import Tracker
from rasa_sdk.events import EventType

from xiaoda.dialogue.turn import Heard, Memory, Reply

from .turn_action import TurnAction


class AnswerAction(TurnAction):
    """Replies to every message that no form takes."""

    def name(self) -> str:
        return "action_answer"

    def take_turn(
        self, heard: Heard, memory: Memory, tracker: Tracker
    ) -> tuple[list[Reply], list[EventType]]:
        return [self.responder.respond(heard, memory)], []
