"""The FAQ in the database."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from itertools import chain

from more_itertools import chunked
from sqlalchemy import bindparam, func, select
from sqlalchemy.sql import Select

from xiaoda.faq.entry import Entry
from xiaoda.store.database import Database
from xiaoda.store.history import History, Version
from xiaoda.store.schema import faq_entries

_FIELDS = [field.name for field in fields(Entry)]
_TABLE = faq_entries.c


@dataclass(frozen=True)
class Shelved:
    """An entry with its row."""

    entry: Entry
    key: int
    position: int


class FaqShelf:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.history = History(database, faq_entries)
        columns = [_TABLE[name] for name in ["key", "position", *_FIELDS]]
        self._all = select(*columns).where(self.history.is_current)
        self._in_order = self._all.order_by(_TABLE.position)
        self._with_ids = self._all.where(_TABLE.id.in_(bindparam("values", expanding=True)))

    def entries(self) -> list[Entry]:
        return [each.entry for each in self.everything()]

    def own(self) -> Iterator[Entry]:
        return (each.entry for each in self.everything() if not each.entry.is_demo)

    def count(self) -> int:
        with self._database.reading() as connection:
            return connection.scalar(select(func.count()).where(self.history.is_current))

    def first(self, count: int, *, is_demo: bool) -> list[Entry]:
        query = self._in_order.where(_TABLE.is_demo == is_demo).limit(count)
        return [each.entry for each in self._read(query)]

    def entry(self, entry_id: str) -> Entry | None:
        return next((each.entry for each in self.with_ids([entry_id])), None)

    def everything(self) -> Iterator[Shelved]:
        return self._read(self._in_order)

    def with_ids(self, ids: Iterable[str]) -> Iterator[Shelved]:
        return self._read_for(self._with_ids, ids)

    def asking(self, bare_questions: Iterable[str]) -> Iterator[Shelved]:
        is_asked = _TABLE.bare_question.in_(bindparam("values", expanding=True))
        return self._read_for(self._all.where(is_asked), bare_questions)

    def touched_since(self, version: Version) -> set[str] | None:
        return self.history.touched_since(version, _TABLE.id)

    def has_demo(self) -> bool:
        return bool(self.first(1, is_demo=True))

    def remove_demo(self) -> int:
        return self.history.erase(_TABLE.is_demo)

    def commit(
        self,
        added: Iterable[Entry],
        changed: Iterable[tuple[Shelved, Entry]],
        removed: Iterable[Shelved],
        source: str,
    ) -> None:
        """Call it while `history.editing()` is held. A changed entry keeps its position."""
        with self._database.reading() as connection:
            highest = select(func.max(_TABLE.position))
            # Asked apart, each is the end of an index.
            ends = (connection.scalar(highest.filter_by(is_demo=each)) for each in (False, True))
            last = max(end or 0 for end in ends)
        changed = list(changed)
        placed = chain(((old.position, new) for old, new in changed), enumerate(added, last + 1))
        self.history.commit(
            (old.key for old in chain(removed, (old for old, _ in changed))),
            (
                {name: getattr(entry, name) for name in [*_FIELDS, "bare_question"]}
                | {"position": position}
                for position, entry in placed
            ),
            source,
        )

    def _read_for(self, query: Select, values: Iterable[str]) -> Iterator[Shelved]:
        for batch in chunked(values, 2000):
            yield from self._read(query, values=batch)

    def _read(self, query: Select, **values: object) -> Iterator[Shelved]:
        with self._database.reading() as connection:
            rows = connection.execute(query, values)
            for key, position, entry_id, question, answer, similar, *rest in rows:
                entry = Entry(entry_id, question, answer, tuple(similar), *rest)
                yield Shelved(entry, key, position)
