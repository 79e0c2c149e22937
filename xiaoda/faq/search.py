"""Searching the stored FAQ, with an index that follows the database."""

import logging
import pickle
from collections import ChainMap
from pathlib import Path

from filelock import FileLock

from xiaoda.faq.entry import Entry
from xiaoda.faq.index import FaqIndex, Finding
from xiaoda.faq.question import QuestionReader
from xiaoda.faq.shelf import FaqShelf
from xiaoda.fingerprint import digest, digest_code
from xiaoda.store.watch import watch

logger = logging.getLogger(__name__)

_LOW_CONFIDENCE = 0.25


class FaqSearch:
    """Call `update` or `follow` before the first search."""

    def __init__(self, shelf: FaqShelf, reader: QuestionReader, index_file: Path) -> None:
        self._shelf = shelf
        self._reader = reader
        self._index_file = index_file
        self._recipe = digest(reader.fingerprint, digest_code("faq", "text", "encoders"))
        self._indexes: list[FaqIndex] = []

    def find(self, text: str, *, demo_too: bool = True) -> Finding:
        """The demo gets a say only where the operator's own entries have next to nothing."""
        own_index, demo_index = self._indexes
        asked = self._reader.read(text) if demo_too or own_index.built_from else None
        if asked is None:
            return Finding()
        own = own_index.find(text, asked, self._reader.character_table)
        if not demo_too or (own.decision != "none" and own.confidence >= _LOW_CONFIDENCE):
            return own
        demo = demo_index.find(text, asked, self._reader.character_table)
        demo_is_better = demo.decision == "answer" or (own.decision == "none" and demo.suggestions)
        return demo if demo_is_better or not own.candidates else own

    def entry(self, entry_id: str) -> Entry | None:
        return self._shelf.entry(entry_id)

    def follow(self) -> None:
        """Take up changes in the background; the old index answers until the new one is ready."""
        self._reader.warm_up()
        watch("FAQ index", self._shelf.revision, self.update)

    def update(self) -> None:
        """Whichever process comes first builds the index; the others wait and read its file."""
        with FileLock(f"{self._index_file}.lock"):
            revision = self._shelf.revision()
            saved_revision, indexes = self._saved()
            if saved_revision != revision:
                self._reader.warm_up()
                entries = self._shelf.entries()
                own = [entry for entry in entries if not entry.is_demo]
                demo = [entry for entry in entries if entry.is_demo]
                indexes = [self._index_of(own, indexes), self._index_of(demo, indexes)]
                self._save(revision, indexes)
        self._indexes = indexes

    def _index_of(self, entries: list[Entry], earlier: list[FaqIndex]) -> FaqIndex:
        known = ChainMap(*(index.questions for index in earlier))
        unchanged = (index for index in earlier if index.built_from == entries)
        return next(unchanged, None) or FaqIndex(entries, self._reader, known)

    def _saved(self) -> tuple[str | None, list[FaqIndex]]:
        try:
            with self._index_file.open("rb") as file:
                recipe, revision = pickle.load(file)
                if recipe == self._recipe:
                    return revision, pickle.load(file)
        except FileNotFoundError:
            pass
        except Exception:  # A damaged pickle can raise anything.
            logger.warning("%s is damaged and will be rebuilt.", self._index_file)
        return None, []

    def _save(self, revision: str, indexes: list[FaqIndex]) -> None:
        unfinished = self._index_file.with_suffix(".part")
        with unfinished.open("wb") as file:
            pickle.dump((self._recipe, revision), file)
            pickle.dump(indexes, file)
        unfinished.replace(self._index_file)
