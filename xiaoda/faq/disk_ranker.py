"""Ranking a FAQ that is too large for memory: recall from its disk index, then compare closely."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from more_itertools import chunked

from xiaoda.encoders.encoder import CharacterTable
from xiaoda.faq.contrasts import conflict
from xiaoda.faq.disk_index import DiskIndex, Indexed
from xiaoda.faq.entry import Entry
from xiaoda.faq.matching import CHANCE_MATCH, CONFLICT_PENALTY, Matcher
from xiaoda.faq.question import Question
from xiaoda.faq.ranking import RECALLED, Match, Probe, best_of_each_entry
from xiaoda.faq.shelf import FaqShelf

_SAMPLED = 10_000
#: Measuring each question's own crowding would cost 2 ms, and ranks no better among so many.
_USUAL_CROWDING = 0.3


def sampled_matcher(index: DiskIndex) -> Matcher:
    return Matcher([each.question for each in index.questions(_shuffled(index)[:_SAMPLED])])


class DiskRanker:
    chance_score = CHANCE_MATCH

    def __init__(self, index: DiskIndex, matcher: Matcher, shelf: FaqShelf) -> None:
        self._index, self._matcher, self._shelf = index, matcher, shelf
        self.entry_count = index.last_number()

    def rank(
        self, asked: Question, table: CharacterTable, without: int | None = None
    ) -> list[Match]:
        numbers = {*self._index.by_words(asked, RECALLED), *self._index.by_meaning(asked, RECALLED)}
        recalled = list(self._current(sorted(numbers - {without})))
        if not recalled:
            return []
        stored = [each.question for each, _ in recalled]
        crowding = np.full(len(stored), _USUAL_CROWDING)
        scores = self._matcher.matches(asked, stored, crowding, table).tolist()
        wordings = defaultdict(list)
        for each, entry in recalled:
            wordings[entry.id].append(each.question)
        matches = []
        for (each, entry), score in zip(recalled, scores, strict=True):
            own = wordings[entry.id]
            marks = frozenset().union(*(question.marks for question in own))
            conflicts = conflict(asked.marks, each.question.marks, marks)
            score -= CONFLICT_PENALTY * conflicts
            matches.append(Match(entry, score, each.question, own, conflicts))
        return best_of_each_entry(matches)

    def exact(self, bare_text: str) -> Entry | None:
        found = list(self._shelf.with_ids(self._index.entries_asking(bare_text)))
        found.sort(key=lambda old: (old.entry.bare_question != bare_text, old.position))
        return next((old.entry for old in found if old.entry.asks(bare_text)), None)

    def probes(self) -> Iterator[Probe]:
        for numbers in chunked(_shuffled(self._index), 100):
            for each, entry in self._current(numbers):
                yield Probe(each.number, each.question, entry)

    def _current(self, numbers: list[int]) -> Iterator[tuple[Indexed, Entry]]:
        """Entries come from the database, so that an index that lags gives no stale answer."""
        indexed = list(self._index.questions(numbers))
        shelved = self._shelf.with_ids({each.entry_id for each in indexed})
        entries = {each.entry.id: each.entry for each in shelved}
        for each in indexed:
            if (entry := entries.get(each.entry_id)) and each.typed in entry.questions:
                yield each, entry


def _shuffled(index: DiskIndex) -> list[int]:
    return (np.random.default_rng(0).permutation(index.last_number()) + 1).tolist()
