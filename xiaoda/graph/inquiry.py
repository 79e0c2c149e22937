"""One question to the graph, with what every way of answering it needs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from xiaoda.graph.answer import Focus
from xiaoda.graph.attributes import AttributeMatcher, Reading
from xiaoda.graph.catalog import Catalog
from xiaoda.graph.mentions import Mention, find_mentions
from xiaoda.graph.names import listed_names
from xiaoda.graph.phrase import taking, without_openers
from xiaoda.graph.shelf import Fact, GraphShelf

#: A thing's facts, by attribute.
Facts = Mapping[str, Sequence[Fact]]

_MOST_MENTIONS = 8


@dataclass(frozen=True)
class Inquiry:
    typed: str
    parts: list[str]
    focus: Focus
    shelf: GraphShelf
    catalog: Catalog
    matcher: AttributeMatcher

    @cached_property
    def text(self) -> str:
        return "".join(self.parts)

    @cached_property
    def mentions(self) -> list[Mention]:
        return find_mentions(self.parts, self.shelf)[:_MOST_MENTIONS]

    @cached_property
    def facts(self) -> Mapping[str, Facts]:
        """Of the things that are mentioned or in focus."""
        things = {thing for each in self.mentions for thing in each.things} | {self.focus.thing}
        return self.shelf.facts_of([thing for thing in things if thing]) if any(things) else {}

    def without(self, mentions: Iterable[Mention]) -> str:
        text = self.text
        for mention in mentions:
            text = taking(text, mention.start, mention.end)
        return without_openers(text)

    def readings(self, text: str, facts: Facts) -> list[Reading]:
        values = {attribute: [fact.value for fact in each] for attribute, each in facts.items()}
        return self.matcher.readings(text, values)

    def named_among(self, text: str, attributes: Iterable[str]) -> Reading | None:
        readings = self.readings(text, dict.fromkeys(attributes, ()))
        return next((reading for reading in readings if reading.start is not None), None)

    def named(self, text: str) -> Reading | None:
        """The attribute that the text names, of all in the graph."""
        return self.named_among(text, self.catalog.evoked_by(text))

    def things_in(self, facts: Sequence[Fact]) -> list[str]:
        """The things that these values name. A cell may list several."""
        names = [name for fact in facts for name in (fact.spelling, *listed_names(fact.value))]
        rows = self.shelf.named([name for name in names if name])
        rows.sort(key=lambda row: names.index(row.spelling))
        return list(dict.fromkeys(row.thing for row in rows))
