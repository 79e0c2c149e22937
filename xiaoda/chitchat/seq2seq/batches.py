"""Pairs as padded tensors, in batches of about one length."""

import random
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from more_itertools import chunked
from torch.nn.utils.rnn import pad_sequence

from xiaoda.chitchat.pair import Pair
from xiaoda.chitchat.seq2seq.source import Source
from xiaoda.chitchat.seq2seq.vocabulary import Vocabulary, framed

#: Each text's token vectors. They are fetched for a batch at a time, so that memory stays flat.
VectorsOf = Callable[[Collection[str]], Mapping[str, np.ndarray]]

_BATCH = 64
#: This share of the prompts is withheld in training, which teaches the model p(reply).
_SILENCED_SHARE = 0.08


class Example(NamedTuple):
    turns: tuple[str, ...]
    pieces: list[int]


class Batches:
    def __init__(
        self, pairs: Sequence[Pair], vocabulary: Vocabulary, vectors_of: VectorsOf, context: int
    ) -> None:
        self._examples = [Example(p.turns(context), vocabulary.encode(p.reply)) for p in pairs]
        self._vocabulary, self._vectors_of = vocabulary, vectors_of
        self.characters = sum(len(pair.reply) + 1 for pair in pairs)

    def __len__(self) -> int:
        return -(-len(self._examples) // _BATCH)

    @property
    def width(self) -> int:
        return self.tensors(self._examples[:1])[0].shape[-1]

    def of_epoch(self, epoch: int) -> list[list[Example]]:
        """The same for the same epoch, so that a training can resume in the middle of one."""
        chance = random.Random(epoch)
        ordered = sorted(self._examples, key=lambda each: len(each.pieces) + chance.gauss(0, 1))
        batches = list(chunked(ordered, _BATCH))
        chance.shuffle(batches)
        return batches

    def tensors(
        self, batch: Sequence[Example], *, is_training: bool = False
    ) -> tuple[torch.Tensor, ...]:
        """The sources, their lengths and their mentions, and the replies."""
        vectors = self._vectors_of({turn for each in batch for turn in each.turns})
        sources = [
            Source.of([(t, vectors[t]) for t in each.turns if t in vectors]) for each in batch
        ]
        if is_training:
            for place in torch.nonzero(torch.rand(len(batch)) < _SILENCED_SHARE):
                sources[place] = sources[place].silenced()
        return (
            pad_sequence([torch.from_numpy(each.vectors) for each in sources], batch_first=True),
            torch.tensor([len(each.vectors) for each in sources]),
            torch.from_numpy(np.stack([self._vocabulary.mentions(each.text) for each in sources])),
            torch.from_numpy(framed([each.pieces for each in batch])),
        )
