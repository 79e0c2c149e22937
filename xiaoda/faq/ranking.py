"""Ranking the entries for a question: recall some cheaply, then compare those closely."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from xiaoda.encoders.encoder import CharacterTable
from xiaoda.faq.alignment import coverage
from xiaoda.faq.contrasts import conflict
from xiaoda.faq.learned import EntryClassifier
from xiaoda.faq.question import Question
from xiaoda.faq.recall import Likeness, Recall, best
from xiaoda.text.tfidf import Tfidf

_RECALLED = 12
_NEIGHBOURS = 5
#: Real sheets repeat questions, and a question is not crowded by its own copy.
_DUPLICATE = 0.95

#: The share of each signal in the match of two questions; docs/faq.md explains each.
_MATCH_WEIGHTS = {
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
_CONFLICT_PENALTY = 0.05
CHANCE_MATCH = 0.36


@dataclass(frozen=True)
class Ranked:
    """The recalled entries, best first."""

    entries: np.ndarray
    scores: np.ndarray
    #: For each entry, the place of its question that matched best.
    matches: np.ndarray
    conflicts: np.ndarray

    def only(self, chosen: np.ndarray) -> "Ranked":
        return Ranked(*(column[chosen] for column in vars(self).values()))


class Ranker:
    def __init__(self, entries: Sequence[Sequence[Question]]) -> None:
        self.questions = [question for entry in entries for question in entry]
        self._sizes = np.array([len(entry) for entry in entries])
        self._starts = np.cumsum(self._sizes) - self._sizes
        #: For each stored question, the number of its entry.
        self.owners = np.repeat(np.arange(len(entries)), self._sizes)
        self._marks = [frozenset().union(*(each.marks for each in entry)) for entry in entries]
        self._characters = Tfidf([question.characters for question in self.questions])
        self._recall = Recall(self.questions)
        self._classifier = EntryClassifier.learn(self._recall, self.owners)
        self._crowding = self._measure_crowding()
        # The more questions the entries have, the less any single one of them should decide.
        spare = min(self._sizes.mean() - 1, 12) if self._classifier else 0
        self._entry_share = spare / (spare + 2.5)
        #: What an entry can score by a chance word or two; leading only that is no lead.
        self.chance_score = CHANCE_MATCH * (1 - self._entry_share)

    def rank(self, asked: Question, table: CharacterTable, without: int | None = None) -> Ranked:
        """`without` leaves one stored question out, so that it can play a customer's."""
        likeness = self._recall.likeness(asked)
        overall = likeness.overall
        recalled = {*best(likeness.bm25, _RECALLED), *best(overall, _RECALLED)}
        of_entries = np.zeros(len(self._sizes))
        if self._classifier:
            of_entries = self._classifier.scores(overall, without)
            of_entries += self._mean_by_entry((overall + likeness.terms) / 2, without)
            recalled |= {self._closest_of(entry, overall) for entry in best(of_entries, _RECALLED)}
        places = np.array(sorted(recalled - {without}), int)
        if not len(places):
            return Ranked(places, places, places, places)

        signals = self._signals(asked, places, likeness, table)
        matches = np.dot(list(_MATCH_WEIGHTS.values()), [signals[name] for name in _MATCH_WEIGHTS])
        conflicts = np.array([self._conflicts(asked, place) for place in places])
        owners = self.owners[places]
        scores = (1 - self._entry_share) * (matches - _CONFLICT_PENALTY * conflicts)
        scores += self._entry_share * of_entries[owners]

        order = np.argsort(-scores, kind="stable")
        first_of_each_entry = np.sort(np.unique(owners[order], return_index=True)[1])
        return Ranked(owners, scores, places, conflicts).only(order[first_of_each_entry])

    def _signals(
        self, asked: Question, places: np.ndarray, likeness: Likeness, table: CharacterTable
    ) -> dict[str, np.ndarray]:
        stored = [self.questions[place] for place in places]
        lengths = np.array([len(question.characters) for question in stored])
        signals = {
            "meaning": likeness.meaning[places],
            "terms": likeness.terms[places],
            "length_gap": np.abs(np.log(lengths / len(asked.characters))),
            "crowding": self._crowding[places],
        }
        for spelling in ("characters", "standard"):
            text, *texts = (getattr(question, spelling) for question in (asked, *stored))
            signals[f"{spelling}_asked"], signals[f"{spelling}_stored"] = coverage(
                table.similarities(text, "".join(texts)),
                list(map(len, texts)),
                self._characters.rarity(text),
            )
        vectors = self._recall.directions(np.vstack([each.token_vectors for each in stored]))
        signals["tokens_asked"], _ = coverage(
            self._recall.directions(asked.token_vectors) @ vectors.T,
            [len(question.token_ids) for question in stored],
            np.ones(len(asked.token_ids)),
        )
        return signals

    def _mean_by_entry(self, values: np.ndarray, without: int | None) -> np.ndarray:
        counted = np.arange(len(values)) != without
        totals = np.add.reduceat(values * counted, self._starts)
        return totals / np.add.reduceat(counted, self._starts, dtype=int).clip(1)

    def _closest_of(self, entry: int, likeness: np.ndarray) -> int:
        start = self._starts[entry]
        return start + likeness[start : start + self._sizes[entry]].argmax()

    def _conflicts(self, asked: Question, place: int) -> bool:
        entry = self.owners[place]
        matched = self.questions[place].marks | self.questions[self._starts[entry]].marks
        return conflict(asked.marks, matched, self._marks[entry])

    def _measure_crowding(self) -> np.ndarray:
        """How close each question is to other entries' (the hubness of Conneau et al., 2018)."""
        everything = np.arange(len(self.questions))
        others = everything[:: 1 + len(everything) // 5000]
        crowding = []
        for chunk in np.array_split(everything, 1 + len(everything) // 1000):
            likeness = self._recall.among(chunk, others).clip(0)
            likeness[self.owners[chunk, None] == self.owners[others]] = 0
            likeness[likeness > _DUPLICATE] = 0
            count = min(_NEIGHBOURS, len(others))
            crowding.append(np.partition(likeness, -count)[:, -count:].sum(axis=1) / _NEIGHBOURS)
        return np.concatenate(crowding)
