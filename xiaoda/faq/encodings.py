"""The encoder's vectors for the stored questions, kept on disk so that none is encoded twice."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from more_itertools import chunked

from xiaoda.encoders.encoder import Encoder, Tokens
from xiaoda.progress import with_progress
from xiaoda.store.derived import DerivedFile

_SCHEMA = """
CREATE TABLE IF NOT EXISTS encodings (text TEXT PRIMARY KEY, ids BLOB, step REAL, levels BLOB);
"""


@dataclass(frozen=True)
class Encoding:
    """A text's tokens, less punctuation. Their vectors are kept in a byte for each value."""

    ids: list[int]
    step: float
    levels: np.ndarray  # (tokens, width)

    @classmethod
    def of(cls, text: str, tokens: Tokens) -> "Encoding":
        spoken = [any(map(str.isalnum, text[start:end])) for start, end in tokens.spans]
        vectors = tokens.vectors[np.array(spoken, bool)]
        step = float(np.abs(vectors).max(initial=1e-6)) / 127
        ids = tokens.ids[np.array(spoken, bool)].tolist()
        return cls(ids, step, np.rint(vectors / step).astype(np.int8))

    @property
    def vectors(self) -> np.ndarray:
        return self.levels.astype(np.float32) * np.float32(self.step)


class Encodings:
    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def _file(self) -> DerivedFile:
        return DerivedFile(self.path, _SCHEMA)

    def missing(self, texts: Iterable[str]) -> list[str]:
        wanted = dict.fromkeys(texts)
        for (text,) in self._file.read_for("SELECT text FROM encodings WHERE text IN", [*wanted]):
            del wanted[text]
        return list(wanted)

    def add(self, texts: Collection[str], encoder: Encoder) -> None:
        """Written as it goes, so that an import that was killed need not start again."""
        encoded = with_progress(encoder.many(texts), "Encoding questions", len(texts))
        encodings = ((text, Encoding.of(text, tokens)) for text, tokens in encoded)
        rows = (
            (text, np.array(each.ids, np.int32).tobytes(), each.step, each.levels.tobytes())
            for text, each in encodings
        )
        for batch in chunked(rows, 500):
            self._file.write("INSERT OR IGNORE INTO encodings VALUES (?, ?, ?, ?)", batch)

    def of(self, texts: Iterable[str]) -> dict[str, Encoding]:
        found = {}
        for text, ids, step, levels in self._file.read_for(
            "SELECT * FROM encodings WHERE text IN", texts
        ):
            ids = np.frombuffer(ids, np.int32).tolist()
            shape = (len(ids), -1 if ids else 0)
            found[text] = Encoding(ids, step, np.frombuffer(levels, np.int8).reshape(shape))
        return found
