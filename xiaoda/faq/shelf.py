"""The FAQ in the database."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from sqlalchemy import bindparam, select

from xiaoda.errors import XiaodaError
from xiaoda.faq.entry import Entry
from xiaoda.store.database import Database, new_revision
from xiaoda.store.schema import faq_entries

_REVISION = "faq_revision"
_FIELDS = [field.name for field in fields(Entry)]
_ENTRIES = select(*(faq_entries.c[name] for name in _FIELDS)).order_by(faq_entries.c.position)
_HAS_KEY = faq_entries.c.id == bindparam("key")


@dataclass(frozen=True)
class Changes:
    added: int
    changed: int
    unchanged: int
    removed: int


class FaqShelf:
    def __init__(self, database: Database) -> None:
        self._database = database

    def revision(self) -> str:
        return self._database.fact(_REVISION) or ""

    def entries(self) -> list[Entry]:
        with self._database.reading() as connection:
            return _read(connection.execute(_ENTRIES))

    def entry(self, entry_id: str) -> Entry | None:
        with self._database.reading() as connection:
            found = _read(connection.execute(_ENTRIES.where(_HAS_KEY), {"key": entry_id}))
        return found[0] if found else None

    def has_demo(self) -> bool:
        with self._database.reading() as connection:
            return connection.scalar(_ENTRIES.where(faq_entries.c.is_demo).limit(1)) is not None

    def remove_demo(self) -> int:
        with self._database.writing() as connection:
            new_revision(connection, _REVISION)
            return connection.execute(faq_entries.delete().where(faq_entries.c.is_demo)).rowcount

    def put(self, entries: Sequence[Entry], *, alone: bool = False, force: bool = False) -> Changes:
        """Add or update by id, all or nothing. With `alone`, every other entry is removed."""
        with self._database.writing() as connection:
            stored = {entry.id: entry for entry in _read(connection.execute(_ENTRIES))}
            pairs = [(stored[entry.id], entry) for entry in entries if entry.id in stored]
            if not (alone or force):
                _refuse_to_overwrite_strangers(pairs)
            added = [entry for entry in entries if entry.id not in stored]
            # A demo entry that comes back unedited is still a demo.
            changed = [new for old, new in pairs if replace(new, is_demo=old.is_demo) != old]
            removed = stored.keys() - {entry.id for entry in entries} if alone else set()

            if removed:
                connection.execute(
                    faq_entries.delete().where(_HAS_KEY), [{"key": k} for k in removed]
                )
            if changed:
                rows = [_row(entry) | {"key": entry.id} for entry in changed]
                connection.execute(faq_entries.update().where(_HAS_KEY), rows)
            if added:
                connection.execute(faq_entries.insert(), list(map(_row, added)))
            if added or changed or removed:
                new_revision(connection, _REVISION)
        return Changes(len(added), len(changed), len(pairs) - len(changed), len(removed))


def _refuse_to_overwrite_strangers(pairs: Sequence[tuple[Entry, Entry]]) -> None:
    """Two unrelated sheets that both count from 1 are not an edit of one another."""
    strangers = [
        (old, new)
        for old, new in pairs
        if not old.is_demo and old.answer != new.answer and not {*old.questions} & {*new.questions}
    ]
    if len(strangers) > max(1, len(pairs) / 2):
        old, new = strangers[0]
        raise XiaodaError(
            f"{len(strangers)} of its ids belong to other entries: {old.id} is stored as "
            f"“{old.question}”, and would become “{new.question}”. Remove the id column to add "
            "these as new entries, or pass --overwrite (these ids) or --replace (the whole FAQ)."
        )


def _read(rows: Iterable[Any]) -> list[Entry]:
    return [Entry(**{**row._mapping, "similar": tuple(row.similar)}) for row in rows]


def _row(entry: Entry) -> dict[str, object]:
    return {name: getattr(entry, name) for name in _FIELDS}
