"""Opening the database, brought up to this release's schema."""

import json
import os
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

# Rasa holds SQLAlchemy at 1.4, which otherwise greets every process with a notice about 2.0.
os.environ.setdefault("SQLALCHEMY_SILENCE_UBER_WARNING", "1")

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from filelock import FileLock
from sqlalchemy import create_engine, event, select
from sqlalchemy.engine import URL, Connection
from sqlalchemy.exc import DatabaseError
from sqlalchemy.pool import QueuePool

from xiaoda.errors import XiaodaError
from xiaoda.store.schema import facts

_BUSY_SECONDS = 30


class Database:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            future=True,
            poolclass=QueuePool,
            connect_args={"check_same_thread": False, "timeout": _BUSY_SECONDS},
            json_serializer=partial(json.dumps, ensure_ascii=False),
            # Errors are logged, and their parameters would be what customers said.
            hide_parameters=True,
        )
        event.listen(self._engine, "connect", _configure)
        try:
            with FileLock(f"{path}.lock"):
                self._migrate()
        except DatabaseError as error:
            raise XiaodaError(
                f"{path}: cannot be opened ({error.orig}). Check its permissions and the free "
                "disk space, or put a backup in its place."
            ) from error
        except CommandError as error:
            raise XiaodaError(f"{path}: was written by a newer Xiaoda. Upgrade it.") from error

    def reading(self) -> Connection:
        return self._engine.connect()

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction that takes the write lock first, so that what it reads stays true."""
        with self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def lock(self, name: str) -> FileLock:
        """For work that spans several transactions, and that only one process may do at a time."""
        return FileLock(f"{self._path}.{name}.lock")

    def fact(self, name: str) -> str | None:
        with self.reading() as connection:
            return connection.scalar(select(facts.c.value).where(facts.c.name == name))

    def works(self) -> bool:
        try:
            with self.writing() as connection:
                connection.execute(select(facts).limit(1)).all()
        except DatabaseError:
            return False
        return True

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", "xiaoda.store:migrations")
        with self.writing() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def record_fact(connection: Connection, name: str, value: str) -> None:
    connection.execute(facts.delete().where(facts.c.name == name))
    connection.execute(facts.insert(), {"name": name, "value": value})


def new_revision(connection: Connection, name: str) -> None:
    """Random, not counted, so that no index is taken for that of a restored database."""
    record_fact(connection, name, uuid.uuid4().hex)


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # `Database.writing` begins its own transactions.
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA foreign_keys = ON")
