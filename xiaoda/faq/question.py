"""A question taken apart for searching, whether a customer asks it or the FAQ holds it."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from xiaoda.encoders.encoder import CharacterTable, Encoder, character_table, shared_encoder
from xiaoda.encoders.prepare import Pretrained
from xiaoda.faq.contrasts import Contrasts, Marks
from xiaoda.faq.encodings import Encoding, Encodings
from xiaoda.fingerprint import digest
from xiaoda.settings import Settings
from xiaoda.text.lexicon import Lexicon
from xiaoda.text.normalize import normalize
from xiaoda.text.segment import Segmenter

#: A question is matched by this much of its text, so that a pasted essay costs no more.
_MAX_CHARACTERS = 200
#: jieba cuts a listed phrase such as 多长时间 into up to this many words.
_LONGEST_PHRASE = 4
#: First letters of jieba's tags: nouns, abbreviations and Latin words; then verbs, adjectives,
#: idioms, places and unknown words.
_NOUN_TAGS = "nje"
_CONTENT_TAGS = _NOUN_TAGS + "valisx"
_HELPERS = {"是", "是什么", "有", "要", "会", "想", "可以", "需要", "应该", "怎么办", "怎么回事"}
_END_PUNCTUATION = re.compile(r"[\W_]+$")


@dataclass(frozen=True)
class Wording:
    #: Normalised, as the encoder gets it.
    text: str
    characters: str
    #: Its words, less stop words, each replaced by its standard synonym.
    terms: list[str]
    #: Those of the terms that say what it is about: nouns, verbs and adjectives.
    content: list[str]
    nouns: list[str]
    marks: Marks

    @property
    def standard(self) -> str:
        return "".join(self.terms)

    @property
    def keywords(self) -> list[str]:
        return [*self.terms, *self.characters]


@dataclass(frozen=True)
class Question(Wording):
    tokens: Encoding


class QuestionReader:
    def __init__(self, lexicon: Lexicon, settings: Settings, folder: Path) -> None:
        """The stored questions' encodings are kept in `folder`."""
        folder.mkdir(exist_ok=True)
        self._lexicon = lexicon
        self._sentence_model = Pretrained.for_sentences(settings)
        self._character_model = Pretrained.for_characters(settings)
        self._contrasts = Contrasts(lexicon.opposites)
        self._standard = _standard_words(lexicon)
        self.encodings = Encodings(folder / f"vectors-{self._sentence_model.fingerprint}.db")
        # The FAQ and then small talk read each message; the second need not encode it again.
        self.read = lru_cache(1)(self._read)

    @property
    def fingerprint(self) -> str:
        return digest(self._lexicon, self._sentence_model.fingerprint)

    @property
    def encoder_fingerprint(self) -> str:
        return self._sentence_model.fingerprint

    @cached_property
    def character_table(self) -> CharacterTable:
        return character_table(self._character_model)

    @cached_property
    def _encoder(self) -> Encoder:
        return shared_encoder(self._sentence_model)

    @cached_property
    def _segmenter(self) -> Segmenter:
        return Segmenter(self._lexicon)

    def warm_up(self) -> None:
        """Load everything now, which is otherwise left until something needs it."""
        self.read("预热")
        self.character_table.similarities("预", "热")

    def _read(self, typed: str) -> Question | None:
        """A customer's question, or None if it has neither a letter nor a digit."""
        if not (wording := self.wording(typed)):
            return None
        tokens = Encoding.of(wording.text, self._encoder.tokens(wording.text))
        return Question(**vars(wording), tokens=tokens) if tokens.ids else None

    def encode(self, stored: Iterable[str]) -> None:
        """The slow part of `read_stored`, done once for each text."""
        if missing := self.encodings.missing(filter(None, map(_cleaned, stored))):
            self.encodings.add(missing, self._encoder)

    def read_stored(self, stored: Collection[str]) -> dict[str, Question]:
        self.encode(stored)
        wordings = {typed: wording for typed in stored if (wording := self.wording(typed))}
        tokens = self.encodings.of([wording.text for wording in wordings.values()])
        return {
            typed: Question(**vars(wording), tokens=tokens[wording.text])
            for typed, wording in wordings.items()
            if tokens[wording.text].ids
        }

    def stored_vectors(self, stored: Collection[str]) -> dict[str, np.ndarray]:
        """The token vectors alone, of texts that `encode` has been given."""
        texts = {typed: text for typed in stored if (text := _cleaned(typed))}
        tokens = self.encodings.of(texts.values())
        return {typed: tokens[text].vectors for typed, text in texts.items() if tokens[text].ids}

    def wording(self, typed: str) -> Wording | None:
        if not (text := _cleaned(typed)):
            return None
        words = self.words(text)
        terms = [term for word in words if (term := self._standard.get(word, word))] or words
        return Wording(
            text=text,
            characters="".join(filter(str.isalnum, text)),
            terms=terms,
            content=self._tagged(terms, _CONTENT_TAGS),
            nouns=self._tagged(terms, _NOUN_TAGS),
            marks=self._contrasts.marks(text, words),
        )

    def words(self, text: str) -> list[str]:
        """jieba's words, joined again where together they make a listed phrase."""
        pieces = self._segmenter.cut(text)
        words = []
        while pieces:
            lengths = range(_LONGEST_PHRASE, 1, -1)
            length = next((n for n in lengths if "".join(pieces[:n]) in self._standard), 1)
            words.append("".join(pieces[:length]))
            pieces = pieces[length:]
        return [word for word in words if any(map(str.isalnum, word))]

    def _tagged(self, terms: list[str], tags: str) -> list[str]:
        tag_of = self._segmenter.part_of_speech
        return [term for term in terms if tag_of(term)[0] in tags and term not in _HELPERS]


def _cleaned(typed: str) -> str:
    return _END_PUNCTUATION.sub("", normalize(typed).text[:_MAX_CHARACTERS])


def _standard_words(lexicon: Lexicon) -> dict[str, str]:
    """Each listed word's standard synonym, which for a stop word is nothing."""
    synonyms: dict[str, str] = {}
    for group in lexicon.synonyms:
        # A group that shares a word with an earlier one joins it.
        first = next((synonyms[word] for word in group if word in synonyms), group[0])
        synonyms |= {word: first for word in group if word not in synonyms}
    sides = {word: side[0] for sides in lexicon.opposites[::-1] for side in sides for word in side}
    standard = {word: synonyms.get(first, first) for word, first in sides.items()}
    standard |= {word: standard.get(first, first) for word, first in synonyms.items()}
    return standard | dict.fromkeys(lexicon.stop_words, "")
