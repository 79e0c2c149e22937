"""The graph's attributes, for questions that name no thing to take them from."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from xiaoda.graph.concepts import concepts, concepts_of
from xiaoda.graph.spelling import spans, spelling

_MOST_OF_A_KIND = 10


class Catalog:
    def __init__(self, units: Mapping[str, Counter[str | None]], *, is_demo: bool) -> None:
        """`units` tells, for each attribute, how many of its values are in each unit."""
        self._units, self.is_demo = units, is_demo
        #: Commonest first.
        self.attributes = sorted(units, key=lambda attribute: -units[attribute].total())
        self._by_spelling = {spelling(attribute): attribute for attribute in self.attributes[::-1]}
        self._by_concept = defaultdict(list)
        for attribute in self.attributes:
            for concept in concepts_of(attribute):
                self._by_concept[concept].append(attribute)

    def evoked_by(self, text: str) -> list[str]:
        """Those that the text names, or has an everyday word for."""
        named = (self._by_spelling.get(text[start:end]) for start, end in spans(list(text)))
        cued = (
            attribute
            for concept in concepts()
            if concept in self._by_concept and concept.cue.search(text)
            for attribute in self._by_concept[concept][:_MOST_OF_A_KIND]
        )
        return list(dict.fromkeys([*filter(None, named), *cued]))

    def usual_unit(self, attribute: str) -> str | None:
        """None if few of its values are numbers."""
        counts = self._units.get(attribute, Counter())
        unit = max(counts.keys() - {None}, key=lambda unit: (counts[unit], unit), default=None)
        return unit if 4 * counts[unit] >= counts.total() else None
