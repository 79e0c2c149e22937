"""Cutting normalised text into words with jieba."""

import logging
from dataclasses import dataclass
from functools import cache

import jieba

from xiaoda.text.lexicon import Lexicon

jieba.setLogLevel(logging.WARNING)


@dataclass(frozen=True)
class Word:
    text: str
    start: int
    end: int
    part_of_speech: str = "x"
    is_stop: bool = False


class Segmenter:
    """A jieba of its own, so that one assistant's dictionary never reaches another's."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._jieba = jieba.Tokenizer()
        self._jieba.initialize()
        for word in filter(None, lexicon.words):
            self._jieba.add_word(word)
        self._own_tags = {word: tag or "nz" for word, tag in lexicon.words.items()}
        self._stop_words = frozenset(lexicon.stop_words)

    def cut(self, text: str) -> list[str]:
        # jieba's HMM guesses at unknown words: slowly, and differently in each sentence.
        return [word for word in self._jieba.cut(text, HMM=False) if word != " "]

    def words(self, text: str) -> list[Word]:
        return [
            Word(word, start, end, self.part_of_speech(word), word in self._stop_words)
            for word, start, end in self._jieba.tokenize(text, HMM=False)
            if word != " "
        ]

    def part_of_speech(self, word: str) -> str:
        if tag := self._own_tags.get(word) or _dictionary_tags().get(word):
            return tag
        return "m" if word.isdigit() else "eng" if word.isascii() and word.isalnum() else "x"


@cache
def _dictionary_tags() -> dict[str, str]:
    """The table behind `jieba.posseg`, whose import would load a second dictionary and an HMM."""
    with jieba.Tokenizer().get_dict_file() as dictionary:
        fields = dictionary.read().decode().split()
    tags = {tag: tag for tag in fields[2::3]}
    return dict(zip(fields[::3], map(tags.__getitem__, fields[2::3]), strict=True))
