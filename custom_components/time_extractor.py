from pathlib import Path
from typing import Any

from rasa.engine.storage.resource import Resource
from rasa.nlu.extractors.extractor import EntityExtractorMixin
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from xiaoda.clock import Clock
from xiaoda.home import Home
from xiaoda.nlu.utterance import Span
from xiaoda.settings import Settings
from xiaoda.time.grammar import find_times

from .component import Component, Kind, register
from .messages import add_entity, normalized


@register(Kind.ENTITY_EXTRACTOR, is_trainable=True)
class TimeExtractor(Component, EntityExtractorMixin):
    """Finds times by the grammar, if the training data marks its entity at least once."""

    learned: bool

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"entity": "when"}

    def train(self, training_data: TrainingData) -> Resource:
        return self.save(self._config["entity"] in training_data.entities)

    def open(self, folder: Path | None) -> None:
        self._clock = Clock(Settings.read(Home().settings_file).time_zone)

    def process(self, messages: list[Message]) -> list[Message]:
        now = self._clock.local()
        for message in messages if self.learned else []:
            for found in find_times(normalized(message).text, now):
                if found.when:
                    times = found.when.resolve(now).as_json()
                    span = Span(self._config["entity"], found.start, found.end)
                    add_entity(
                        message, span, self.name, value=times["start"], additional_info=times
                    )
        return messages
