"""A classifier over the entries, learned from their similar questions.

It is kernel ridge regression, which trains in one linear solve and gives leave-one-out
predictions for free (Rifkin and Lippert, 2007); the confidence is calibrated on those.
"""

import numpy as np

from xiaoda.faq.recall import Recall

#: The solve grows with the cube of this: about two seconds here.
_MAX_QUESTIONS = 4000
_MIN_QUESTIONS_AN_ENTRY = 2
_RIDGE = 2.0


class EntryClassifier:
    def __init__(self, recall: Recall, owners: np.ndarray, trained_on: np.ndarray) -> None:
        self._trained_on = trained_on
        self._owners = owners
        kernel = recall.among(trained_on, trained_on)
        inverse = np.linalg.inv(kernel + _RIDGE * np.eye(len(kernel), dtype=np.float32))
        starts = np.flatnonzero(np.diff(owners[trained_on], prepend=-1))
        self._weights = np.add.reduceat(inverse, starts, axis=1)  # (questions, entries)
        self._leverage = inverse.diagonal().copy()

    @classmethod
    def learn(cls, recall: Recall, owners: np.ndarray) -> "EntryClassifier | None":
        """None if the entries have too few questions to learn from, or are too many."""
        entries = owners[-1] + 1
        if min(len(owners), _MAX_QUESTIONS) < _MIN_QUESTIONS_AN_ENTRY * entries:
            return None
        place_in_entry = np.arange(len(owners)) - np.searchsorted(owners, owners)
        chosen = np.argsort(place_in_entry, kind="stable")[:_MAX_QUESTIONS]
        return cls(recall, owners, np.sort(chosen))

    def scores(self, likeness: np.ndarray, without: int | None = None) -> np.ndarray:
        """One score an entry. `without` says that the question is that stored one, left out."""
        if without is None or without not in self._trained_on:
            return likeness[self._trained_on] @ self._weights
        row = np.searchsorted(self._trained_on, without)
        scores = -self._weights[row] / self._leverage[row]
        scores[self._owners[without]] += 1
        return scores
