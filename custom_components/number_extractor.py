from functools import cached_property
from typing import Any

from rasa.nlu.extractors.extractor import EntityExtractorMixin
from rasa.shared.nlu.training_data.message import Message

from xiaoda.nlu.numbers import DEFAULT_ORDER_PATTERN, NumberFinder

from .component import Component, Kind, register
from .messages import add_entity, normalized


@register(Kind.ENTITY_EXTRACTOR, is_trainable=False)
class NumberExtractor(Component, EntityExtractorMixin):
    """Finds the entities `phone` and `order` by their shape."""

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"order_pattern": DEFAULT_ORDER_PATTERN}

    @cached_property
    def _finder(self) -> NumberFinder:
        return NumberFinder(self._config["order_pattern"])

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            for span, value in self._finder.find(normalized(message).text):
                add_entity(message, span, self.name, value=value)
        return messages
