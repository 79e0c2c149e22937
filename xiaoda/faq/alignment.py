"""Token alignment: the relaxed word mover's distance of Kusner et al. (2015), as a similarity.

Each token moves to its most similar token in the other sentence. That is done in both
directions, because a question can add something to a stored one as well as leave something out.
"""

from collections.abc import Sequence

import numpy as np

from xiaoda.encoders.encoder import CharacterTable
from xiaoda.faq.question import Wording


def coverage(
    similarities: np.ndarray, lengths: Sequence[int], asked_weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """How much of the asked question each stored one covers, and how much of each is covered.

    `similarities` is (asked tokens, stored tokens), with the stored questions end to end.
    """
    starts = np.cumsum([0, *lengths[:-1]])
    asked = asked_weights @ np.maximum.reduceat(similarities, starts, axis=1)
    stored = np.add.reduceat(similarities.max(axis=0), starts)
    return asked / asked_weights.sum(), stored / lengths


def unexplained(words: list[str], others: Sequence[Wording], table: CharacterTable) -> np.ndarray:
    """For each word, how far it is from anything in the other questions."""
    if not words:
        return np.zeros(1)
    available = "".join(other.standard + other.characters for other in others)
    found = table.similarities("".join(words), available).max(axis=1)
    lengths = np.array(list(map(len, words)))
    return 1 - np.add.reduceat(found, np.cumsum(lengths) - lengths) / lengths
