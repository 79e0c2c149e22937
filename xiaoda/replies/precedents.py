"""What agents replied before, looked up by the conversations that they replied to."""

from collections.abc import Sequence

import numpy as np

from xiaoda.faq.recall import best, bm25s
from xiaoda.replies.dialogue import Example
from xiaoda.replies.wording import Meanings, context_grams
from xiaoda.text.tfidf import Cosines, Tfidf, character_grams

_SIMILAR_CONTEXTS, _SIMILAR_REPLIES = 50, 10
#: How much more a close neighbour counts than a distant one.
_SHARPNESS = 10
_MEANING_SHARE = 0.3


class Precedents:
    """All texts here are spellings."""

    def __init__(self, examples: Sequence[Example], meanings: Meanings) -> None:
        self.replies = list(dict.fromkeys(reply for _, reply in examples))
        rows = {reply: row for row, reply in enumerate(self.replies)}
        self._reply_rows = np.array([rows[reply] for _, reply in examples])
        self._uses = np.bincount(self._reply_rows)

        contexts = [context_grams(context) for context, _ in examples]
        self._bm25 = bm25s.BM25()
        self._bm25.index(contexts, show_progress=False)
        self._contexts = Cosines(contexts)
        self._last_turns = meanings(context[-1] for context, _ in examples)

        turns = dict.fromkeys([*self.replies, *(context[-1] for context, _ in examples)])
        self.tfidf = Tfidf(list(map(character_grams, turns)))
        self._postings = self.tfidf.matrix(map(character_grams, self.replies)).T.tocsr()

    def recall(self, context: Sequence[str], count: int) -> list[str]:
        """The replies to the contexts that BM25 finds most like this one, best first."""
        scores = self._bm25.get_scores_from_ids(self._bm25.get_tokens_ids(context_grams(context)))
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
        contexts += _MEANING_SHARE * (self._last_turns @ meaning)  # (examples,)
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


def _closeness(cosines: np.ndarray) -> np.ndarray:
    weights = np.exp(_SHARPNESS * cosines)
    return weights / weights.sum()
