"""Wrong replies that look right, for the network to learn from."""

from collections.abc import Sequence

import numpy as np
from more_itertools import chunked

from xiaoda.replies.dialogue import Example
from xiaoda.text.tfidf import Tfidf, character_grams

_LOOKALIKES = 60
#: The replies that are searched, which bounds the time that this takes.
_POOL = 10_000
_EARLIER_TURNS_WEIGHT = 0.4


def lookalikes(examples: Sequence[Example], replies: Sequence[str]) -> np.ndarray:
    """For each example, the places of the replies that share most wording with its context."""
    pool = np.random.default_rng(0).permutation(len(replies))[:_POOL]
    grams = [character_grams(replies[place]) for place in pool]
    tfidf = Tfidf(grams)
    # Cosines favour the shortest replies, which would make length the thing to learn.
    lengths = np.array([len(each) for each in grams], np.float32) ** 0.25
    postings = tfidf.matrix(grams).T.multiply(lengths).tocsr()

    count = min(_LOOKALIKES, len(pool))
    found = []
    for some in chunked(examples, 500):
        last = tfidf.matrix(character_grams(context[-1]) for context, _ in some)
        whole = tfidf.matrix(character_grams("".join(context)) for context, _ in some)
        scores = ((last + _EARLIER_TURNS_WEIGHT * whole) @ postings).toarray()
        found.append(pool[np.argpartition(-scores, count - 1, axis=1)[:, :count]])
    return np.vstack(found)
