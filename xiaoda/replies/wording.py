"""A turn as it is compared: its spelling, its character n-grams and its meaning."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import numpy as np

from xiaoda.encoders.encoder import Tokens, shared_encoder, unit
from xiaoda.encoders.prepare import Pretrained
from xiaoda.replies.dialogue import Example
from xiaoda.text.normalize import bare
from xiaoda.text.tfidf import character_grams

#: A turn is compared by this much of its text, so that a pasted essay costs no more.
MAX_CHARACTERS = 64
#: The encoder is most of a suggestion's time, so it reads only the last turns of a context.
ENCODED_TURNS = 2
_QUERY_TURNS = 4


def spelling(turn: str) -> str:
    """Never empty: a turn of only emoji or punctuation is spelled as a full stop."""
    return bare(turn)[:MAX_CHARACTERS] or "。"


def spelled(examples: Iterable[Example]) -> list[Example]:
    spell = lru_cache(maxsize=1000)(spelling)
    return [Example(tuple(map(spell, context)), spell(reply)) for context, reply in examples]


def context_grams(context: Sequence[str]) -> list[str]:
    """The last turn counts again under terms of its own, which only other last turns match."""
    recent = [gram for turn in context[-_QUERY_TURNS:] for gram in character_grams(turn)]
    return recent + [f">{gram}" for gram in character_grams(context[-1])]


def encoded_turns(example: Example) -> tuple[str, ...]:
    return (*example.context[-ENCODED_TURNS:], example.reply)


class Meanings:
    """Unit vectors for spellings. Those of the stored turns are kept with the model."""

    def __init__(self, pretrained: Pretrained, stored: Mapping[str, np.ndarray]) -> None:
        self._encoder = shared_encoder(pretrained)
        self.stored = dict(stored)
        # A conversation comes again with each new message.
        self._encode = lru_cache(maxsize=2000)(lambda text: _pooled(self._encoder.tokens(text)))

    def __call__(self, texts: Iterable[str]) -> np.ndarray:
        vectors = [self.stored[t] if t in self.stored else self._encode(t) for t in texts]
        return np.array(vectors, np.float32)

    def store(self, texts: Iterable[str]) -> None:
        missing = sorted({text for text in texts if text not in self.stored})
        self.stored |= {text: _pooled(tokens) for text, tokens in self._encoder.many(missing)}


def _pooled(tokens: Tokens) -> np.ndarray:
    return unit(tokens.vectors.sum(axis=0)).astype(np.float16)
