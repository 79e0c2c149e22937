"""The graph in the database. Its indexes are all that searching it needs."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from sqlalchemy import bindparam, func, select
from sqlalchemy.sql import Select

from xiaoda.store.database import Database
from xiaoda.store.history import History
from xiaoda.store.schema import triples

#: Rows with no attribute say, by these values, what their spelling is to their thing. A name
#: is kept backwards too, so that the index finds it by its end as well as by its beginning.
NAME, OTHER_NAME, BACKWARDS = "name", "other name", "backwards"

_ROW = triples.c
_FIRST_ROWS, _MOST_ROWS = 100, 2000
_LAST_CHARACTER = chr(0x10FFFF)


class Fact(NamedTuple):
    thing: str
    attribute: str
    value: str
    unit: str | None
    amount: float | None
    spelling: str | None
    is_demo: bool
    key: int


class GraphShelf:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.history = History(database, triples)
        self._all = select(*(_ROW[name] for name in Fact._fields)).where(self.history.is_current)
        some = bindparam("some", expanding=True)
        self._of_things = self._all.where(_ROW.thing.in_(some)).order_by(_ROW.key)
        self._under = self._all.where(_ROW.attribute == bindparam("attribute"))
        self._spelled = self._under.where(_ROW.spelling.in_(some)).limit(_MOST_ROWS)

    def rows_of(self, things: Collection[str]) -> list[Fact]:
        return self._read(self._of_things, some=list(things))

    def facts_of(self, things: Collection[str]) -> dict[str, dict[str, list[Fact]]]:
        """For each thing, its facts by attribute."""
        facts: dict[str, dict[str, list[Fact]]] = {thing: defaultdict(list) for thing in things}
        for fact in self.rows_of(things):
            if fact.attribute:
                facts[fact.thing][fact.attribute].append(fact)
        return {thing: dict(each) for thing, each in facts.items() if each}

    def named(self, spellings: Collection[str]) -> list[Fact]:
        return [row for row in self.valued("", spellings) if row.value != BACKWARDS]

    def named_partly(self, part: str, count: int) -> list[str]:
        """The things whose name begins or ends so."""
        # Adding nothing to the column keeps SQLite from choosing the other index.
        names = self._all.where(_ROW.attribute + "" == "").limit(count)
        return list(
            dict.fromkeys(
                row.thing
                for start, is_backwards in ((part, False), (part[::-1], True))
                for row in self._read(
                    names.where(
                        _ROW.spelling.between(start, start + _LAST_CHARACTER),
                        (_ROW.value == BACKWARDS) == is_backwards,
                    )
                )
            )
        )

    def valued(self, attribute: str, spellings: Collection[str]) -> list[Fact]:
        return self._read(self._spelled, attribute=attribute, some=list(spellings))

    def with_value(self, spellings: Collection[str]) -> list[Fact]:
        is_spelled = _ROW.spelling.in_(list(spellings)) & (_ROW.attribute != "")
        return self._read(self._all.where(is_spelled).limit(_MOST_ROWS))

    def holding(self, attribute: str, words: str) -> list[Fact]:
        holds = _ROW.value.contains(words, autoescape=True)
        return self._read(self._under.where(holds).limit(_MOST_ROWS), attribute=attribute)

    def in_order(
        self,
        attribute: str,
        unit: str,
        is_descending: bool,
        bounds: tuple[float, float] = (-math.inf, math.inf),
        things: Collection[str] | None = None,
    ) -> Iterator[Fact]:
        query = self._under.where(_ROW.unit == unit, _ROW.amount.between(*bounds))
        if things is not None:
            query = query.where(_ROW.key.in_([fact.key for fact in self.rows_of(things)]))
        query = query.order_by(_ROW.amount.desc() if is_descending else _ROW.amount)
        # Most questions are settled by the first few.
        yield from self._read(query.limit(_FIRST_ROWS), attribute=attribute)
        yield from self._read(query.offset(_FIRST_ROWS).limit(_MOST_ROWS), attribute=attribute)

    def attributes(self) -> dict[str, Counter[str | None]]:
        """Each attribute, with how many of its values are in each unit."""
        query = select(_ROW.attribute, _ROW.unit, func.count()).where(self.history.is_current)
        units: dict[str, Counter[str | None]] = defaultdict(Counter)
        with self._database.reading() as connection:
            grouped = query.where(_ROW.attribute > "").group_by(_ROW.attribute, _ROW.unit)
            for attribute, unit, count in connection.execute(grouped):
                units[attribute][unit] = count
        return dict(units)

    def everything(self) -> Iterator[Fact]:
        with self._database.reading() as connection:
            yield from map(Fact._make, connection.execute(self._all))

    def demo(self) -> list[Fact]:
        return self._read(self._all.where(_ROW.is_demo == True))  # noqa: E712

    def has_demo(self) -> bool:
        return bool(self.demo())

    def remove_demo(self) -> None:
        self.history.erase(_ROW.is_demo)

    def _read(self, query: Select, **values: Any) -> list[Fact]:
        with self._database.reading() as connection:
            return list(map(Fact._make, connection.execute(query, values)))
