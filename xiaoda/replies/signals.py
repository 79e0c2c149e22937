"""The several reasons to think that a candidate is the reply to a context."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from xiaoda.encoders.encoder import CharacterTable
from xiaoda.faq.alignment import coverage
from xiaoda.replies.matcher import Matcher
from xiaoda.replies.precedents import Precedents
from xiaoda.replies.wording import Meanings, context_grams
from xiaoda.text.tfidf import Tfidf, character_grams

#: In the order of their columns, each with its weight until dialogues give a better one.
SIGNALS = {
    "lexical match": 2.0,
    "word mover's distance": 2.0,
    "sentence meaning": 1.0,
    "replies to like contexts": 4.0,
    "contexts of like replies": 4.0,
    "matching network": 0.3,
}
_MOVED_TURNS = 3


@dataclass(frozen=True)
class Signals:
    """Before any training there are no precedents and no matcher, and their signals are 0."""

    meanings: Meanings
    characters: CharacterTable
    precedents: Precedents | None = None
    matcher: Matcher | None = None

    def __call__(self, context: Sequence[str], candidates: Sequence[str]) -> np.ndarray:
        """(candidates, signals), for spellings. In each signal, more is better."""
        grams = list(map(character_grams, candidates))
        tfidf = self.precedents.tfidf if self.precedents else Tfidf(grams)
        [meaning] = self.meanings(context[-1:])
        unknown = np.zeros(len(candidates))
        support = self.precedents and self.precedents.support(context, meaning, candidates)
        columns = [
            tfidf.cosines([gram.removeprefix(">") for gram in context_grams(context)], grams),
            self._word_movers("".join(context[-_MOVED_TURNS:]), candidates, tfidf),
            self.meanings(candidates) @ meaning,
            *(support or (unknown, unknown)),
            self.matcher.scores(context, candidates, self.meanings) if self.matcher else unknown,
        ]
        return np.column_stack(columns)

    def _word_movers(self, said: str, candidates: Sequence[str], tfidf: Tfidf) -> np.ndarray:
        """Relaxed, as a similarity, and over characters, whose vectors cost only a look-up."""
        similarities = self.characters.similarities(said, "".join(candidates))
        return np.mean(coverage(similarities, list(map(len, candidates)), tfidf.rarity(said)), 0)
