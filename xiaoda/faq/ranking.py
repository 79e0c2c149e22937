"""What an index needs of a ranker, whether that holds its FAQ in memory or on disk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from xiaoda.encoders.encoder import CharacterTable
from xiaoda.faq.entry import Entry
from xiaoda.faq.question import Question

#: How many stored questions each way of recall hands on.
RECALLED = 12


@dataclass(frozen=True)
class Match:
    entry: Entry
    score: float
    #: The entry's question that matched best, and all of them that the ranker has at hand.
    matched: Question
    wordings: Sequence[Question]
    #: The entry takes another side of a contrast than the customer does.
    conflicts: bool


@dataclass(frozen=True)
class Probe:
    """A stored question that plays a customer's."""

    number: int
    question: Question
    entry: Entry


class Ranker(Protocol):
    entry_count: int
    #: What an entry can score by a chance word or two; leading only that is no lead.
    chance_score: float

    def rank(
        self, asked: Question, table: CharacterTable, without: int | None = None
    ) -> list[Match]:
        """Each recalled entry once, best first. `without` is a probe's number."""

    def exact(self, bare_text: str) -> Entry | None:
        """Of entries that share a wording, the first wins, and a main question beats a similar."""

    def probes(self) -> Iterator[Probe]:
        """In an order that is random, and the same every time."""


def best_of_each_entry(matches: Sequence[Match]) -> list[Match]:
    best: dict[str, Match] = {}
    for match in sorted(matches, key=lambda match: -match.score):
        best.setdefault(match.entry.id, match)
    return list(best.values())
