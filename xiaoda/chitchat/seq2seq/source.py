"""What the network reads: the sentence encoder's token vectors, which retrieval needs anyway.

Starting from them, and not from embeddings of its own, lets it learn from a few thousand pairs.
"""

from collections.abc import Sequence

import numpy as np


def source_of(turns: Sequence[np.ndarray]) -> np.ndarray:
    """(tokens, width + 1): the turns end to end, with a last column that marks the prompt."""
    vectors = np.vstack(turns)
    is_prompt = np.arange(len(vectors)) >= len(vectors) - len(turns[-1])
    return np.column_stack([vectors, is_prompt]).astype(np.float32)


def silence(width: int) -> np.ndarray:
    """The source that says nothing. Given it, the network is a plain language model."""
    return np.zeros((1, width), np.float32)
