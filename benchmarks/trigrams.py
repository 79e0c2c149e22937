"""A character trigram model with interpolated Kneser-Ney smoothing, for a generator to beat."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

_DISCOUNT = 0.75
_ALPHABET = 8000


class Trigrams:
    def __init__(self, texts: Iterable[str]) -> None:
        self._followers: dict[str, Counter[str]] = defaultdict(Counter)
        for gram in (gram for text in texts for gram in _trigrams(text)):
            # A shorter gram counts the different longer ones that it ends.
            for start in range(3):
                followers = self._followers[gram[start:2]]
                followers[gram[2]] += 1
                if followers[gram[2]] > 1:
                    break
        self._totals = {history: each.total() for history, each in self._followers.items()}

    def perplexity(self, texts: Sequence[str]) -> float:
        logs = [math.log(self._probability(gram)) for text in texts for gram in _trigrams(text)]
        return math.exp(-sum(logs) / len(logs))

    def _probability(self, gram: str) -> float:
        probability = 1 / _ALPHABET
        for history in ("", gram[1], gram[:2]):
            if followers := self._followers.get(history):
                seen = max(followers[gram[2]] - _DISCOUNT, 0)
                spared = _DISCOUNT * len(followers)
                probability = (seen + spared * probability) / self._totals[history]
        return probability


def _trigrams(text: str) -> Iterator[str]:
    padded = f"\2\2{text}\3"
    return (padded[start : start + 3] for start in range(len(text) + 1))
