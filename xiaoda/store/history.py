"""Changing a table in versions, so that an import is whole, can be undone, and holds up no turn.

A row counts from the version in which it was `born` until the one in which it `died`. An import
writes the next version in many short transactions, unseen, and a last small one makes it current.
"""

import time
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from more_itertools import chunked
from sqlalchemy import Column, Table, bindparam, func, select
from sqlalchemy.sql import ClauseElement, Executable

from xiaoda.errors import XiaodaError
from xiaoda.store.database import Database, new_revision
from xiaoda.store.schema import versions

_ROWS_AT_ONCE = 2000


@dataclass(frozen=True)
class Version:
    number: int = 0
    #: Tells it from another of the same number, as after an undo or in a restored database.
    token: str = ""
    #: The file that was imported. Empty for a seed, which cannot be undone.
    source: str = ""


class History:
    def __init__(self, database: Database, table: Table) -> None:
        self._database, self._table = database, table
        self._lock = database.lock(table.name)
        self._is_ours = versions.c.shelf == table.name
        self._is_in_force = self._is_ours & ~versions.c.is_undone
        head = select(func.max(versions.c.number)).where(self._is_in_force).scalar_subquery()
        self.is_current = (table.c.born <= head) & (func.coalesce(table.c.died, head + 1) > head)

    def revision(self) -> str:
        """Changes whenever the current rows do."""
        return self._database.fact(self._table.name) or ""

    def head(self) -> Version:
        query = select(versions.c.number, versions.c.token, versions.c.source)
        query = query.where(self._is_in_force).order_by(versions.c.number.desc()).limit(1)
        with self._database.reading() as connection:
            return Version(*connection.execute(query).first() or ())

    @contextmanager
    def editing(self) -> Iterator[None]:
        """Hold this from reading the rows until `commit`, so that no other edit comes between."""
        with self._lock:
            yield

    def commit(self, retired: Iterable[int], added: Iterable[dict[str, Any]], source: str) -> None:
        """`retired` holds the keys of rows."""
        table, number = self._table, self.head().number + 1
        self._discard_from(number)
        retire = table.update().where(table.c.key == bindparam("old")).values(died=number)
        self._write(retire, ({"old": key} for key in retired))
        self._write(table.insert().values(born=number), added)
        version = vars(Version(number, uuid.uuid4().hex, source))
        with self._database.writing() as connection:
            connection.execute(versions.insert().values(shelf=table.name, is_undone=False), version)
            new_revision(connection, table.name)

    def undo(self) -> str:
        """Go back one version; return the name of the file whose import was undone."""
        with self.editing():
            head = self.head()
            if not head.source:
                raise XiaodaError("There is no import to undo.")
            is_head = self._is_ours & (versions.c.number == head.number)
            with self._database.writing() as connection:
                connection.execute(versions.update().where(is_head).values(is_undone=True))
                new_revision(connection, self._table.name)
        return head.source

    def erase(self, condition: ClauseElement) -> int:
        """Remove rows from every version, so that no undo brings them back; count the current."""
        counting = select(func.count()).select_from(self._table).where(condition, self.is_current)
        with self.editing(), self._database.writing() as connection:
            count = connection.scalar(counting)
            connection.execute(self._table.delete().where(condition))
            new_revision(connection, self._table.name)
        return count

    def touched_since(self, version: Version, column: Column) -> set[Any] | None:
        """That column of the rows that may differ since then. None if the version is unknown."""
        since, table = min(version.number, self.head().number), self._table
        is_that = self._is_ours & (versions.c.token == version.token)
        with self._database.reading() as connection:
            touched = {
                value
                for end in (table.c.born, table.c.died)
                for value in connection.scalars(select(column).where(end > since))
            }
            return touched if connection.execute(select(versions).where(is_that)).first() else None

    def _discard_from(self, number: int) -> None:
        """What an import that was undone or killed has left."""
        table = self._table
        with self._database.writing() as connection:
            connection.execute(versions.delete().where(self._is_ours, versions.c.number >= number))
        for end, mend in (
            (table.c.born, table.delete()),
            (table.c.died, table.update().values(died=None)),
        ):
            with self._database.reading() as connection:
                keys = connection.scalars(select(table.c.key).where(end >= number)).all()
            self._write(mend.where(table.c.key == bindparam("old")), ({"old": k} for k in keys))

    def _write(self, statement: Executable, rows: Iterable[dict[str, Any]]) -> None:
        for batch in chunked(rows, _ROWS_AT_ONCE):
            started = time.monotonic()
            with self._database.writing() as connection:
                connection.execute(statement, batch)
            if len(batch) == _ROWS_AT_ONCE:
                # SQLite keeps no queue of writers, so a waiting turn gets in only during a gap.
                time.sleep((time.monotonic() - started) / 2)
