"""The pattern language of business rules, compiled to spaCy token patterns.

A token is one character, or a run of Latin letters or of digits, so that a rule never depends
on where jieba happens to cut a sentence.
"""

import math
import re
from dataclasses import dataclass
from itertools import product
from typing import Any

from xiaoda.text.normalize import normalize

TOKEN = re.compile(r"[a-z]+|[0-9]+|[^\W_]")
MAX_WORDINGS = 500
_MAX_GAP = 8
_MAX_OPEN_STEPS = 3
_TAG_STEP = re.compile(r"<([a-z]+)>")

TokenPattern = list[dict[str, Any]]


@dataclass(frozen=True)
class Wording:
    """One way through a pattern's choices."""

    pattern: TokenPattern
    #: The runs of fixed tokens in it; a message that lacks one of them cannot match.
    literals: list[tuple[str, ...]]


def tokens_of(text: str) -> tuple[str, ...]:
    return tuple(TOKEN.findall(normalize(text).text))


def wordings(pattern: str) -> list[Wording]:
    """Steps are parted by spaces: `a|b` either, `a?` optional, `*` a gap, `<ns>` a tagged word."""
    steps = [_choices(step) for step in pattern.translate(str.maketrans("｜？＊", "|?*")).split()]
    if math.prod(map(len, steps)) > MAX_WORDINGS:
        raise ValueError(f"'{pattern}' has over {MAX_WORDINGS} wordings. Split it in two.")
    if sum(not choices[0].literals for choices in steps) > _MAX_OPEN_STEPS:
        raise ValueError(f"'{pattern}' has over {_MAX_OPEN_STEPS} gaps and tags. Use fewer.")
    found = [
        Wording(
            [token for choice in choices for token in choice.pattern],
            [literal for choice in choices for literal in choice.literals],
        )
        for choices in product(*steps)
    ]
    if not all(wording.literals for wording in found):
        raise ValueError(f"'{pattern}' would match almost anything. Give it a fixed word.")
    return found


def _choices(step: str) -> list[Wording]:
    if step == "*":
        return [Wording([{"OP": f"{{0,{_MAX_GAP}}}"}], [])]
    if step.endswith("?"):
        return [*_choices(step.rstrip("?")), Wording([], [])]
    if tag := _TAG_STEP.fullmatch(step):
        return [Wording([{"TAG": tag[1], "OP": f"{{1,{_MAX_GAP}}}"}], [])]
    literals = list(map(tokens_of, step.split("|")))
    if not all(literals) or re.search(r"[*?<>]", step):
        raise ValueError(f"'{step}' is not a step of a pattern. Put spaces between the steps.")
    return [Wording([{"ORTH": token} for token in literal], [literal]) for literal in literals]
