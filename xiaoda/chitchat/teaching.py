"""Training a generator, and putting it in service if it is good enough."""

import math
import random
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from filelock import FileLock
from more_itertools import chunked

from xiaoda.chitchat.pair import Pair
from xiaoda.chitchat.seq2seq.batches import Batches
from xiaoda.chitchat.seq2seq.export import exported
from xiaoda.chitchat.seq2seq.generator import Card, Generator
from xiaoda.chitchat.seq2seq.network import Seq2Seq
from xiaoda.chitchat.seq2seq.source import Source
from xiaoda.chitchat.seq2seq.trainer import Budget, Trainer
from xiaoda.chitchat.seq2seq.vocabulary import Vocabulary
from xiaoda.chitchat.shelf import ChatShelf
from xiaoda.errors import XiaodaError
from xiaoda.faq.question import QuestionReader
from xiaoda.fingerprint import digest, digest_code

MIN_PAIRS = 50
_MAX_VALIDATION_PAIRS = 2000
#: The own pairs repeat each reply, which the model should learn by heart; a corpus does not.
_OWN_DROPOUT, _CORPUS_DROPOUT = 0.03, 0.18


@dataclass(frozen=True)
class Lesson:
    own: Sequence[Pair]
    learned: Sequence[Pair]
    budget: Budget
    #: How many earlier turns the model reads.
    context: int = 0

    def split(self) -> tuple[list[Pair], list[Pair]]:
        """The pairs for training, and those for validation."""
        # Each own reply comes about eight times, which beside a corpus would take half the time.
        pairs = [*self.own[::3], *self.learned] if self.learned else list(self.own)
        # For the same reason, the own pairs would flatter a model, unless they are most of it.
        judges = self.learned if len(self.learned) > len(self.own) else pairs
        held_out = [pair for pair in judges if pair.is_held_out] or pairs[:1]
        count = min(len(held_out), _MAX_VALIDATION_PAIRS)
        return [p for p in pairs if not p.is_held_out], random.Random(0).sample(held_out, count)


@dataclass(frozen=True)
class Outcome:
    """Perplexities are for each character of the validation replies."""

    perplexity: float
    earlier_perplexity: float | None
    is_in_service: bool


def teach(
    shelf: ChatShelf, reader: QuestionReader, lesson: Lesson, *, even_if_worse: bool = False
) -> Outcome:
    training, validation = lesson.split()
    if len(training) < MIN_PAIRS:
        raise XiaodaError(
            f"Only {len(training)} pairs are left to train on, and {MIN_PAIRS} are needed. "
            "Name a larger corpus."
        )
    with FileLock(shelf.folder / "training.lock"):
        card = Card(reader.encoder_fingerprint, lesson.context, shelf.own_digest())
        candidate = _trained(shelf, reader, lesson, card)
        perplexity = perplexity_of(candidate, validation, reader)
        serving = shelf.generator(card.encoder)
        earlier = perplexity_of(serving, validation, reader) if serving else None
        is_worse = earlier is not None and perplexity > earlier and not even_if_worse
        if is_fit := math.isfinite(perplexity) and not is_worse:
            shelf.keep_learned(lesson.learned)
            shelf.model_file.parent.mkdir(exist_ok=True)
            candidate.save(shelf.model_file)
        for checkpoint in shelf.folder.glob("checkpoint-*"):
            checkpoint.unlink()
    return Outcome(perplexity, earlier, is_fit)


def perplexity_of(generator: Generator, pairs: Sequence[Pair], reader: QuestionReader) -> float:
    """Measured on the model as it is served."""
    total = 0.0
    for some in chunked(pairs, 200):
        turns = [pair.turns(generator.card.context) for pair in some]
        reader.encode(texts := {turn for each in turns for turn in each})
        vectors = reader.stored_vectors(texts)
        for pair, each in zip(some, turns, strict=True):
            source = Source.of([(turn, vectors[turn]) for turn in each if turn in vectors])
            total += generator.log_probabilities(source, [pair.reply])[0].sum()
    return float(np.exp(-total / sum(len(pair.reply) + 1 for pair in pairs)))


def _trained(shelf: ChatShelf, reader: QuestionReader, lesson: Lesson, card: Card) -> Generator:
    started, parts = time.monotonic(), lesson.split()
    texts: Collection[str] = {t for part in parts for p in part for t in p.turns(lesson.context)}
    reader.encode(sorted(texts))
    name = digest(card, parts, digest_code("chitchat"))
    # The vocabulary is kept with the checkpoint, as ties make each learning of it differ.
    vocabulary_file = shelf.folder / f"checkpoint-{name}.json"
    checkpoint = vocabulary_file.with_suffix(".pt")
    if not checkpoint.exists():
        vocabulary_file.write_text(Vocabulary.learn(p.reply for p in parts[0]).saved, "utf-8")
    vocabulary = Vocabulary(vocabulary_file.read_text("utf-8"))

    training, validation = (
        Batches(p, vocabulary, reader.stored_vectors, card.context) for p in parts
    )
    torch.manual_seed(0)
    dropout = _CORPUS_DROPOUT if lesson.learned else _OWN_DROPOUT
    network = Seq2Seq(training.width, len(vocabulary), dropout)
    meanings = [reader.character_table.vectors(piece).mean(axis=0) for piece in vocabulary.pieces]
    network.decoder.start_from(torch.from_numpy(np.stack(meanings)))
    seconds = lesson.budget.seconds
    # Encoding counts against the budget, but never takes more than half of it.
    budget = Budget(lesson.budget.epochs, max(seconds - (time.monotonic() - started), seconds / 2))
    Trainer(network, training, validation, checkpoint).train(budget)
    return Generator(card, vocabulary, *exported(network))
