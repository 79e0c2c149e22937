from typing import Any

from rasa.engine.storage.resource import Resource
from rasa.nlu.classifiers.classifier import IntentClassifier
from rasa.shared.exceptions import InvalidConfigException
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from xiaoda.nlu.intent import IntentModel
from xiaoda.nlu.intent_members import MEMBERS

from .component import Component, Kind, register
from .messages import examples, set_intents, unsettled, utterance


@register(Kind.INTENT_CLASSIFIER, is_trainable=True)
class FusedIntentClassifier(Component, IntentClassifier):
    """Fuses a linear model and a CNN, over the tokens and all dense features before it."""

    learned: IntentModel | None

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"members": list(MEMBERS)}

    def train(self, training_data: TrainingData) -> Resource:
        members = self._config["members"]
        if not members or not set(members) <= MEMBERS.keys():
            raise InvalidConfigException(f"`members` must list some of: {', '.join(MEMBERS)}.")
        labelled = [example for _, example in examples(training_data)]
        return self.save(IntentModel(labelled, members) if labelled else None)

    def process(self, messages: list[Message]) -> list[Message]:
        for message in unsettled(messages):
            heard = utterance(message)
            set_intents(message, self.learned.rank(heard) if self.learned and heard else [])
        return messages
