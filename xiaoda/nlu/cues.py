"""The discrete things known about each character, as input to a network."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from xiaoda.nlu.utterance import Utterance

#: For each character of a text, the names of its cues.
Cues = list[list[str]]

#: A network sees this many cues of a character; only overlapping list entries exceed it.
CUES_A_CHARACTER = 14
_MIN_COUNT = 2


def place_in(start: int, end: int) -> str:
    """One letter for each character of a span: Single, or Begin, Middle and End."""
    return "S" if end - start == 1 else f"B{'M' * (end - start - 2)}E"


def word_cues(utterance: Utterance) -> Cues:
    """The character, its place in its word, and the word's part of speech."""
    cues = [[f"character {character}"] for character in utterance.text]
    for word in utterance.words:
        tag = word.part_of_speech
        for offset, place in enumerate(place_in(word.start, word.end), word.start):
            cues[offset] += [f"place {place}", f"tag {tag}", f"place {place} in {tag}"]
    return cues


class CueVocabulary:
    """Numbers the cues that training has seen more than once; 0 stands for none."""

    def __init__(self, texts: Iterable[Cues]) -> None:
        counts = Counter(cue for text in texts for character in text for cue in character)
        kept = [cue for cue, count in counts.items() if count >= _MIN_COUNT]
        self._numbers = {cue: number for number, cue in enumerate(kept, 1)}

    def __len__(self) -> int:
        return len(self._numbers) + 1

    def encode(self, text: Cues) -> np.ndarray:
        numbers = np.zeros((len(text), CUES_A_CHARACTER), np.int64)
        for row, cues in zip(numbers, text, strict=True):
            known = [self._numbers[cue] for cue in dict.fromkeys(cues) if cue in self._numbers]
            row[: len(known)] = known[:CUES_A_CHARACTER]
        return numbers
