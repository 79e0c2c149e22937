"""A trained model in service: it scores replies, and writes its own."""

import json
import zipfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from xiaoda.chitchat.seq2seq.beam import beam_search
from xiaoda.chitchat.seq2seq.source import Source
from xiaoda.chitchat.seq2seq.vocabulary import PAD, UNKNOWN, Vocabulary, framed
from xiaoda.encoders.network import Network

BEAM_WIDTH = 10
_LONGEST_REPLY = 24
#: How much a reply loses for being likely whatever was said: λ of Li et al. (2016), eq. 9.
_BLANDNESS_WEIGHT = 0.5
#: An unknown character is one of about this many. Charging for that lets two vocabularies compare.
_UNKNOWN_CHARACTERS = 5000
_PARTS = ("card.json", "vocabulary.json", "encoder.onnx", "decoder.onnx")


@dataclass(frozen=True)
class Card:
    """What a model needs to be given, and what it was trained on."""

    encoder: str
    context: int
    corpus: str


class Written(NamedTuple):
    text: str
    #: The geometric mean of its pieces' probabilities.
    sureness: float
    #: For each piece, how much the prompt raised its log-probability.
    information: float


class Generator:
    def __init__(self, card: Card, vocabulary: Vocabulary, encoder: bytes, decoder: bytes) -> None:
        self.card, self._vocabulary = card, vocabulary
        self._networks = encoder, decoder
        self._encoder, self._decoder = Network(encoder), Network(decoder)

    @classmethod
    def load(cls, path: Path) -> "Generator":
        with zipfile.ZipFile(path) as archive:
            card, vocabulary, encoder, decoder = map(archive.read, _PARTS)
        return cls(Card(**json.loads(card)), Vocabulary(vocabulary.decode()), encoder, decoder)

    def save(self, path: Path) -> None:
        texts = json.dumps(asdict(self.card)), self._vocabulary.saved
        parts = *map(str.encode, texts), *self._networks
        with zipfile.ZipFile(unfinished := path.with_suffix(".part"), "w") as archive:
            for name, part in zip(_PARTS, parts, strict=True):
                archive.writestr(name, part)
        unfinished.replace(path)

    def log_probabilities(self, source: Source, replies: Sequence[str]) -> list[np.ndarray]:
        """Of each piece of each reply, and of its end."""
        return self._scored(source, list(map(self._vocabulary.encode, replies)))

    def write(self, source: Source) -> list[Written]:
        """The beam's replies, reranked by mutual information so that bland ones lose."""
        memory, mentions = self._read(source)

        def step(pieces: np.ndarray, state: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            next_pieces, state = self._decoder.outputs(pieces[:, None], state, memory, mentions)
            return next_pieces[:, 0], state

        if not (found := beam_search(step, np.tanh(memory[:, :1]), BEAM_WIDTH, _LONGEST_REPLY)):
            return []
        unprompted = self._scored(source.silenced(), [each.pieces for each in found])
        written = [
            Written(
                self._vocabulary.decode(each.pieces),
                float(np.exp(each.log_probability / len(alone))),
                float((each.log_probability - alone.sum()) / len(alone)),
            )
            for each, alone in zip(found, unprompted, strict=True)
        ]
        return sorted(written, key=_mutual_information, reverse=True)

    def _read(self, source: Source) -> tuple[np.ndarray, np.ndarray]:
        mentions = self._vocabulary.mentions(source.text)
        return self._encoder.on_batch(source.vectors[None]), mentions[None, None]

    def _scored(self, source: Source, replies: Sequence[Sequence[int]]) -> list[np.ndarray]:
        (memory, mentions), rows = self._read(source), framed(replies)
        state = np.tanh(memory[:, :1]).repeat(len(rows), axis=0)
        everything = self._decoder.on_batch(rows[:, :-1], state, memory, mentions)
        targets = rows[:, 1:]
        chosen = np.take_along_axis(everything, targets[..., None], axis=2)[..., 0]
        chosen -= (targets == UNKNOWN) * np.log(_UNKNOWN_CHARACTERS)
        return [row[target != PAD] for row, target in zip(chosen, targets, strict=True)]


def _mutual_information(written: Written) -> float:
    """log p(reply | prompt) - λ log p(reply), for each piece."""
    weight = _BLANDNESS_WEIGHT
    return (1 - weight) * np.log(written.sureness) + weight * written.information
