"""Comparing a question closely with the few stored ones that were recalled for it."""

from collections.abc import Sequence

import numpy as np
from more_itertools import chunked

from xiaoda.encoders.encoder import CharacterTable, unit
from xiaoda.faq.alignment import coverage
from xiaoda.faq.question import Question
from xiaoda.text.tfidf import Tfidf

#: The share of each signal in the match of two questions; docs/faq.md explains each.
_WEIGHTS = {
    "meaning": 0.2,
    "terms": 0.05,
    "tokens_asked": 0.25,
    "characters_asked": 0.2,
    "characters_stored": 0.05,
    "standard_asked": 0.05,
    "standard_stored": 0.15,
    "length_gap": -0.1,
    "crowding": -0.25,
}
CONFLICT_PENALTY = 0.05
CHANCE_MATCH = 0.36


class Matcher:
    """Knows what is common in a FAQ and what is rare, from its questions or a sample of them."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self._characters = Tfidf([question.characters for question in questions])
        self._terms = Tfidf([question.terms for question in questions])
        self._tokens = Tfidf([question.tokens.ids for question in questions])
        # What all of a FAQ's questions share says nothing about which one is meant. The extra
        # count keeps the centre of a tiny FAQ from falling on its only question.
        total = sum(question.tokens.vectors.mean(axis=0) for question in questions)
        self._centre = total / (len(questions) + 20)

    def meanings(self, questions: Sequence[Question]) -> np.ndarray:
        return np.vstack(
            [self._meanings(some, self._directions(some)) for some in chunked(questions, 50)]
        )

    def matches(
        self,
        asked: Question,
        stored: Sequence[Question],
        crowding: np.ndarray,
        table: CharacterTable,
    ) -> np.ndarray:
        ours, theirs = self._directions([asked]), self._directions(stored)
        lengths = np.array([len(question.characters) for question in stored])
        signals = {
            "meaning": self._meanings(stored, theirs) @ self._meanings([asked], ours)[0],
            "terms": self._terms.cosines(asked.terms, [question.terms for question in stored]),
            "length_gap": np.abs(np.log(lengths / len(asked.characters))),
            "crowding": crowding,
        }
        for spelling in ("characters", "standard"):
            text, *texts = (getattr(question, spelling) for question in (asked, *stored))
            signals[f"{spelling}_asked"], signals[f"{spelling}_stored"] = coverage(
                table.similarities(text, "".join(texts)),
                list(map(len, texts)),
                self._characters.rarity(text),
            )
        signals["tokens_asked"], _ = coverage(
            ours @ theirs.T, [len(question.tokens.ids) for question in stored], np.ones(len(ours))
        )
        return np.dot(list(_WEIGHTS.values()), [signals[name] for name in _WEIGHTS])

    def _directions(self, questions: Sequence[Question]) -> np.ndarray:
        """The questions' tokens, end to end."""
        return unit(np.vstack([question.tokens.vectors for question in questions]) - self._centre)

    def _meanings(self, questions: Sequence[Question], directions: np.ndarray) -> np.ndarray:
        """Sentence vectors: the tokens' mean, with more weight on the rare ones."""
        ids = [question.tokens.ids for question in questions]
        owners = np.repeat(np.arange(len(ids)), list(map(len, ids)))
        weights = self._tokens.rarity(token for tokens in ids for token in tokens)
        return unit(((owners == np.arange(len(ids))[:, None]) * weights) @ directions)
