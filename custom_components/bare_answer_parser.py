from pathlib import Path

from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.constants import ENTITIES
from rasa.shared.nlu.training_data.message import Message

from xiaoda.tasks.bare_answers import BareAnswers

from .component import Component, Kind, register
from .messages import SETTLED, normalized, set_intents


@register(Kind.INTENT_CLASSIFIER, is_trainable=False)
class BareAnswerParser(Component):
    """While a form is active, settles a yes, a number, a time or a city without the networks."""

    def open(self, folder: Path | None) -> None:
        self._answers = BareAnswers()

    def process(
        self, messages: list[Message], tracker: DialogueStateTracker | None = None
    ) -> list[Message]:
        for message in messages if tracker and tracker.active_loop_name else []:
            text = normalized(message)
            spans = (text.from_original(e["start"], e["end"]) for e in message.get(ENTITIES, []))
            if intent := self._answers.intent(text.text, spans):
                set_intents(message, [(intent, 1.0)])
                message.set(SETTLED, True)
        return messages
