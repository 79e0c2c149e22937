"""A searchable FAQ: from a question to a decision."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from xiaoda.encoders.encoder import CharacterTable
from xiaoda.faq.alignment import unexplained
from xiaoda.faq.confidence import Calibration, Evidence
from xiaoda.faq.entry import Entry
from xiaoda.faq.question import Question, QuestionReader
from xiaoda.faq.ranking import Ranked, Ranker
from xiaoda.progress import with_progress
from xiaoda.text.normalize import bare

_CANDIDATES, _SUGGESTIONS = 5, 3
#: An entry this far behind the best is not worth suggesting beside it.
_SUGGESTION_GAP = 0.15
_TOSS_UP_LEAD, _FEW_TERMS, _UNSAID = 0.05, 2, 0.6
#: With more wordings than this, no single one shows what an entry is about.
_FEW_WORDINGS = 10
_PROBES = 1200


@dataclass(frozen=True)
class Candidate:
    entry: Entry
    score: float


@dataclass(frozen=True)
class Finding:
    decision: Literal["answer", "suggest", "none"] = "none"
    #: The estimated chance that the first candidate is the right one.
    confidence: float = 0.0
    candidates: tuple[Candidate, ...] = ()
    suggestions: tuple[Entry, ...] = ()


class FaqIndex:
    def __init__(
        self, entries: Sequence[Entry], reader: QuestionReader, known: Mapping[str, Question]
    ) -> None:
        """`known` holds questions that an earlier index has read, which need no encoding again."""
        texts = dict.fromkeys(text for entry in entries for text in entry.questions)
        self.built_from = list(entries)
        self.questions = {
            text: question
            for text in with_progress(texts, "Indexing questions")
            if (question := known.get(text) or reader.read(text))
        }
        self._entries = [each for each in entries if self.questions.keys() & set(each.questions)]
        self._stored = [
            [self.questions[text] for text in entry.questions if text in self.questions]
            for entry in self._entries
        ]
        # Of entries that share a wording, the first wins, and a main question beats a similar.
        numbered = list(enumerate(self._entries))[::-1]
        self._exact = {bare(text): number for number, entry in numbered for text in entry.similar}
        self._exact |= {bare(entry.question): number for number, entry in numbered}
        if self._entries:
            self._ranker = Ranker(self._stored)
            self._calibration = self._calibrate(reader.character_table)

    def find(self, text: str, asked: Question, table: CharacterTable) -> Finding:
        if not self._entries:
            return Finding()
        ranked = self._ranker.rank(asked, table)
        candidates = [
            Candidate(self._entries[number], score)
            for number, score in zip(ranked.entries, ranked.scores.clip(0, 1).tolist(), strict=True)
        ]
        if (exact := self._exact.get(bare(text))) is not None:
            others = [each for each in candidates if each.entry is not self._entries[exact]]
            return Finding("answer", 1, (Candidate(self._entries[exact], 1), *others)[:_CANDIDATES])

        best = tuple(candidates[:_CANDIDATES])
        evidence = self._evidence(asked, ranked, table)
        confidence = self._calibration.confidence(evidence)
        if ranked.conflicts[0] or self._says_too_little(asked, ranked, evidence, table):
            confidence = min(confidence, self._calibration.answer_confidence) / 2
        if confidence >= self._calibration.answer_confidence:
            return Finding("answer", confidence, best)
        suggestions = self._suggestions(best)
        return Finding("suggest" if suggestions else "none", confidence, best, suggestions)

    def _says_too_little(
        self, asked: Question, ranked: Ranked, evidence: Evidence, table: CharacterTable
    ) -> bool:
        """Whether the question omits just what the best entry is about.

        礼盒里有什么 is as close to the question about box 3 as to the one about box 5, and
        怎么退货 is too little to be taken for 退货邮费谁出.
        """
        if len(self._stored[ranked.entries[0]]) > _FEW_WORDINGS:
            return False
        matched = self._ranker.questions[ranked.matches[0]]

        def unsaid(words: list[str]) -> int:
            return int((unexplained(words, [asked], table) > _UNSAID).sum())

        if len(asked.terms) <= _FEW_TERMS and unsaid(matched.terms) >= 2 * len(asked.terms) - 1:
            return True
        is_close = evidence.lead < _TOSS_UP_LEAD
        return is_close and bool(matched.marks - asked.marks or unsaid(matched.nouns))

    def _suggestions(self, candidates: Sequence[Candidate]) -> tuple[Entry, ...]:
        floor = max(self._calibration.suggestion_score, candidates[0].score - _SUGGESTION_GAP)
        chosen: list[Entry] = []
        for candidate in candidates:
            if candidate.score >= floor and not any(
                _alike(candidate.entry, each) for each in chosen
            ):
                chosen.append(candidate.entry)
        return tuple(chosen[:_SUGGESTIONS])

    def _evidence(self, asked: Question, ranked: Ranked, table: CharacterTable) -> Evidence:
        best = ranked.entries[0]
        rivals = (
            score
            for number, score in zip(
                ranked.entries[~ranked.conflicts], ranked.scores[~ranked.conflicts], strict=True
            )
            if not _alike(self._entries[number], self._entries[best])
        )
        stored = [question for question in self._stored[best] if question is not asked]
        stored = stored or self._stored[best]
        dropped = unexplained(self._ranker.questions[ranked.matches[0]].content, [asked], table)
        return Evidence(
            score=ranked.scores[0],
            lead=ranked.scores[0] - max(next(rivals, 0), self._ranker.chance_score),
            unexplained=unexplained(asked.content, stored, table).mean(),
            swapped=min(unexplained(asked.nouns, stored, table).max(), dropped.max()),
        )

    def _calibrate(self, table: CharacterTable) -> Calibration:
        reworded, unanswerable = [], []
        count = len(self._ranker.questions)
        probes = _PROBES if count > len(self._entries) else _PROBES // 4
        for place in np.random.default_rng(0).permutation(count)[:probes]:
            probe, own = self._ranker.questions[place], self._ranker.owners[place]
            ranked = self._ranker.rank(probe, table, without=place)
            twins = np.array([_alike(self._entries[n], self._entries[own]) for n in ranked.entries])
            if len(self._stored[own]) > 1 and len(twins):
                reworded.append((self._evidence(probe, ranked, table), bool(twins[0])))
            if not twins.all():
                unanswerable.append(self._evidence(probe, ranked.only(~twins), table))
        return Calibration.from_probes(reworded, unanswerable, len(self._entries))


def _alike(first: Entry, second: Entry) -> bool:
    """Whether a customer could not tell the two apart, by their question or by their answer."""
    return first.answer == second.answer or first.bare_question == second.bare_question
