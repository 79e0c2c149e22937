"""Answering a question from the graph, in whichever way fits it."""

from dataclasses import replace

from xiaoda.encoders.encoder import CharacterTable
from xiaoda.graph.answer import Focus, GraphAnswer
from xiaoda.graph.attributes import AttributeMatcher
from xiaoda.graph.catalog import Catalog
from xiaoda.graph.comparing import compare, superlative, within_bounds
from xiaoda.graph.inquiry import Inquiry
from xiaoda.graph.lookup import ask_for_the_thing, go_on, look_up
from xiaoda.graph.selecting import by_value
from xiaoda.graph.shelf import GraphShelf
from xiaoda.graph.spelling import pieces
from xiaoda.store.watch import watch

#: A longer message tells a story, and is not a question about a thing.
_MAX_CHARACTERS = 100
_WAYS = (compare, superlative, within_bounds, look_up, by_value, go_on, ask_for_the_thing)
_ORDER = ("sure", "likely", "weak", "guess")


class Graph:
    """Call `update` or `follow` before the first question."""

    def __init__(self, shelf: GraphShelf, table: CharacterTable) -> None:
        self._shelf = shelf
        self._matcher = AttributeMatcher(table)

    def ask(self, text: str, focus: Focus | None = None) -> GraphAnswer | None:
        catalog = self._catalog
        if not catalog.attributes or len(text) > _MAX_CHARACTERS:
            return None
        inquiry = Inquiry(
            text.strip(), pieces(text), focus or Focus(), self._shelf, catalog, self._matcher
        )
        answers = []
        for answer in filter(None, (way(inquiry) for way in _WAYS)):
            answers.append(replace(answer, is_demo=catalog.is_demo))
            if answer.standing == "sure":
                break
        return min(answers, key=lambda a: (_ORDER.index(a.standing), not a.answers), default=None)

    def update(self) -> None:
        self._catalog = Catalog(self._shelf.attributes(), is_demo=self._shelf.has_demo())

    def follow(self) -> None:
        watch("graph", self._shelf.history.revision, self.update)
