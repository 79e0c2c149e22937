"""The slot tagger. It labels characters, so an entity may lie inside a word (南京 in 南京市)."""

from collections.abc import Mapping, Sequence

import numpy as np

from xiaoda.encoders.network import Network
from xiaoda.nlu.cues import Cues, CueVocabulary, word_cues
from xiaoda.nlu.utterance import Span, Utterance
from xiaoda.nlu.word_lists import WordLists

# Tag 0 is "outside"; entity number n begins with tag 2n + 1 and goes on with tag 2n + 2.
_OUTSIDE = 0
#: Many examples need fewer passes: training sees about this many, within bounds.
_EXAMPLES_SEEN, _MIN_EPOCHS, _MAX_EPOCHS = 45_000, 6, 20


class Tagger:
    def __init__(self, examples: Sequence[Utterance], lookups: Mapping[str, list[str]]) -> None:
        from xiaoda.nlu.networks import TaggerLstm
        from xiaoda.nlu.training import Sample, fit

        # An intent that never has an entity teaches nothing, and its messages need no tagging.
        self._intents = {example.intent for example in examples if example.spans}
        examples = [example for example in examples if example.intent in self._intents]
        self._entities = sorted({span.entity for example in examples for span in example.spans})
        self._word_lists = WordLists(examples, lookups)
        cues = list(map(self._cues, examples))
        self._vocabulary = CueVocabulary(cues)
        samples = [
            Sample(each.character_vectors, self._vocabulary.encode(its_cues), self._tags(each))
            for each, its_cues in zip(examples, cues, strict=True)
        ]
        sizes = len(self._vocabulary), 2 * len(self._entities) + 1
        epochs = min(max(_EXAMPLES_SEEN // len(samples), _MIN_EPOCHS), _MAX_EPOCHS)
        trained, exported = fit(TaggerLstm, samples, sizes, epochs, "Learning slots")
        self._network = Network(exported)
        self._first = trained.crf.start_transitions.detach().numpy()
        self._last = trained.crf.end_transitions.detach().numpy()
        self._transitions = trained.crf.transitions.detach().numpy()
        for inside in range(2, sizes[1], 2):
            self._first[inside] = -np.inf
            self._transitions[: inside - 1, inside] = -np.inf
            self._transitions[inside + 1 :, inside] = -np.inf

    def spans(self, utterance: Utterance) -> list[Span]:
        if utterance.intent and utterance.intent not in self._intents:
            return []
        cues = self._vocabulary.encode(self._cues(utterance))
        emissions = self._network(utterance.character_vectors, cues)
        emissions[0] += self._first
        emissions[-1] += self._last
        spans: list[Span] = []
        for offset, tag in enumerate(viterbi(emissions, self._transitions)):
            if tag != _OUTSIDE:
                start = offset if tag % 2 else spans.pop().start
                spans.append(Span(self._entities[(tag - 1) // 2], start, offset + 1))
        return spans

    def _cues(self, utterance: Utterance) -> Cues:
        both = zip(word_cues(utterance), self._word_lists.cues(utterance), strict=True)
        return [[f"intent {utterance.intent}", *of_word, *listed] for of_word, listed in both]

    def _tags(self, example: Utterance) -> np.ndarray:
        tags = np.full(len(example.text), _OUTSIDE)
        for span in example.spans:
            begin = 2 * self._entities.index(span.entity) + 1
            tags[span.start : span.end] = begin + 1
            tags[span.start] = begin
        return tags


def viterbi(emissions: np.ndarray, transitions: np.ndarray) -> list[int]:
    """The best tags for (length, tags) emissions and (from, to) transitions, without PyTorch."""
    scores = [emissions[0]]
    for emission in emissions[1:]:
        scores.append((scores[-1][:, None] + transitions).max(axis=0) + emission)
    path = [int(scores.pop().argmax())]
    while scores:
        path.append(int((scores.pop() + transitions[:, path[-1]]).argmax()))
    return path[::-1]
