"""Reading an operator's FAQ file into entries."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from xiaoda.errors import XiaodaError
from xiaoda.faq.columns import COLUMNS
from xiaoda.faq.entry import Entry
from xiaoda.fingerprint import digest
from xiaoda.sheets.cells import cell_text
from xiaoda.sheets.rows import Row, read_rows
from xiaoda.text.normalize import bare

MAX_QUESTION_CHARACTERS = 1000
MAX_ANSWER_CHARACTERS = 20_000


@dataclass
class Sheet:
    entries: list[Entry] = field(default_factory=list)
    #: What was skipped or looks wrong, each with its row.
    notes: list[str] = field(default_factory=list)


def read_sheet(path: Path) -> Sheet:
    sheet = Sheet()
    by_id: dict[str, Entry] = {}
    places: dict[str, str] = {}
    unnamed: Counter[str] = Counter()
    first_asked: dict[str, Entry] = {}
    for row in read_rows(path, COLUMNS, sheet.notes):
        try:
            entry = _entry(row)
        except ValueError as error:
            raise XiaodaError(f"{path}: {row.place}: {error}") from error
        if not (entry.question or entry.answer):
            continue
        if not (entry.bare_question and entry.answer):
            missing = "answer" if entry.bare_question else "question"
            sheet.notes.append(f"{row.place}: skipped, as it has no {missing}")
            continue

        twin = first_asked.get(entry.bare_question)
        if twin and twin.answer != entry.answer:
            sheet.notes.append(
                f"{row.place}: repeats the question of {places[twin.id]} with another answer; "
                "customers get the earlier one"
            )
        if not entry.id:
            repeated = twin.id if twin and twin.answer == entry.answer else None
            entry = replace(entry, id=repeated or _derived_id(entry, unnamed))
        if earlier := by_id.get(entry.id):
            if earlier.answer != entry.answer:
                raise XiaodaError(
                    f"{path}: {row.place} has the id {entry.id}, as {places[entry.id]} has, but "
                    "another answer. Give each entry an id of its own, or remove the id column."
                )
            entry = replace(earlier, similar=_rewordings(earlier.questions + entry.questions))
        by_id[entry.id] = entry
        places.setdefault(entry.id, row.place)
        first_asked.setdefault(entry.bare_question, entry)

    if not by_id:
        raise XiaodaError(f"{path}: has no row with both a question and an answer. Add some.")
    sheet.entries = list(by_id.values())
    return sheet


def _derived_id(entry: Entry, used: Counter[str]) -> str:
    """Made from the question, so that importing the file again finds the same entry."""
    stem = f"q{digest(entry.bare_question)[:12]}"
    used[stem] += 1
    return stem if used[stem] == 1 else f"{stem}-{used[stem]}"


def _entry(row: Row) -> Entry:
    texts: dict[str, list[str]] = defaultdict(list)
    for name, cell in row.cells:
        found = _listed(cell) if name == "similar" else [cell_text(cell)]
        texts[name] += filter(None, map(str.strip, found))
    questions = (*(texts["question"] or [""]), *texts["similar"])
    answer = "\n".join(texts["answer"])
    if max(map(len, questions)) > MAX_QUESTION_CHARACTERS:
        raise ValueError(f"a question is over {MAX_QUESTION_CHARACTERS} characters. Shorten it.")
    if len(answer) > MAX_ANSWER_CHARACTERS:
        raise ValueError(f"the answer is over {MAX_ANSWER_CHARACTERS} characters. Shorten it.")
    entry_id, category = (next(iter(texts[name]), "") for name in ("id", "category"))
    return Entry(entry_id, questions[0], answer, _rewordings(questions), category)


def _rewordings(questions: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(text for text in dict.fromkeys(questions) if text != questions[0] and bare(text))


def _listed(cell: Any) -> list[str]:
    """Similar questions: a JSON list, or one a line, or else parted by bars or semicolons."""
    if isinstance(cell, list):
        return [cell_text(item).replace("\n", " ") for item in cell]
    text = cell_text(cell)
    return text.split("\n") if "\n" in text else re.split(r"[|｜;；]|##", text)
