"""fastText word vectors, which give even an unseen word a vector from its parts."""

import contextlib
import io
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import fasttext
import numpy as np

from xiaoda.errors import XiaodaError

WordVectors = Callable[[str], np.ndarray]


def train_vectors(sentences: Iterable[list[str]], width: int, epochs: int, path: Path) -> None:
    with TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus.txt")
        corpus.write_text("".join(f"{' '.join(words)}\n" for words in sentences), encoding="utf-8")
        model = fasttext.train_unsupervised(
            str(corpus),
            dim=width,
            epoch=epochs,
            minCount=1,
            minn=1,  # Most Chinese words have one to three characters.
            maxn=3,
            bucket=20_000,
            t=0.01,  # In a corpus this small, the default would sample most words away.
            thread=1,  # More threads would make training unrepeatable.
            verbose=0,
        )
    model.save_model(str(path))


def load_vectors(path: Path) -> WordVectors:
    """Open a fastText `.bin`, or a `.vec` in the word2vec text format."""
    try:
        if path.suffix.lower() == ".bin":
            with contextlib.redirect_stderr(io.StringIO()):  # It prints a notice about its API.
                return fasttext.load_model(str(path)).get_word_vector
        return _ListedVectors(path)
    except (OSError, ValueError) as error:
        raise XiaodaError(
            f"{path}: cannot be read as word vectors ({error}). "
            "Give a fastText .bin file, or a UTF-8 .vec file."
        ) from error


class _ListedVectors:
    """A `.vec` has no subwords, so a word that it lacks gets the mean of its characters."""

    def __init__(self, path: Path) -> None:
        with path.open(encoding="utf-8-sig") as lines:
            rows = (line.rstrip().split(" ") for line in lines)
            # A line of two fields is the header, which gives the counts.
            self._vectors = {row[0]: np.array(row[1:], np.float32) for row in rows if len(row) > 2}
        widths = {len(vector) for vector in self._vectors.values()}
        if len(widths) != 1:
            raise ValueError("its lines do not all hold the same count of numbers")
        self._unknown = np.zeros(widths.pop(), np.float32)

    def __call__(self, word: str) -> np.ndarray:
        parts = [word] if word in self._vectors else list(word)
        return np.mean([self._vectors.get(part, self._unknown) for part in parts], axis=0)
