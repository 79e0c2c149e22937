"""A reply from the corpus if a good one is there, else a generated one if that is sure."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from more_itertools import take

from xiaoda.chitchat.retrieval import ChatIndex
from xiaoda.chitchat.seq2seq.generator import Generator, Written
from xiaoda.chitchat.seq2seq.source import Source
from xiaoda.faq.question import Question, QuestionReader

_SCORED = 10
_PROBABILITY_WEIGHT = 0.2
GOOD_SCORE = 0.2
_SURE, _INFORMATIVE = 0.86, 0.2
_STUTTER = re.compile(r"(.)\1{3}|(\w{2,}).?\2.?\2|(\w{4,}).*\3")

#: Whether a reply is safe, and new in this conversation.
Sayable = Callable[[str], bool]


@dataclass(frozen=True)
class Scored:
    reply: str
    score: float


@dataclass(frozen=True)
class Hybrid:
    reader: QuestionReader
    index: ChatIndex
    generator: Generator | None

    def retrieved(self, asked: Question, earlier: Sequence[str], ok: Sayable) -> Scored | None:
        """The best by its prompt's match, fused with its mean token probability."""
        found = sorted(self.index.retrieve(asked, self.reader.character_table), reverse=True)
        if not (found := take(_SCORED, (each for each in found if ok(each.reply)))):
            return None
        scores = np.array([each.match for each in found])
        if self.generator:
            source = self._source(self.generator, asked, earlier)
            pieces = self.generator.log_probabilities(source, [each.reply for each in found])
            probabilities = np.array([np.exp(each).mean() for each in pieces])
            # Only the lead over the others counts, so that one threshold suits every model.
            scores += _PROBABILITY_WEIGHT * (probabilities - probabilities.mean())
        return Scored(found[scores.argmax()].reply, float(scores.max()))

    def generated(self, asked: Question, earlier: Sequence[str], ok: Sayable) -> Written | None:
        if not self.generator:
            return None
        written = self.generator.write(self._source(self.generator, asked, earlier))
        return next((w for w in written if not _STUTTER.search(w.text) and ok(w.text)), None)

    def _source(self, generator: Generator, asked: Question, earlier: Sequence[str]) -> Source:
        context = earlier[len(earlier) - min(generator.card.context, len(earlier)) :]
        turns = [*filter(None, map(self.reader.read, context)), asked]
        return Source.of([(turn.text, turn.tokens.vectors) for turn in turns])


def is_sure(written: Written) -> bool:
    return written.sureness >= _SURE and written.information >= _INFORMATIVE
