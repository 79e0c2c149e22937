"""The pieces that replies are written in: characters, and their commonest runs."""

from collections.abc import Iterable, Sequence

import numpy as np
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

PAD, START, END, UNKNOWN = range(4)
#: The output layer is most of the network's work, and grows with these.
_PIECES, _CHARACTERS = 3300, 3000


class Vocabulary:
    def __init__(self, saved: str) -> None:
        self.saved = saved
        self._tokenizer = Tokenizer.from_str(saved)
        self._ids: dict[str, int] = self._tokenizer.get_vocab()
        self.pieces = sorted(self._ids, key=self._ids.__getitem__)

    @classmethod
    def learn(cls, replies: Iterable[str]) -> "Vocabulary":
        tokenizer = Tokenizer(models.BPE(unk_token="<unknown>"))
        tokenizer.pre_tokenizer = pre_tokenizers.Punctuation()
        tokenizer.decoder = decoders.Fuse()
        trainer = trainers.BpeTrainer(
            vocab_size=_PIECES,
            limit_alphabet=_CHARACTERS,
            min_frequency=2,
            special_tokens=["<pad>", "<start>", "<end>", "<unknown>"],
            show_progress=False,
        )
        tokenizer.train_from_iterator(sorted(set(replies)), trainer)
        return cls(tokenizer.to_str())

    def __len__(self) -> int:
        return len(self.pieces)

    def mentions(self, text: str) -> np.ndarray:
        """For each piece, 1 if the text holds it."""
        marks = np.zeros(len(self), np.float32)
        runs = (text[start : start + n] for start in range(len(text)) for n in range(1, 5))
        marks[[self._ids[run] for run in runs if run in self._ids]] = 1
        return marks

    def encode(self, reply: str) -> list[int]:
        return self._tokenizer.encode(reply).ids

    def decode(self, pieces: Sequence[int]) -> str:
        return self._tokenizer.decode(list(pieces))


def framed(replies: Sequence[Sequence[int]]) -> np.ndarray:
    """(replies, longest + 2): each between START and END, then padded."""
    rows = np.full((len(replies), max(map(len, replies)) + 2), PAD, np.int64)
    for row, pieces in zip(rows, replies, strict=True):
        row[: len(pieces) + 2] = [START, *pieces, END]
    return rows
