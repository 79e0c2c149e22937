"""A past conversation, and the examples of replying that it holds."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

Author = Literal["customer", "assistant", "agent"]

#: A reply is chosen by this many turns before it.
CONTEXT_TURNS = 8
#: A longer reply is a pasted document, and no suggestion.
MAX_TURN_CHARACTERS = 500
PLACEHOLDER = re.compile("【[一-鿿]{2,4}】")


class Turn(NamedTuple):
    author: Author
    text: str


Dialogue = tuple[Turn, ...]


class Example(NamedTuple):
    #: Oldest first.
    context: tuple[str, ...]
    reply: str


def examples_of(dialogues: Iterable[Dialogue]) -> list[Example]:
    """Each reply of an agent that has something before it; the assistant's are only context."""
    return [
        Example(tuple(turn.text for turn in dialogue[max(0, at - CONTEXT_TURNS) : at]), text)
        for dialogue in dialogues
        for at, (author, text) in enumerate(dialogue)
        if at and author == "agent" and _can_be_suggested(text)
    ]


def _can_be_suggested(reply: str) -> bool:
    return len(reply) <= MAX_TURN_CHARACTERS and bool(PLACEHOLDER.sub("", reply).strip())
