"""What agents replied before, looked up by the conversations that they replied to."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from xiaoda.faq.recall import best, bm25s
from xiaoda.replies.dialogue import Example
from xiaoda.replies.wording import Meanings, context_grams
from xiaoda.text.tfidf import Cosines, Tfidf, character_grams

_SIMILAR_CONTEXTS, _SIMILAR_REPLIES = 50, 10
#: How much more a close neighbour counts than a distant one.
_SHARPNESS = 10
_MEANING_SHARE = 0.3


class _Bm25:
    """bm25s's weights, summed by SciPy: its own sum is slow for a query of hundreds of terms."""

    def __init__(self, documents: list[list[str]]) -> None:
        index = bm25s.BM25()
        index.index(documents, show_progress=False, create_empty_token=False)
        self._rows = index.vocab_dict
        cells = (index.scores["data"], index.scores["indices"], index.scores["indptr"])
        self._postings = sparse.csr_matrix(cells, shape=(len(self._rows), len(documents)))

    def __call__(self, terms: list[str]) -> np.ndarray:
        rows = [self._rows[term] for term in terms if term in self._rows]
        return self._postings[rows].T @ np.ones(len(rows), np.float32)


class Precedents:
    """All texts here are spellings."""

    def __init__(self, examples: Sequence[Example], meanings: Meanings) -> None:
        self.replies, self._reply_rows = _numbered(reply for _, reply in examples)
        self._uses = np.bincount(self._reply_rows)

        contexts = [context_grams(context) for context, _ in examples]
        self._bm25 = _Bm25(contexts)
        self._contexts = Cosines(contexts)
        last_turns, self._last_rows = _numbered(context[-1] for context, _ in examples)
        self._last_meanings = meanings(last_turns)

        turns = dict.fromkeys([*self.replies, *last_turns])
        self.tfidf = Tfidf(list(map(character_grams, turns)))
        self._postings = self.tfidf.matrix(map(character_grams, self.replies)).T.tocsr()

    def recall(self, context: Sequence[str], count: int) -> list[str]:
        """The replies to the contexts that BM25 finds most like this one, best first."""
        scores = self._bm25(context_grams(context))
        by_reply = np.zeros(len(self.replies), np.float32)
        # Many like contexts may share one reply, so more of them are read than replies are wanted.
        found = best(scores, 20 * count)
        np.maximum.at(by_reply, self._reply_rows[found], scores[found])
        rows = sorted(best(by_reply, count), key=lambda row: -by_reply[row])
        return [self.replies[row] for row in rows]

    def support(
        self, context: Sequence[str], meaning: np.ndarray, candidates: Sequence[str]
    ) -> tuple[np.ndarray, np.ndarray]:
        """For each candidate: how like it is to the replies that followed such contexts, and how
        like this context are those that such replies followed. `meaning` is the last turn's."""
        contexts = (1 - _MEANING_SHARE) * self._contexts(context_grams(context))
        contexts += _MEANING_SHARE * (self._last_meanings @ meaning)[self._last_rows]  # (examples,)
        weighed = self.tfidf.matrix(map(character_grams, candidates))
        replies = (weighed @ self._postings).toarray()  # (candidates, replies)

        near = best(contexts, _SIMILAR_CONTEXTS)
        followed = replies[:, self._reply_rows[near]] @ _closeness(contexts[near])

        usual_context = np.bincount(self._reply_rows, contexts) / self._uses
        preceded = []
        for cosines in replies:
            alike = best(cosines, _SIMILAR_REPLIES)
            # A candidate that shares no character with any reply has no precedent at all.
            weights = _closeness(cosines[alike]) * (cosines[alike] > 0)
            preceded.append(usual_context[alike] @ weights)
        return followed, np.array(preceded)


def _numbered(texts: Iterable[str]) -> tuple[list[str], np.ndarray]:
    """The different texts, and each text's place among them."""
    rows: dict[str, int] = {}
    places = [rows.setdefault(text, len(rows)) for text in texts]
    return list(rows), np.array(places)


def _closeness(cosines: np.ndarray) -> np.ndarray:
    weights = np.exp(_SHARPNESS * cosines)
    return weights / weights.sum()
