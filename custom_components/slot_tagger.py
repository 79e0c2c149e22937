import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from rasa.engine.storage.resource import Resource
from rasa.nlu.extractors.extractor import EntityExtractorMixin
from rasa.shared.nlu.constants import ENTITIES
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from xiaoda.nlu.tagger import Tagger
from xiaoda.nlu.utterance import Span
from xiaoda.text.decode import read_text
from xiaoda.text.normalize import normalize

from .component import Component, Kind, register
from .messages import add_entity, examples, normalized, unsettled, utterance

#: An entity with a role or a group is a label of its own to the tagger.
_LABEL_FIELDS = ("entity", "role", "group")


@register(Kind.ENTITY_EXTRACTOR, is_trainable=True)
class SlotTagger(Component, EntityExtractorMixin):
    """Tags characters by a BiLSTM-CRF that is told the intent and the lookup tables."""

    learned: Tagger | None

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"ignore": []}

    def train(self, training_data: TrainingData) -> Resource:
        labelled = [
            replace(example, spans=_spans(message, self._config["ignore"]))
            for message, example in examples(training_data)
        ]
        labels = {span.entity for example in labelled for span in example.spans}
        tables = _lookup_tables(training_data)
        lookups = {label: tables.get(json.loads(label)["entity"], []) for label in labels}
        return self.save(Tagger(labelled, lookups) if labels else None)

    def process(self, messages: list[Message]) -> list[Message]:
        for message in unsettled(messages):
            if self.learned and (heard := utterance(message)):
                known = _spans(message, [])
                for span in self.learned.spans(heard):
                    # A digit of a phone number is no city, whatever stands before it.
                    if not any(each.start <= span.start and span.end <= each.end for each in known):
                        add_entity(message, span, self.name, **json.loads(span.entity))
        return messages


def _spans(message: Message, ignored: list[str]) -> tuple[Span, ...]:
    spans = (
        Span(
            json.dumps({field: entity[field] for field in _LABEL_FIELDS if field in entity}),
            *normalized(message).from_original(entity["start"], entity["end"]),
        )
        for entity in message.get(ENTITIES, [])
        if entity["entity"] not in ignored
    )
    return tuple(span for span in spans if span.start < span.end)


def _lookup_tables(training_data: TrainingData) -> dict[str, list[str]]:
    tables: dict[str, list[str]] = {}
    for table in training_data.lookup_tables:
        listed = table["elements"]
        values = listed if isinstance(listed, list) else read_text(Path(listed)).splitlines()
        tables.setdefault(table["name"], []).extend(normalize(value).text for value in values)
    return tables
