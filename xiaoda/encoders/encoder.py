"""Vectors for a text's tokens and characters."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache

import numpy as np
from more_itertools import chunked, flatten, map_reduce
from tokenizers import Encoding, Tokenizer

from xiaoda.encoders.network import Network
from xiaoda.encoders.prepare import CHARACTERS_FILE, NETWORK_FILE, TOKENIZER_FILE, Pretrained

#: A message shows what it is about within this many tokens, and time grows with each.
_MAX_TOKENS = 128
#: Texts are sorted into batches within a window, and a batch stays in the processor's cache.
_WINDOW, _BATCH_TOKENS = 4000, 200
_MAX_THREADS = 8


@dataclass(frozen=True)
class Tokens:
    """The text's own tokens, without the model's start and end marks."""

    ids: np.ndarray
    spans: list[tuple[int, int]]
    vectors: np.ndarray  # (tokens, width)


class Encoder:
    def __init__(self, pretrained: Pretrained) -> None:
        folder = pretrained.prepared()
        self._network = Network(folder / NETWORK_FILE)
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS)

    def tokens(self, text: str) -> Tokens:
        return self._together([self._tokenizer.encode(text)])[0]

    def many(self, texts: Iterable[str]) -> Iterator[tuple[str, Tokens]]:
        """In batches, on every core, and in no particular order."""
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS)) as pool:
            for window in chunked(texts, _WINDOW):
                cut = {text: self._tokenizer.encode(text) for text in window}
                by_length = map_reduce(cut, lambda text: len(cut[text]))  # noqa: B023
                batches = [
                    batch
                    for length, alike in by_length.items()
                    for batch in chunked(alike, 1 + _BATCH_TOKENS // length)
                ]
                encoded = pool.map(self._together, ([cut[t] for t in each] for each in batches))
                yield from zip(flatten(batches), flatten(encoded), strict=True)

    def characters(self, text: str) -> np.ndarray:
        """Each character's token in context: (characters, width), zero past the token limit."""
        tokens = self.tokens(text)
        vectors = np.zeros((len(text), tokens.vectors.shape[1]), np.float32)
        for (start, end), vector in zip(tokens.spans, tokens.vectors, strict=True):
            vectors[start:end] = vector
        return vectors

    def _together(self, texts: list[Encoding]) -> list[Tokens]:
        ids = np.array([text.ids for text in texts])
        rows = zip(ids, texts, self._network.on_batch(ids), strict=True)
        return [Tokens(own[1:-1], text.offsets[1:-1], vectors[1:-1]) for own, text, vectors in rows]


class CharacterTable:
    """A model's input embeddings: how alike two characters are, at no cost but a look-up."""

    def __init__(self, pretrained: Pretrained) -> None:
        with np.load(pretrained.prepared() / CHARACTERS_FILE) as saved:
            characters, vectors = saved["characters"], saved["vectors"].astype(np.float32)
        self._rows = {character: row for row, character in enumerate(characters.tolist())}
        self._vectors = np.vstack(
            [unit(vectors - vectors.mean(axis=0)), np.zeros_like(vectors[:1])]
        )

    def similarities(self, first: str, second: str) -> np.ndarray:
        """Cosines, (len(first), len(second)). A character the model lacks is like itself alone."""
        codes = [np.frombuffer(text.encode("utf-32-le"), np.uint32) for text in (first, second)]
        distinct, places = np.unique(codes[1], return_inverse=True)
        cosines = self._look_up(codes[0]) @ self._look_up(distinct).T
        return np.where(codes[0][:, None] == distinct, 1, cosines)[:, places]

    def vectors(self, text: str) -> np.ndarray:
        return self._look_up(np.frombuffer(text.encode("utf-32-le"), np.uint32))

    def _look_up(self, codes: np.ndarray) -> np.ndarray:
        return self._vectors[[self._rows.get(chr(code), -1) for code in codes.tolist()]]


@cache
def shared_encoder(pretrained: Pretrained) -> Encoder:
    """One for the FAQ, small talk and reply suggestions to share."""
    return Encoder(pretrained)


@cache
def character_table(pretrained: Pretrained) -> CharacterTable:
    """One for the FAQ and the graph to share."""
    return CharacterTable(pretrained)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
