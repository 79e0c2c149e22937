"""Translating between Rasa's messages and the engines' utterances."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from rasa.nlu.constants import TOKENS_NAMES
from rasa.shared.nlu.constants import (
    ENTITIES,
    FEATURE_TYPE_SENTENCE,
    FEATURE_TYPE_SEQUENCE,
    INTENT,
    INTENT_RANKING_KEY,
    TEXT,
)
from rasa.shared.nlu.training_data.features import Features
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from xiaoda.nlu.utterance import Span, Utterance
from xiaoda.text.normalize import Normalized
from xiaoda.text.segment import Word

NORMALIZED = "normalized_text"
#: The attribute under which the encoder leaves one vector for each normalised character.
CHARACTERS = "text_characters"
#: Marks a message whose intent is known, which the featurizers and the networks then pass over.
SETTLED = "is_settled"
_RANKING_LENGTH = 10


def with_text(messages: Iterable[Message]) -> Iterator[Message]:
    return (message for message in messages if message.get(TEXT))


def unsettled(messages: Iterable[Message]) -> Iterator[Message]:
    return (message for message in messages if not message.get(SETTLED))


def normalized(message: Message) -> Normalized:
    return message.get(NORMALIZED) or Normalized.unchanged(message.get(TEXT) or "")


def words(message: Message) -> list[Word]:
    """The tokens of whichever tokenizer ran, placed in the normalised text."""
    text = normalized(message)
    found = []
    for token in message.get(TOKENS_NAMES[TEXT], []):
        start, end = text.from_original(token.start, token.end)
        if text.text[start:end].strip():
            tag, is_stop = token.get("pos", "x"), token.get("is_stop", False)
            found.append(Word(text.text[start:end], start, end, tag, is_stop))
    return found


def utterance(message: Message) -> Utterance | None:
    """None for a message of nothing but spaces or emoji."""
    text, its_words = normalized(message).text, words(message)
    if not its_words:
        return None
    dense = [features for features in message.features if features.is_dense()]
    characters = (features.features for features in dense if features.attribute == CHARACTERS)
    intent = message.get(INTENT) or ""
    return Utterance(
        text,
        its_words,
        character_vectors=next(characters, np.zeros((len(text), 1), np.float32)),
        sentence_vectors=[
            features.features[0]
            for features in dense
            if features.attribute == TEXT and features.type == FEATURE_TYPE_SENTENCE
        ],
        intent=intent if isinstance(intent, str) else intent["name"] or "",
    )


def examples(training_data: TrainingData) -> Iterator[tuple[Message, Utterance]]:
    for message in training_data.nlu_examples:
        if (example := utterance(message)) and example.intent:
            yield message, example


def add_word_vectors(message: Message, vectors: list[np.ndarray], origin: str) -> None:
    """One vector a token, and their mean, as Rasa's own classifiers expect them."""
    if vectors:
        sequence = np.stack(vectors)
        sentence = sequence.mean(axis=0, keepdims=True)
        message.add_features(Features(sequence, FEATURE_TYPE_SEQUENCE, TEXT, origin))
        message.add_features(Features(sentence, FEATURE_TYPE_SENTENCE, TEXT, origin))


def set_intents(message: Message, ranking: list[tuple[str, float]]) -> None:
    listed = [{"name": name, "confidence": value} for name, value in ranking[:_RANKING_LENGTH]]
    best = listed[0] if listed else {"name": None, "confidence": 0.0}
    message.set(INTENT, dict(best), add_to_output=True)
    message.set(INTENT_RANKING_KEY, listed, add_to_output=True)


def add_entity(message: Message, span: Span, extractor: str, **fields: Any) -> None:
    """Of two extractors that find one entity in one place, the first has it."""
    start, end = normalized(message).to_original(span.start, span.end)
    entities = message.get(ENTITIES, [])
    entity = {"entity": span.entity, "start": start, "end": end, "extractor": extractor}
    entity |= {"value": message.get(TEXT)[start:end], **fields}
    if not any(
        other["entity"] == entity["entity"] and other["start"] < end and start < other["end"]
        for other in entities
    ):
        message.set(ENTITIES, [*entities, entity], add_to_output=True)
