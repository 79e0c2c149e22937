"""Telling a message that wants service from one that only chats."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.special import expit

from xiaoda.faq.question import Question
from xiaoda.text.lexicon import entry_lines
from xiaoda.text.tfidf import Tfidf, character_grams


def business_examples() -> list[str]:
    text = (Path(__file__).parent / "lists" / "business.txt").read_text(encoding="utf-8")
    return [example for line in entry_lines(text) for example in line.split("|")]


class BusinessDetector:
    """A logistic regression on a message's meaning and its characters."""

    def __init__(self, business: Sequence[Question], chat: Sequence[Question]) -> None:
        from sklearn.linear_model import (
            LogisticRegression,
        )  # Only what builds an index waits for it.

        questions = [*business, *chat]
        grams = [character_grams(question.characters) for question in questions]
        self._tfidf = Tfidf(grams)
        features = sparse.hstack(
            [self._tfidf.matrix(grams), np.array(list(map(_meaning, questions)))]
        )
        model = LogisticRegression(
            C=10, class_weight="balanced", solver="liblinear", random_state=0
        )
        model.fit(features, np.arange(len(questions)) < len(business))
        self._of_grams, self._of_meaning = np.split(model.coef_[0], [len(self._tfidf)])
        self._bias = float(model.intercept_[0])

    def chance(self, asked: Question) -> float:
        columns, weights = self._tfidf.weigh(character_grams(asked.characters))
        by_grams = self._of_grams[columns] @ weights
        return float(expit(by_grams + self._of_meaning @ _meaning(asked) + self._bias))


def _meaning(question: Question) -> np.ndarray:
    mean = question.tokens.vectors.mean(axis=0)
    return mean / np.linalg.norm(mean)
