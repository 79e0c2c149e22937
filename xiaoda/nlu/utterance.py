"""What the NLU models know of a message."""

from dataclasses import dataclass

import numpy as np

from xiaoda.text.segment import Word


@dataclass(frozen=True)
class Span:
    entity: str
    start: int
    end: int


@dataclass(frozen=True)
class Utterance:
    """All offsets are in the normalised text, which is never empty."""

    text: str
    words: list[Word]
    #: From the pretrained encoder: (characters, width). The width is 0 if there is no encoder.
    character_vectors: np.ndarray
    #: One vector from each featurizer, such as fastText.
    sentence_vectors: list[np.ndarray]
    intent: str = ""
    spans: tuple[Span, ...] = ()
