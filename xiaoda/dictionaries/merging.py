"""Adding to the word lists under `data/` what they do not have yet."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from xiaoda.dictionaries.word_file import WordFile
from xiaoda.text.decode import read_text
from xiaoda.text.lexicon import Lexicon, carries_meaning, entry_lines
from xiaoda.text.normalize import bare, normalize

_LONGEST_WORD = 50


@dataclass
class Merge:
    target: Path
    added: list[str] = field(default_factory=list)
    known: int = 0
    refused: list[str] = field(default_factory=list)

    def save(self) -> None:
        earlier = read_text(self.target).rstrip().splitlines() if self.target.exists() else []
        self.target.parent.mkdir(parents=True, exist_ok=True)
        unfinished = self.target.with_suffix(".part")
        unfinished.write_text("\n".join([*earlier, *self.added, ""]), encoding="utf-8")
        unfinished.replace(self.target)


def merge_into(data: Path, file: WordFile, name: str) -> Merge:
    """`name` is for a dictionary's own file; the other kinds have one file each."""
    if file.kind == "words":
        return _words(data, [word for (word,) in file.lines], name)
    merge, lexicon = Merge(data / f"{file.kind}.txt"), Lexicon.read(data)
    lines = [[normalize(word).text for word in line] for line in file.lines]
    if file.kind == "stopwords":
        _stop_words(merge, [word for (word,) in lines if bare(word)], lexicon)
    else:
        _synonyms(merge, lines, lexicon)
    return merge


def _words(data: Path, words: list[str], name: str) -> Merge:
    merge = Merge(data / "dictionary" / f"{re.sub(r'^[.]+', '', name)}.txt")
    files = merge.target.parent.glob("*.txt")
    known = {line.split()[0] for path in files for line in entry_lines(read_text(path))}
    for word in map(str.strip, words):
        # jieba cuts at a space whatever its dictionary says.
        is_one_word = word.isprintable() and len(word.split()) == 1 and not word.startswith("#")
        if word in known:
            merge.known += 1
        elif is_one_word and bare(word) and len(word) <= _LONGEST_WORD:
            merge.added.append(word)
        else:
            merge.refused.append(word)
        known.add(word)
    return merge


def _stop_words(merge: Merge, words: list[str], lexicon: Lexicon) -> None:
    known, opposites = set(lexicon.stop_words), lexicon.opposed_words()
    for word in words:
        if word in known:
            merge.known += 1
        else:
            is_needed = carries_meaning(word) or word in opposites
            (merge.refused if is_needed else merge.added).append(word)
        known.add(word)


def _synonyms(merge: Merge, groups: list[list[str]], lexicon: Lexicon) -> None:
    known = [frozenset(group) for group in lexicon.synonyms]
    groups_with = {word: group for group in known for word in group}
    sides = [[set(side) for side in contrast] for contrast in lexicon.opposites]
    seen, opposed = set(known), lexicon.opposed_words()
    for words in groups:
        group = frozenset(words)
        is_torn = len(group & opposed) > 1 and any(
            sum(bool(side & group) for side in contrast) > 1 for contrast in sides
        )
        if group in seen or group <= groups_with.get(words[0], frozenset()):
            merge.known += 1
        else:
            (merge.refused if is_torn else merge.added).append(" ".join(words))
        seen.add(group)
