"""Working out what a file would change in the stored graph, and making that change."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from more_itertools import chunked

from xiaoda.graph.names import other_names
from xiaoda.graph.quantities import quantity_in
from xiaoda.graph.sheet import GraphSheet
from xiaoda.graph.shelf import BACKWARDS, NAME, OTHER_NAME, Fact, GraphShelf
from xiaoda.graph.spelling import LONGEST_NAME, spelling
from xiaoda.progress import with_progress

#: An attribute and a value; for a name, nothing, its kind and its spelling.
_Row = tuple[str, str, str]


@dataclass
class GraphPlan:
    sheet: GraphSheet
    is_demo: bool
    added: list[tuple[str, _Row]] = field(default_factory=list)
    #: The keys of rows.
    retired: list[int] = field(default_factory=list)
    counts: dict[str, int] = field(
        default_factory=lambda: {"added": 0, "unchanged": 0, "removed": 0}
    )

    def commit(self, shelf: GraphShelf, source: str) -> None:
        if self.added or self.retired:
            shelf.history.commit(self.retired, self._rows(), source)

    def compare(self, thing: str, stored: list[Fact], *, alone: bool) -> None:
        """The file's values for an attribute take the place of the stored ones."""
        facts = dict.fromkeys(self.sheet.things[thing])
        given = {attribute for attribute, _ in facts}
        kept = [
            (f.attribute, f.value) for f in stored if not alone and f.attribute not in {"", *given}
        ]
        name = spelling(thing)
        names = [(NAME, name), (BACKWARDS, name[::-1])]
        names += [(OTHER_NAME, each) for each in sorted(other_names(thing, [*facts, *kept]))]
        wanted = dict.fromkeys(
            [(*fact, "") for fact in [*kept, *facts]] + [("", *n) for n in names]
        )
        for fact in stored:
            row = (fact.attribute, fact.value, "" if fact.attribute else fact.spelling or "")
            if row in wanted:
                del wanted[row]
                self.counts["unchanged"] += row[:2] in facts
            else:
                self.retire(fact)
        self.added += [(thing, row) for row in wanted]
        self.counts["added"] += sum(bool(attribute) for attribute, _, _ in wanted)

    def retire(self, fact: Fact) -> None:
        self.retired.append(fact.key)
        self.counts["removed"] += bool(fact.attribute)

    def _rows(self) -> Iterator[dict[str, Any]]:
        for thing, (attribute, value, name) in with_progress(self.added, "Storing"):
            quantity = quantity_in(value) if attribute else None
            yield {
                "thing": thing,
                "attribute": attribute,
                "value": value,
                "spelling": name or (spelling(value) if len(value) <= LONGEST_NAME else None),
                "unit": quantity and quantity.unit,
                "amount": quantity and quantity.amount,
                "is_demo": self.is_demo,
            }


def plan_graph_import(
    sheet: GraphSheet, shelf: GraphShelf, *, alone: bool = False, is_demo: bool = False
) -> GraphPlan:
    """The demo's things go when the first real ones come, so that no comparison mixes the two."""
    plan = GraphPlan(sheet, is_demo)
    for fact in shelf.everything() if alone else shelf.demo():
        is_replaced = fact.is_demo != is_demo or (alone and fact.thing not in sheet.things)
        if is_replaced:
            plan.retire(fact)
    for things in chunked(with_progress(sheet.things, "Comparing"), 500):
        stored = defaultdict(list)
        for fact in shelf.rows_of(things):
            if fact.is_demo == is_demo:
                stored[fact.thing].append(fact)
        for thing in things:
            plan.compare(thing, stored[thing], alone=alone)
    return plan
