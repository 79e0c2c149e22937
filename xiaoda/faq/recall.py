"""Scoring a question cheaply against every stored one, by wording and by meaning."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from xiaoda.faq.matching import Matcher
from xiaoda.faq.question import Question
from xiaoda.text.tfidf import Cosines, character_grams

# Rasa's TensorFlow brings JAX, which bm25s would start for a sort that we never ask of it.
sys.modules.setdefault("jax.lax", None)  # type: ignore[arg-type]
import bm25s  # noqa: E402

if sys.modules["jax.lax"] is None:
    del sys.modules["jax.lax"]


@dataclass(frozen=True)
class Likeness:
    """One value for each stored question. All but `bm25` are cosines."""

    bm25: np.ndarray
    terms: np.ndarray
    grams: np.ndarray
    meaning: np.ndarray

    @property
    def overall(self) -> np.ndarray:
        return (self.grams + self.meaning) / 2


class Recall:
    def __init__(self, questions: Sequence[Question], matcher: Matcher) -> None:
        self._bm25 = bm25s.BM25()
        self._bm25.index([question.keywords for question in questions], show_progress=False)
        self._terms = Cosines([question.terms for question in questions])
        self._grams = Cosines([character_grams(question.standard) for question in questions])
        self._matcher = matcher
        self._meanings = matcher.meanings(questions)

    def likeness(self, question: Question) -> Likeness:
        return Likeness(
            bm25=self._bm25.get_scores_from_ids(self._bm25.get_tokens_ids(question.keywords)),
            terms=self._terms(question.terms),
            grams=self._grams(character_grams(question.standard)),
            meaning=self._meanings @ self._matcher.meanings([question])[0],
        )

    def among(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """`Likeness.overall` between stored questions, (len(first), len(second))."""
        grams = (self._grams.rows[first] @ self._grams.rows[second].T).toarray()
        return (grams + self._meanings[first] @ self._meanings[second].T) / 2


def best(scores: np.ndarray, count: int) -> np.ndarray:
    """The places of the highest scores, in no order."""
    count = min(count, len(scores))
    return np.argpartition(scores, -count)[-count:]
