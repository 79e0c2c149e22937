from rasa.shared.nlu.constants import TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from xiaoda.text.normalize import normalize

from .component import Component, Kind, register
from .messages import NORMALIZED, with_text


@register(Kind.MESSAGE_TOKENIZER, is_trainable=False)
class TextNormalizer(Component):
    """Keeps a normalised text beside the typed one, to which all offsets still refer."""

    def process(self, messages: list[Message]) -> list[Message]:
        for message in with_text(messages):
            message.set(NORMALIZED, normalize(message.get(TEXT)))
        return messages

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        self.process(training_data.training_examples)
        return training_data
