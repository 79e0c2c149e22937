"""Ranking a FAQ that fits in memory: score every question cheaply, then compare a few closely."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from xiaoda.encoders.encoder import CharacterTable
from xiaoda.faq.contrasts import conflict
from xiaoda.faq.entry import Entry
from xiaoda.faq.learned import EntryClassifier
from xiaoda.faq.matching import CHANCE_MATCH, CONFLICT_PENALTY, Matcher
from xiaoda.faq.question import Question
from xiaoda.faq.ranking import RECALLED, Match, Probe, best_of_each_entry
from xiaoda.faq.recall import Recall, best
from xiaoda.text.normalize import bare

_NEIGHBOURS = 5
#: Real sheets repeat questions, and a question is not crowded by its own copy.
_DUPLICATE = 0.95


class MemoryRanker:
    def __init__(self, entries: Sequence[Entry], questions: Mapping[str, Question]) -> None:
        """`questions` must hold at least one question of each entry."""
        self._entries, self.entry_count = entries, len(entries)
        self._wordings = [
            [questions[text] for text in entry.questions if text in questions] for entry in entries
        ]
        self._exact = {bare(text): entry for entry in entries[::-1] for text in entry.similar}
        self._exact |= {entry.bare_question: entry for entry in entries[::-1]}
        self._questions = [question for each in self._wordings for question in each]
        self._sizes = np.array(list(map(len, self._wordings)))
        self._starts = np.cumsum(self._sizes) - self._sizes
        #: For each stored question, the number of its entry.
        self._owners = np.repeat(np.arange(len(entries)), self._sizes)
        self._marks = [frozenset().union(*(q.marks for q in each)) for each in self._wordings]
        self._matcher = Matcher(self._questions)
        self._recall = Recall(self._questions, self._matcher)
        self._classifier = EntryClassifier.learn(self._recall, self._owners)
        self._crowding = self._measure_crowding()
        # The more questions the entries have, the less any single one of them should decide.
        spare = min(self._sizes.mean() - 1, 12) if self._classifier else 0
        self._entry_share = spare / (spare + 2.5)
        self.chance_score = CHANCE_MATCH * (1 - self._entry_share)

    def rank(
        self, asked: Question, table: CharacterTable, without: int | None = None
    ) -> list[Match]:
        likeness = self._recall.likeness(asked)
        overall = likeness.overall
        recalled = {*best(likeness.bm25, RECALLED), *best(overall, RECALLED)}
        of_entries = np.zeros(len(self._sizes))
        if self._classifier:
            of_entries = self._classifier.scores(overall, without)
            of_entries += self._mean_by_entry((overall + likeness.terms) / 2, without)
            recalled |= {self._closest_of(entry, overall) for entry in best(of_entries, RECALLED)}
        if not (places := sorted(recalled - {without})):
            return []

        stored, owners = [self._questions[place] for place in places], self._owners[places]
        matches = self._matcher.matches(asked, stored, self._crowding[places], table)
        conflicts = [self._conflicts(asked, place) for place in places]
        scores = (1 - self._entry_share) * (matches - CONFLICT_PENALTY * np.array(conflicts))
        scores += self._entry_share * of_entries[owners]
        columns = zip(owners.tolist(), scores.tolist(), stored, conflicts, strict=True)
        return best_of_each_entry(
            [
                Match(self._entries[owner], score, question, self._wordings[owner], conflicts)
                for owner, score, question, conflicts in columns
            ]
        )

    def exact(self, bare_text: str) -> Entry | None:
        return self._exact.get(bare_text)

    def probes(self) -> Iterator[Probe]:
        for place in np.random.default_rng(0).permutation(len(self._questions)):
            yield Probe(place, self._questions[place], self._entries[self._owners[place]])

    def _mean_by_entry(self, values: np.ndarray, without: int | None) -> np.ndarray:
        counted = np.arange(len(values)) != without
        totals = np.add.reduceat(values * counted, self._starts)
        return totals / np.add.reduceat(counted, self._starts, dtype=int).clip(1)

    def _closest_of(self, entry: int, likeness: np.ndarray) -> int:
        start = self._starts[entry]
        return start + likeness[start : start + self._sizes[entry]].argmax()

    def _conflicts(self, asked: Question, place: int) -> bool:
        entry = self._owners[place]
        matched = self._questions[place].marks | self._wordings[entry][0].marks
        return conflict(asked.marks, matched, self._marks[entry])

    def _measure_crowding(self) -> np.ndarray:
        """How close each question is to other entries' (the hubness of Conneau et al., 2018)."""
        everything = np.arange(len(self._questions))
        others = everything[:: 1 + len(everything) // 5000]
        crowding = []
        for chunk in np.array_split(everything, 1 + len(everything) // 1000):
            likeness = self._recall.among(chunk, others).clip(0)
            likeness[self._owners[chunk, None] == self._owners[others]] = 0
            likeness[likeness > _DUPLICATE] = 0
            count = min(_NEIGHBOURS, len(others))
            crowding.append(np.partition(likeness, -count)[:, -count:].sum(axis=1) / _NEIGHBOURS)
        return np.concatenate(crowding)
