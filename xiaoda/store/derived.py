"""SQLite files of data that can be made again, and is read too often to go through SQLAlchemy."""

import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from more_itertools import chunked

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
