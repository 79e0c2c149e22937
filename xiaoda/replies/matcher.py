"""The matching network as it is served, and the arrays that it reads."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from xiaoda.encoders.network import Network
from xiaoda.replies.dialogue import CONTEXT_TURNS
from xiaoda.replies.wording import ENCODED_TURNS, MAX_CHARACTERS, Meanings
from xiaoda.text.tfidf import character_grams

_MAX_GRAMS = 20_000
#: A gram in fewer different turns than this would only help to learn those turns by heart.
_MIN_TURNS = 4


class Vocabulary:
    def __init__(self, turns: Iterable[str]) -> None:
        counts = Counter(gram for turn in dict.fromkeys(turns) for gram in _distinct_grams(turn))
        common = (gram for gram, count in counts.most_common(_MAX_GRAMS) if count >= _MIN_TURNS)
        self._ids = {gram: number for number, gram in enumerate(common, 1)}

    def __len__(self) -> int:
        return len(self._ids)

    def ids(self, turns: Sequence[str]) -> np.ndarray:
        """(turns, grams), padded with 0."""
        ids = np.zeros((len(turns), 2 * MAX_CHARACTERS), np.int32)
        for row, turn in zip(ids, turns, strict=True):
            known = [self._ids[gram] for gram in _distinct_grams(turn) if gram in self._ids]
            row[: len(known)] = known
        return ids


@dataclass(frozen=True)
class Matcher:
    vocabulary: Vocabulary
    network: Network

    def scores(
        self, context: Sequence[str], candidates: Sequence[str], meanings: Meanings
    ) -> np.ndarray:
        turns = [*padded(context), *candidates]
        read = meanings([*context[-ENCODED_TURNS:], *candidates])
        unread = len(turns) - len(read)
        return self.network(self.vocabulary.ids(turns), np.pad(read, ((unread, 0), (0, 0))))


def padded(context: Sequence[str]) -> list[str]:
    return [*[""] * CONTEXT_TURNS, *context][-CONTEXT_TURNS:]


def _distinct_grams(turn: str) -> Iterable[str]:
    return dict.fromkeys(character_grams(turn))
