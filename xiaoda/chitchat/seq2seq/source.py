"""What the network reads: the sentence encoder's token vectors, which retrieval needs anyway.

Starting from them, and not from embeddings of its own, lets it learn from a few thousand pairs.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class Source(NamedTuple):
    #: (tokens, width + 1): the turns end to end, with a last column that marks the prompt.
    vectors: np.ndarray
    #: The words that a reply may take up.
    text: str

    @classmethod
    def of(cls, turns: Sequence[tuple[str, np.ndarray]]) -> "Source":
        texts, tokens = zip(*turns, strict=True)
        vectors = np.vstack(tokens)
        is_prompt = np.arange(len(vectors)) >= len(vectors) - len(tokens[-1])
        return cls(np.column_stack([vectors, is_prompt]).astype(np.float32), " ".join(texts))

    def silenced(self) -> "Source":
        """One that says nothing. Given it, the network is a plain language model."""
        return Source(np.zeros_like(self.vectors[:1]), "")
