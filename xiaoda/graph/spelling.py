"""One spelling for a name or a value, whether it stands in a file or in a question."""

import re
from collections.abc import Iterator

from xiaoda.text.normalize import normalize

LONGEST_NAME = 50

#: A word or number in Latin script, which is never cut, or any other letter.
_PIECE = re.compile(r"[0-9]+(?:\.[0-9]+)*|[a-z]+|[^\W_]")


def pieces(text: str) -> list[str]:
    return _PIECE.findall(normalize(text).text)


def spelling(text: str) -> str:
    return "".join(pieces(text))


def spans(parts: list[str]) -> Iterator[tuple[int, int]]:
    """Every stretch of the joined pieces that could be a name."""
    cuts = [0]
    for part in parts:
        cuts.append(cuts[-1] + len(part))
    for number, start in enumerate(cuts):
        yield from ((start, end) for end in cuts[number + 1 :] if end - start <= LONGEST_NAME)
