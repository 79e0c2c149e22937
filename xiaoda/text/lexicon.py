"""Word lists: the ones that ship in the package, joined with the operator's own."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from xiaoda.text.decode import read_text
from xiaoda.text.normalize import normalize

_SHIPPED = Path(__file__).parent / "lists"
_QUESTION_WORD_OR_NEGATION = re.compile(
    r"[什甚]么|[啥怎咋哪谁孰几何]|多(?:$|[少久长大远])|为么|干[吗嘛]|[不没无未非别勿否莫甭毋]|"
    r"^(?:no|not|nor|never|cannot|what|when|where|which|who|whom|whose|why|how)$|n't$"
)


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

        def listed(name: str, folder: Path | None) -> list[str]:
            paths = sorted(folder.glob(name)) if folder else []
            return [line for path in paths for line in entry_lines(read_text(path))]

        def both(name: str) -> list[str]:
            return listed(name, _SHIPPED) + listed(name, data)

        own_stop_words = _words(" ".join(listed("stopwords.txt", data)))
        return cls(
            words=dict(map(_dictionary_word, listed("dictionary/*.txt", data))),
            stop_words=_words(" ".join(listed("stopwords.txt", _SHIPPED)))
            + [word for word in own_stop_words if not carries_meaning(word)],
            synonyms=[group for line in both("synonyms.txt") if (group := _words(line))],
            opposites=[list(map(_words, line.split("|"))) for line in both("opposites.txt")],
        )

    def opposed_words(self) -> set[str]:
        return {word for sides in self.opposites for side in sides for word in side}


def carries_meaning(word: str) -> bool:
    """Usual stop-word lists hold 为什么 and 不, without which one question is another."""
    return bool(_QUESTION_WORD_OR_NEGATION.search(word))


def entry_lines(text: str) -> list[str]:
    return [line for line in map(str.strip, text.splitlines()) if line and line[0] != "#"]


def split_words(line: str) -> list[str]:
    return re.findall(r"[^\s,，、;；|=]+", line)


def _words(line: str) -> list[str]:
    return [word for part in split_words(line) if (word := normalize(part).text)]


def _dictionary_word(line: str) -> tuple[str, str | None]:
    """Read jieba's `word [frequency] [tag]`. The frequency is ignored: a listed word is kept."""
    word, *rest = line.split()
    tag = rest[-1] if rest and rest[-1].isalpha() else None
    return normalize(word).text, tag
