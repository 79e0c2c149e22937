"""Bringing an index up to date with the shelf: a small one anew, and a large one by increment."""

import shutil
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from xiaoda.faq.confidence import Calibration
from xiaoda.faq.disk_index import DiskIndex
from xiaoda.faq.disk_ranker import DiskRanker, sampled_matcher
from xiaoda.faq.entry import Entry
from xiaoda.faq.index import FaqIndex
from xiaoda.faq.matching import Matcher
from xiaoda.faq.memory_ranker import MemoryRanker
from xiaoda.faq.question import QuestionReader
from xiaoda.faq.shelf import FaqShelf
from xiaoda.store.history import Version

#: Past either, fitting the whole FAQ again after each edit would take too long.
MAX_ENTRIES_IN_MEMORY, MAX_QUESTIONS_IN_MEMORY = 3000, 20_000
#: When this share of a large FAQ has changed, its sample and calibration no longer describe it.
_STALE_SHARE = 0.2
#: This file is in a large index's folder while it is being written.
_UNFINISHED = "unfinished"


@dataclass(frozen=True)
class Small:
    entries: Sequence[Entry]
    index: FaqIndex | None


@dataclass(frozen=True)
class Large:
    """All of a large index that is not in its folder."""

    folder_name: str
    version: Version
    matcher: Matcher
    calibration: Calibration
    #: How many more entries may change before it is built anew.
    allowance: float


Build = Small | Large


class Builder:
    def __init__(self, shelf: FaqShelf, reader: QuestionReader, folder: Path) -> None:
        self._shelf, self._reader, self._folder = shelf, reader, folder
        self._disk: DiskIndex | None = None

    def build(self, earlier: Build | None, *, is_demo: bool) -> Build:
        entries = self._shelf.first(MAX_ENTRIES_IN_MEMORY + 1, is_demo=is_demo)
        questions = sum(len(entry.questions) for entry in entries)
        is_small = len(entries) <= MAX_ENTRIES_IN_MEMORY and questions <= MAX_QUESTIONS_IN_MEMORY
        if is_small or is_demo:
            is_unchanged = isinstance(earlier, Small) and earlier.entries == entries
            return earlier if earlier and is_unchanged else self.small(entries)
        return (isinstance(earlier, Large) and self._updated(earlier)) or self._large()

    def can_open(self, build: Build) -> bool:
        return isinstance(build, Small) or (self._folder / build.folder_name).is_dir()

    def open(self, build: Build) -> FaqIndex | None:
        if isinstance(build, Small):
            return build.index
        disk = self._disk_index(build.folder_name)
        disk.refresh()
        return FaqIndex(DiskRanker(disk, build.matcher, self._shelf), build.calibration)

    def settle(self, build: Build) -> None:
        """Once the build is saved, its folder is whole, and any other is of no more use."""
        for folder in self._folder.glob("large-*"):
            if isinstance(build, Large) and folder.name == build.folder_name:
                (folder / _UNFINISHED).unlink(missing_ok=True)
            else:
                shutil.rmtree(folder)

    def small(self, entries: Sequence[Entry]) -> Small:
        questions = self._reader.read_stored([t for entry in entries for t in entry.questions])
        readable = [entry for entry in entries if any(t in questions for t in entry.questions)]
        if not readable:
            return Small(entries, None)
        ranker = MemoryRanker(readable, questions)
        return Small(entries, FaqIndex.calibrated(ranker, self._reader.character_table))

    def _updated(self, earlier: Large) -> Large | None:
        version, folder = self._shelf.history.head(), self._folder / earlier.folder_name
        touched = self._shelf.touched_since(earlier.version)
        if touched is None or len(touched) > earlier.allowance or (folder / _UNFINISHED).exists():
            return None
        (folder / _UNFINISHED).touch()
        shelved = sorted(self._shelf.with_ids(touched), key=lambda each: each.position)
        entries = [each.entry for each in shelved if not each.entry.is_demo]
        self._disk_index(folder.name).put(touched, entries, len(entries))
        return replace(earlier, version=version, allowance=earlier.allowance - len(touched))

    def _large(self) -> Large:
        version, count = self._shelf.history.head(), self._shelf.count()
        self._reader.encode(text for entry in self._shelf.own() for text in entry.questions)
        disk = self._disk_index(f"large-{uuid.uuid4().hex[:12]}")
        disk.put((), self._shelf.own(), count)
        disk.refresh()
        matcher = sampled_matcher(disk)
        ranker = DiskRanker(disk, matcher, self._shelf)
        calibration = FaqIndex.calibrated(ranker, self._reader.character_table).calibration
        return Large(disk.folder.name, version, matcher, calibration, _STALE_SHARE * count)

    def _disk_index(self, name: str) -> DiskIndex:
        if self._disk is None or self._disk.folder.name != name:
            self._disk = DiskIndex(self._folder / name, self._reader)
        return self._disk
