"""Searching the stored FAQ, with an index that follows the database."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from xiaoda.errors import XiaodaError
from xiaoda.faq.builds import Build, Builder
from xiaoda.faq.entry import Entry
from xiaoda.faq.index import FaqIndex, Finding
from xiaoda.faq.question import Question, QuestionReader
from xiaoda.faq.shelf import FaqShelf
from xiaoda.fingerprint import digest, digest_code
from xiaoda.store.derived import load_pickled, save_pickled
from xiaoda.store.watch import watch

_LOW_CONFIDENCE = 0.25


@dataclass(frozen=True)
class _Saved:
    revision: str | None = None
    own: Build | None = None
    demo: Build | None = None


class FaqSearch:
    """Call `update` or `follow` before the first search."""

    def __init__(self, shelf: FaqShelf, reader: QuestionReader, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self._shelf, self.reader = shelf, reader
        self._builder = Builder(shelf, reader, folder)
        self._file = folder / "index.pickle"
        self._lock = FileLock(folder / "lock")
        self._recipe = digest(reader.fingerprint, digest_code("faq", "text", "encoders"))
        self._indexes: list[FaqIndex | None] = []

    def find(self, text: str, *, demo_too: bool = True) -> Finding:
        """The demo gets a say only where the operator's own entries have next to nothing."""
        own_index, demo_index = self._indexes
        demo_index = demo_index if demo_too else None
        if not (own_index or demo_index) or not (asked := self.reader.read(text)):
            return Finding()
        own = self._find(own_index, text, asked)
        if own.decision != "none" and own.confidence >= _LOW_CONFIDENCE:
            return own
        demo = self._find(demo_index, text, asked)
        demo_is_better = demo.decision == "answer" or (own.decision == "none" and demo.suggestions)
        return demo if demo_is_better or not own.candidates else own

    def entry(self, entry_id: str) -> Entry | None:
        return self._shelf.entry(entry_id)

    def follow(self) -> None:
        """Take up changes in the background; the old index answers until the new one is ready."""
        self.reader.warm_up()
        watch("FAQ index", self._shelf.history.revision, self.update)

    def update(self) -> None:
        with self._naming_damage():
            saved = self._built()
            self._indexes = [self._builder.open(each) for each in (saved.own, saved.demo) if each]

    @contextmanager
    def changing(self, new_questions: Iterable[str] = ()) -> Iterator[None]:
        """Around a change to the shelf, so that this process indexes it, and not a busy server.

        The questions are encoded first: that is most of an import, and changes no knowledge.
        """
        with self._naming_damage():
            self.reader.encode(new_questions)
            self.reader.wording("预热")  # jieba takes a second to load, which would delay the news.
            with self._lock:
                yield
                self._built()

    def _find(self, index: FaqIndex | None, text: str, asked: Question) -> Finding:
        return index.find(text, asked, self.reader.character_table) if index else Finding()

    def _built(self) -> _Saved:
        """Whichever process comes first builds the index; the others wait and read its file."""
        if (saved := self._saved()).revision == self._shelf.history.revision():
            return saved
        with self._lock:
            revision, saved = self._shelf.history.revision(), self._saved()
            if saved.revision != revision:
                own = self._builder.build(saved.own, is_demo=False)
                saved = _Saved(revision, own, self._builder.build(saved.demo, is_demo=True))
                save_pickled(self._file, self._recipe, saved)
                self._builder.settle(own)
        return saved

    def _saved(self) -> _Saved:
        saved = load_pickled(self._file, self._recipe)
        return saved if saved and self._builder.can_open(saved.own) else _Saved()

    @contextmanager
    def _naming_damage(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise XiaodaError(
                f"{self._file.parent}: cannot be used ({error}). Check the free disk space, or "
                "delete that folder: it is made again from the database."
            ) from error
