"""Reading a file of words, and telling what kind of list it is."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from xiaoda.dictionaries.input_methods import reader_for
from xiaoda.errors import XiaodaError
from xiaoda.text.decode import read_text
from xiaoda.text.lexicon import entry_lines, split_words

Kind = Literal["words", "stopwords", "synonyms"]

MAX_FILE_BYTES = 50 * 2**20
_BINARY_SUFFIXES = {".scel": "Sogou", ".bdict": "Baidu"}
_BY_NAME: dict[Kind, str] = {"stopwords": "stop|停用|停止词", "synonyms": "synonym|同义|近义"}
#: A dictionary has no use for these, and every stop-word list has them.
_PARTICLES = {"的", "了", "吧", "呢", "啊"}
#: After its code, = marks synonyms, # words that are only related, and @ a word alone.
_CILIN = re.compile(r"[A-La-l][a-z][0-9]{2}[A-Z][0-9]{2}([=#@])(.*)")
_HAN = re.compile("[一-鿿]")
#: A sentence's end, or a question and its answer in a row.
_SENTENCE = re.compile(
    r"\w{4}[。？?！]|(?:\w(?:怎么|如何|什么|多少|吗)|(?:怎么|如何)\w).*[,\t].*\w{5}"
)
_CONTROL = re.compile("[\0-\x08\x0e-\x1a]")


@dataclass(frozen=True)
class WordFile:
    kind: Kind
    #: A group of synonyms, or else one word.
    lines: list[list[str]]


def read_word_file(path: Path, kind: Kind | None = None) -> WordFile:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise XiaodaError(f"{path}: is larger than {MAX_FILE_BYTES >> 20} MB. Split it.")
        content = path.read_bytes()
    except OSError as error:
        raise XiaodaError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error
    if read := reader_for(content):
        try:
            found = WordFile("words", [[word] for word in read(content)])
        except ValueError as error:
            cause = "it holds broken text" if isinstance(error, UnicodeError) else error
            raise XiaodaError(f"{path}: is damaged: {cause}. Download it again.") from error
    elif maker := _BINARY_SUFFIXES.get(path.suffix.lower()):
        raise XiaodaError(
            f"{path}: is not a {maker} dictionary, for all its name. Download it again."
        )
    else:
        found = _from_text(path, kind)
    if not found.lines:
        raise XiaodaError(f"{path}: holds no {found.kind}. Check that it is the right file.")
    return found


def _from_text(path: Path, kind: Kind | None) -> WordFile:
    text = read_text(path)
    if _CONTROL.search(text) or text.lstrip().startswith("<!"):
        raise XiaodaError(f"{path}: is no .scel or .bdict file, and no list with a word a line.")
    lines = entry_lines(text)
    if lines and _CILIN.match(lines[0]) and kind in (None, "synonyms"):
        return WordFile("synonyms", _cilin_groups(lines))
    named = (each for each, names in _BY_NAME.items() if re.search(names, path.name.lower()))
    if not (kind := kind or next(named, None)):
        if _is_prose(lines):
            raise XiaodaError(
                f"{path}: is not a word list, but holds sentences. For a FAQ, use `xiaoda kb "
                "import`. To read it as a list all the same, say which kind with --as."
            )
        kind = _kind_of(lines)
    if kind == "synonyms":
        # Solr's `other, words => standard` has the standard word last.
        groups = (split_words(" ".join(line.replace("=>", "→").split("→")[::-1])) for line in lines)
        return WordFile(kind, [group for group in groups if len(group) > 1])
    if kind == "stopwords":
        return WordFile(kind, [[word] for line in lines for word in split_words(line)])
    return WordFile(kind, [[word] for line in lines for word in _head_word(line)])


def _is_prose(lines: list[str]) -> bool:
    return 4 * sum(bool(_SENTENCE.search(line)) for line in lines) > len(lines)


def _kind_of(lines: list[str]) -> Kind:
    if len(_PARTICLES.intersection(lines)) >= 3:
        return "stopwords"
    groups = sum(sum(map(_is_chinese, split_words(line))) > 1 for line in lines)
    return "synonyms" if 2 * groups > len(lines) else "words"


def _head_word(line: str) -> list[str]:
    """Less the frequency, tag or pinyin that may stand before or after it."""
    fields = split_words(line)
    return (list(filter(_is_chinese, fields)) or fields)[:1]


def _is_chinese(word: str) -> bool:
    return bool(_HAN.search(word))


def _cilin_groups(lines: list[str]) -> list[list[str]]:
    """A word of several senses, or of one character, would make unlike questions alike."""
    senses = [(match[1], match[2].split()) for match in map(_CILIN.match, lines) if match]
    counts = Counter(word for _, words in senses for word in set(words))
    groups = (
        [w for w in words if len(w) > 1 and counts[w] == 1] for mark, words in senses if mark == "="
    )
    return [group for group in groups if len(group) > 1]
