"""The models that vote on an intent. Each gives one score an intent, on a scale of log-odds."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from xiaoda.encoders.encoder import unit
from xiaoda.encoders.network import Network
from xiaoda.nlu.cues import CueVocabulary, word_cues
from xiaoda.nlu.utterance import Utterance
from xiaoda.text.tfidf import Tfidf, bigrams


class Member(Protocol):
    def __init__(self, examples: Sequence[Utterance], intents: np.ndarray) -> None:
        """Train. `intents` numbers each example's intent, and leaves no number out."""

    def scores(self, utterance: Utterance) -> np.ndarray: ...


class LinearMember:
    """A linear SVM on characters, words, sentence frames and the featurizers' vectors."""

    #: Brings an SVM's margins to the scale of the other members' log-probabilities.
    _SCALE = 4.0
    _VECTOR_WEIGHT = 0.7

    def __init__(self, examples: Sequence[Utterance], intents: np.ndarray) -> None:
        from scipy import sparse
        from sklearn.svm import LinearSVC

        views = list(zip(*map(_views, examples), strict=True))
        self._tfidfs = list(map(Tfidf, views))
        vectors = zip(*(example.sentence_vectors for example in examples), strict=True)
        self._centres = [np.mean(column, axis=0) for column in vectors]
        blocks = [tfidf.matrix(view) for tfidf, view in zip(self._tfidfs, views, strict=True)]
        blocks.append(sparse.csr_matrix(np.stack(list(map(self._dense, examples)))))
        svm = LinearSVC(C=0.5, tol=0.1, random_state=0).fit(sparse.hstack(blocks), intents)

        weights = np.vstack([svm.coef_.T, svm.intercept_]).astype(np.float32) * self._SCALE
        if weights.shape[1] == 1:  # Two intents get a single margin.
            weights = np.hstack([-weights, weights])
        *self._sparse_weights, self._dense_weights, (self._bias,) = np.split(
            weights, np.cumsum([block.shape[1] for block in blocks])
        )

    def scores(self, utterance: Utterance) -> np.ndarray:
        scores = self._bias + self._dense(utterance) @ self._dense_weights
        for tfidf, view, weights in zip(
            self._tfidfs, _views(utterance), self._sparse_weights, strict=True
        ):
            columns, values = tfidf.weigh(view)
            scores += values @ weights[columns]
        return scores

    def _dense(self, utterance: Utterance) -> np.ndarray:
        pairs = zip(utterance.sentence_vectors, self._centres, strict=True)
        centred = [unit(vector - centre) for vector, centre in pairs]
        return self._VECTOR_WEIGHT * np.concatenate([[], *centred], dtype=np.float32)


def _views(utterance: Utterance) -> tuple[list[str], list[str], list[str]]:
    characters = ["^", *utterance.text, "$"]
    # With its nouns, numbers and times reduced to their tags, 北京到上海 reads like 南京到广州.
    frame = [
        word.part_of_speech if word.part_of_speech.startswith(("n", "m", "t", "eng")) else word.text
        for word in utterance.words
    ]
    return (
        [*utterance.text, *bigrams(characters)],
        [word.text for word in utterance.words if not word.is_stop],
        [*frame, *bigrams(["^", *frame, "$"])],
    )


class CnnMember:
    """A convolutional network on the pretrained encoder's character vectors."""

    def __init__(self, examples: Sequence[Utterance], intents: np.ndarray) -> None:
        from xiaoda.nlu.networks import IntentCnn
        from xiaoda.nlu.training import Sample, fit

        cues = list(map(word_cues, examples))
        self._vocabulary = CueVocabulary(cues)
        samples = [
            Sample(example.character_vectors, self._vocabulary.encode(its_cues), intent)
            for example, its_cues, intent in zip(examples, cues, intents, strict=True)
        ]
        sizes = len(self._vocabulary), intents.max() + 1
        self._network = Network(fit(IntentCnn, samples, sizes, 10, "Learning intents")[1])

    def scores(self, utterance: Utterance) -> np.ndarray:
        cues = self._vocabulary.encode(word_cues(utterance))
        return self._network(utterance.character_vectors, cues)


MEMBERS: dict[str, type[Member]] = {"linear": LinearMember, "cnn": CnnMember}
