"""One spelling for what people type in many: width, case, script, emoji and spacing."""

import unicodedata
from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache

from opencc import OpenCC

_SIMPLIFIER = OpenCC("t2s")

# Unicode categories: zero-width and combining marks vanish; emoji and controls act as spaces.
_INVISIBLE = {"Cf", "Mn", "Me", "Cs"}
_SPACE_LIKE = {"Zs", "Zl", "Zp", "Cc", "So", "Sk", "Co", "Cn"}


@dataclass(frozen=True)
class Normalized:
    """Normalised text, and for each of its characters the offset that it came from."""

    text: str
    origins: tuple[int, ...]

    @classmethod
    def unchanged(cls, text: str) -> "Normalized":
        return cls(text, tuple(range(len(text))))

    def to_original(self, start: int, end: int) -> tuple[int, int]:
        """Where a span that is not empty lies in the text as it was typed."""
        return self.origins[start], self.origins[end - 1] + 1

    def from_original(self, start: int, end: int) -> tuple[int, int]:
        """Where a span of the typed text lies here; it is empty if nothing of it was kept."""
        return bisect_left(self.origins, start), bisect_left(self.origins, end)


def normalize(typed: str) -> Normalized:
    """Fold the text, keeping a space only where it parts two Latin words or numbers."""
    characters: list[str] = []
    origins: list[int] = []
    space_at: int | None = None
    for offset, original in enumerate(typed):
        for character in _fold(original):
            if character == " ":
                space_at = offset
                continue
            if space_at is not None and characters and _are_spaced(characters[-1], character):
                characters.append(" ")
                origins.append(space_at)
            space_at = None
            characters.append(character)
            origins.append(offset)
    # OpenCC's t2s swaps character for character, so the origins hold after it.
    return Normalized(_SIMPLIFIER.convert("".join(characters)), tuple(origins))


def bare(text: str) -> str:
    """Only the normalised letters and digits: equal for two ways of typing one sentence."""
    return "".join(filter(str.isalnum, normalize(text).text))


@lru_cache(maxsize=20_000)
def _fold(original: str) -> str:
    folded = []
    for character in unicodedata.normalize("NFKC", original).lower():
        category = unicodedata.category(character)
        if category not in _INVISIBLE:
            folded.append(" " if category in _SPACE_LIKE else character)
    return "".join(folded)


def _are_spaced(before: str, after: str) -> bool:
    return all(character.isascii() and character.isalnum() for character in (before, after))
