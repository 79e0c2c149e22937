"""What the graph says to a question."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from xiaoda.graph.concepts import spoken
from xiaoda.graph.shelf import Fact

MOST_LISTED = 10
MOST_OPTIONS = 5

#: `sure` is said before the FAQ is tried, `likely` if the FAQ has no answer, and `weak` if the FAQ
#: has no suggestion either. A `guess` is only ever offered as a question.
Standing = Literal["sure", "likely", "weak", "guess"]


@dataclass(frozen=True)
class Focus:
    """What was last spoken of, which 它 and 天坛呢 go on from."""

    thing: str | None = None
    attribute: str | None = None
    #: No answer from the FAQ has come since, so that 门票多少钱 goes on from it with no 它.
    is_fresh: bool = True


@dataclass(frozen=True)
class GraphAnswer:
    text: str
    standing: Standing
    #: The values or the things that were asked for; none if the graph asks back.
    answers: Sequence[str] = ()
    #: Whole questions that the customer can pick from.
    options: Sequence[str] = ()
    focus: Focus = field(default_factory=Focus)
    is_demo: bool = False


def question_about(thing: str, attribute: str | None) -> str:
    return f"{thing}的{spoken(attribute)}" if attribute else thing


def stated(facts: Sequence[Fact]) -> str:
    """One attribute of one thing."""
    values = listed(fact.value for fact in facts)
    return f"{question_about(facts[0].thing, facts[0].attribute)}：{values}"


def listed(words: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(words))
    return "、".join(distinct[:MOST_LISTED]) + " 等" * (len(distinct) > MOST_LISTED)
