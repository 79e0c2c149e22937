"""Files of data that can be made again: pickled indexes, and SQLite without SQLAlchemy's cost."""

import logging
import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from more_itertools import chunked

logger = logging.getLogger(__name__)

_BUSY_SECONDS = 60


class DerivedFile:
    def __init__(self, path: Path, schema: str) -> None:
        path.parent.mkdir(exist_ok=True)
        self._connection = sqlite3.connect(path, _BUSY_SECONDS, check_same_thread=False)
        self._connection.executescript(
            "PRAGMA page_size = 32768; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            + schema
        )

    def read(self, query: str, *values: object) -> sqlite3.Cursor:
        return self._connection.execute(query, values)

    def read_for(self, query: str, values: Iterable[object]) -> Iterator[Any]:
        """The query ends in IN, and is run for some of the values at a time."""
        for batch in chunked(values, 2000):
            yield from self.read(f"{query} ({','.join('?' * len(batch))})", *batch).fetchall()

    def write(self, statement: str, rows: Iterable[tuple[Any, ...]]) -> None:
        with self._connection:
            self._connection.executemany(statement, rows)


def load_pickled(path: Path, recipe: str) -> Any:
    """None unless the file is whole, and was made by the same recipe."""
    try:
        with path.open("rb") as file:
            return pickle.load(file) if pickle.load(file) == recipe else None
    except FileNotFoundError:
        return None
    except Exception:  # A damaged pickle can raise anything.
        logger.warning("%s is damaged and will be rebuilt.", path)
        return None


def save_pickled(path: Path, recipe: str, value: object) -> None:
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        pickle.dump(recipe, file)
        pickle.dump(value, file)
    unfinished.replace(path)
