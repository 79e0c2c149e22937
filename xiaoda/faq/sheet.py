"""Reading an operator's FAQ file into entries."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from xiaoda.errors import XiaodaError
from xiaoda.faq.entry import Entry
from xiaoda.faq.layouts import faq_rows
from xiaoda.faq.row import entry_of, is_switched_off, rewordings
from xiaoda.fingerprint import digest
from xiaoda.progress import with_progress
from xiaoda.text.normalize import bare

_DERIVED_ID = re.compile(r"q[0-9a-f]{12}(?:-[0-9]+)?")


@dataclass
class Sheet:
    entries: list[Entry] = field(default_factory=list)
    #: By id, the row where each entry begins.
    places: dict[str, str] = field(default_factory=dict)
    #: What was skipped or looks wrong, each with its row.
    notes: list[str] = field(default_factory=list)
    skipped: int = 0


def read_sheet(path: Path, answers: Path | None = None) -> Sheet:
    """With `answers`, each line of that file answers the same line of this one."""
    gathering = _Gathering()
    for row in with_progress(faq_rows(path, answers, gathering.sheet.notes), "Reading rows"):
        try:
            if is_switched_off(row):
                gathering.skip(row.place, "is switched off")
            else:
                gathering.take(entry_of(row), row.place)
        except ValueError as error:
            raise XiaodaError(f"{path}: {row.place}: {error}") from error
    if not gathering.by_id:
        raise XiaodaError(f"{path}: has no row with both a question and an answer. Add some.")
    return gathering.finished()


def has_derived_id(entry: Entry) -> bool:
    return bool(_DERIVED_ID.fullmatch(entry.id))


class _Gathering:
    """Rows become entries, and several rows may make one."""

    def __init__(self) -> None:
        self.sheet = Sheet()
        self.by_id: dict[str, Entry] = {}
        self._further: dict[str, list[str]] = {}
        self._first_asked: dict[str, Entry] = {}
        self._twins: Counter[str] = Counter()
        self._last: Entry | None = None

    def take(self, entry: Entry, place: str) -> None:
        if not (entry.question or entry.answer or entry.similar):
            return
        if earlier := self._continued(entry):
            self._further.setdefault(earlier.id, []).extend(entry.questions)
            self._warn_of_rivals(replace(earlier, similar=entry.questions), place)
            self._last = earlier
        elif entry.id in self.by_id:
            raise ValueError(
                f"has the id {entry.id}, as {self.sheet.places[entry.id]} has, but another answer. "
                "Give each entry an id of its own, or remove the id column."
            )
        elif entry.bare_question and entry.answer:
            entry = self._last = entry if entry.id else replace(entry, id=self._derived_id(entry))
            self.by_id[entry.id], self.sheet.places[entry.id] = entry, place
            self._warn_of_rivals(entry, place)
        else:
            self.skip(place, "has no answer" if entry.bare_question else "has no question")

    def skip(self, place: str, cause: str) -> None:
        self.sheet.notes.append(f"{place}: skipped, as it {cause}")
        self.sheet.skipped += 1
        self._last = None

    def finished(self) -> Sheet:
        for entry_id, further in self._further.items():
            entry = self.by_id[entry_id]
            self.by_id[entry_id] = replace(entry, similar=rewordings((*entry.questions, *further)))
        self.sheet.entries = list(self.by_id.values())
        return self.sheet

    def _continued(self, entry: Entry) -> Entry | None:
        """The entry to which this row only adds questions: by its id, its question or its place."""
        if entry.id:
            earlier = self.by_id.get(entry.id)
        else:
            earlier = self._first_asked.get(entry.bare_question) if entry.question else self._last
        return earlier if earlier and entry.answer in ("", earlier.answer) else None

    def _warn_of_rivals(self, entry: Entry, place: str) -> None:
        rivals = [
            self._first_asked.setdefault(asked, entry)
            for asked in filter(None, (entry.bare_question, *map(bare, entry.similar)))
        ]
        if rival := next((each for each in rivals if each.answer != entry.answer), None):
            self.sheet.notes.append(
                f"{place}: repeats the question of {self.sheet.places[rival.id]} with another "
                "answer; customers get only one of the two"
            )

    def _derived_id(self, entry: Entry) -> str:
        """Made from the question, so that importing the file again finds the same entry."""
        stem = f"q{digest(entry.bare_question)[:12]}"
        if stem not in self.by_id:
            return stem
        self._twins[stem] += 1
        return f"{stem}-{self._twins[stem] + 1}"
