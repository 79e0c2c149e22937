"""A searchable FAQ: from a question to a decision."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from xiaoda.encoders.encoder import CharacterTable
from xiaoda.faq.alignment import unexplained
from xiaoda.faq.confidence import Calibration, Evidence
from xiaoda.faq.entry import Entry
from xiaoda.faq.question import Question
from xiaoda.faq.ranking import Match, Ranker
from xiaoda.text.normalize import bare

_CANDIDATES, _SUGGESTIONS = 5, 3
#: An entry this far behind the best is not worth suggesting beside it.
_SUGGESTION_GAP = 0.15
_TOSS_UP_LEAD, _FEW_TERMS, _UNSAID = 0.05, 2, 0.6
#: With more wordings than this, no single one shows what an entry is about.
_FEW_WORDINGS = 10
_PROBES, _PROBES_WITHOUT_REWORDINGS = 1200, 300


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


@dataclass(frozen=True)
class FaqIndex:
    ranker: Ranker
    calibration: Calibration

    @classmethod
    def calibrated(cls, ranker: Ranker, table: CharacterTable) -> "FaqIndex":
        reworded: list[tuple[Evidence, bool]] = []
        unanswerable = []
        for count, probe in enumerate(ranker.probes()):
            if count >= (_PROBES if reworded else _PROBES_WITHOUT_REWORDINGS):
                break
            matches = ranker.rank(probe.question, table, without=probe.number)
            if probe.entry.similar and matches:
                evidence = _evidence(probe.question, matches, ranker, table)
                reworded.append((evidence, _alike(matches[0].entry, probe.entry)))
            if others := [match for match in matches if not _alike(match.entry, probe.entry)]:
                unanswerable.append(_evidence(probe.question, others, ranker, table))
        return cls(ranker, Calibration.from_probes(reworded, unanswerable, ranker.entry_count))

    def find(self, text: str, asked: Question, table: CharacterTable) -> Finding:
        matches = self.ranker.rank(asked, table)
        candidates = [Candidate(each.entry, min(max(each.score, 0), 1)) for each in matches]
        if exact := self.ranker.exact(bare(text)):
            others = [each for each in candidates if each.entry.id != exact.id]
            return Finding("answer", 1, (Candidate(exact, 1), *others)[:_CANDIDATES])
        if not matches:
            return Finding()

        best, bar = tuple(candidates[:_CANDIDATES]), self.calibration.answer_confidence
        evidence = _evidence(asked, matches, self.ranker, table)
        confidence = self.calibration.confidence(evidence)
        if matches[0].conflicts or _says_too_little(asked, matches[0], evidence, table):
            confidence = min(confidence, bar) / 2
        if confidence >= bar:
            return Finding("answer", confidence, best)
        suggestions = self._suggestions(best)
        return Finding("suggest" if suggestions else "none", confidence, best, suggestions)

    def _suggestions(self, candidates: Sequence[Candidate]) -> tuple[Entry, ...]:
        floor = max(self.calibration.suggestion_score, candidates[0].score - _SUGGESTION_GAP)
        chosen: list[Entry] = []
        for candidate in candidates:
            if candidate.score >= floor and not any(
                _alike(candidate.entry, each) for each in chosen
            ):
                chosen.append(candidate.entry)
        return tuple(chosen[:_SUGGESTIONS])


def _says_too_little(
    asked: Question, best: Match, evidence: Evidence, table: CharacterTable
) -> bool:
    """Whether the question omits just what the best entry is about.

    礼盒里有什么 is as close to the question about box 3 as to the one about box 5, and
    怎么退货 is too little to be taken for 退货邮费谁出.
    """
    if len(best.entry.questions) > _FEW_WORDINGS:
        return False

    def unsaid(words: list[str]) -> int:
        return int((unexplained(words, [asked], table) > _UNSAID).sum())

    if len(asked.terms) <= _FEW_TERMS and unsaid(best.matched.terms) >= 2 * len(asked.terms) - 1:
        return True
    is_close = evidence.lead < _TOSS_UP_LEAD
    return is_close and bool(best.matched.marks - asked.marks or unsaid(best.matched.nouns))


def _evidence(
    asked: Question, matches: Sequence[Match], ranker: Ranker, table: CharacterTable
) -> Evidence:
    best = matches[0]
    rivals = (m.score for m in matches if not (m.conflicts or _alike(m.entry, best.entry)))
    stored = [question for question in best.wordings if question is not asked] or best.wordings
    dropped = unexplained(best.matched.content, [asked], table)
    return Evidence(
        score=best.score,
        lead=best.score - max(next(rivals, 0), ranker.chance_score),
        unexplained=unexplained(asked.content, stored, table).mean(),
        swapped=min(unexplained(asked.nouns, stored, table).max(), dropped.max()),
    )


def _alike(first: Entry, second: Entry) -> bool:
    """Whether a customer could not tell the two apart, by their question or by their answer."""
    return first.answer == second.answer or first.bare_question == second.bare_question
