"""Finding the things that a question names."""

from collections import defaultdict
from dataclasses import dataclass

from xiaoda.graph.shelf import NAME, GraphShelf
from xiaoda.graph.spelling import spans

_MOST_THINGS = 20


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    #: Those with this name, or else those with it as an alias.
    things: list[str]


def find_mentions(parts: list[str], shelf: GraphShelf) -> list[Mention]:
    """Longest first. They may overlap, as 故宫 and 故宫雕塑馆 do."""
    text = "".join(parts)
    places: dict[str, tuple[int, int]] = {}
    for start, end in spans(parts):
        places.setdefault(text[start:end], (start, end))
    rows = defaultdict(list)
    for row in shelf.named(places):
        rows[row.spelling or ""].append(row)
    mentions = []
    for name, found in rows.items():
        things = [row.thing for row in found if row.value == NAME] or [row.thing for row in found]
        mentions.append(Mention(*places[name], things[:_MOST_THINGS]))
    return sorted(mentions, key=lambda mention: (mention.start - mention.end, mention.start))


def apart(mentions: list[Mention]) -> list[Mention]:
    """The longest that do not overlap, in the order in which they were said."""
    chosen: list[Mention] = []
    for mention in mentions:
        if all(mention.end <= each.start or each.end <= mention.start for each in chosen):
            chosen.append(mention)
    return sorted(chosen, key=lambda mention: mention.start)
