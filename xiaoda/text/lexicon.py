"""Word lists: the ones that ship in the package, joined with the operator's own."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from xiaoda.text.decode import read_text
from xiaoda.text.normalize import normalize

_SHIPPED = Path(__file__).parent / "lists"


@dataclass(frozen=True)
class Lexicon:
    #: Words for the segmenter, each with its part of speech if the dictionary gave one.
    words: dict[str, str | None] = field(default_factory=dict)
    stop_words: list[str] = field(default_factory=list)
    #: Groups of interchangeable words, the standard one first.
    synonyms: list[list[str]] = field(default_factory=list)
    #: Contrasts, each a list of sides, each side a list of words.
    opposites: list[list[list[str]]] = field(default_factory=list)

    @classmethod
    def read(cls, data: Path | None = None) -> "Lexicon":
        """The shipped lists, then `dictionary/*.txt` and the three list files under `data`."""
        folders = [_SHIPPED] if data is None else [_SHIPPED, data]

        def listed(name: str) -> Iterator[str]:
            return _lines(path for folder in folders for path in sorted(folder.glob(name)))

        return cls(
            words=dict(map(_dictionary_word, listed("dictionary/*.txt"))),
            stop_words=[word for line in listed("stopwords.txt") for word in _words(line)],
            synonyms=[group for line in listed("synonyms.txt") if (group := _words(line))],
            opposites=[list(map(_words, line.split("|"))) for line in listed("opposites.txt")],
        )


def _lines(paths: Iterable[Path]) -> Iterator[str]:
    for path in paths:
        for line in map(str.strip, read_text(path).splitlines()):
            if line and not line.startswith("#"):
                yield line


def _words(line: str) -> list[str]:
    parts = line.translate(str.maketrans(",，、", "   ")).split()
    return [word for part in parts if (word := normalize(part).text)]


def _dictionary_word(line: str) -> tuple[str, str | None]:
    """Read jieba's `word [frequency] [tag]`. The frequency is ignored: a listed word is kept."""
    word, *rest = line.split()
    tag = rest[-1] if rest and rest[-1].isalpha() else None
    return normalize(word).text, tag
