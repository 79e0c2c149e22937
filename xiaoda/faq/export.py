"""Writing the FAQ to a file that imports again unchanged."""

import csv
import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from xiaoda.errors import XiaodaError
from xiaoda.faq.entry import Entry
from xiaoda.sheets.cells import guarded

_FIELDS = ["id", "category", "question", "similar", "answer"]


def export_entries(entries: Sequence[Entry], path: Path) -> None:
    write = _WRITERS.get(path.suffix.lower())
    if write is None:
        raise XiaodaError(f"{path}: cannot tell the format. End the name in {', '.join(_WRITERS)}.")
    unfinished = path.with_name(f".{path.name}.part")
    try:
        write(entries, unfinished)
        unfinished.replace(path)
    except OSError as error:
        raise XiaodaError(
            f"{path}: cannot be written ({error.strerror}). Choose another place."
        ) from error


def _cells(entry: Entry) -> list[str]:
    # The line break after a lone similar question keeps it from being split at a semicolon.
    similar = "\n".join(entry.similar) + ("\n" if len(entry.similar) == 1 else "")
    return [entry.id, entry.category, entry.question, similar, entry.answer]


def _write_separated(entries: Sequence[Entry], path: Path, separator: str) -> None:
    # Excel takes a file without the byte-order mark for GBK.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=separator)
        writer.writerows([_FIELDS, *(map(guarded, _cells(entry)) for entry in entries)])


def _records(entries: Sequence[Entry]) -> Iterator[str]:
    records = ({name: getattr(entry, name) for name in _FIELDS} for entry in entries)
    return (json.dumps(record, ensure_ascii=False) for record in records)


def _write_json_lines(entries: Sequence[Entry], path: Path) -> None:
    path.write_text("".join(f"{line}\n" for line in _records(entries)), encoding="utf-8")


def _write_json(entries: Sequence[Entry], path: Path) -> None:
    path.write_text("[\n" + ",\n".join(_records(entries)) + "\n]\n", encoding="utf-8")


def _write_workbook(entries: Sequence[Entry], path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment

    workbook = Workbook()
    sheet = workbook.active
    sheet.freeze_panes = "A2"
    for letter, width in zip("ABCDE", (16, 14, 36, 40, 70), strict=True):
        sheet.column_dimensions[letter].width = width
    wrapped = Alignment(wrap_text=True, vertical="top")
    for row, texts in enumerate([_FIELDS, *map(_cells, entries)], 1):
        for column, text in enumerate(texts, 1):
            cell = sheet.cell(row, column, text)
            cell.data_type, cell.alignment = "s", wrapped  # "s" is text, even if it begins with =.
    workbook.save(path)


_WRITERS: dict[str, Callable[[Sequence[Entry], Path], None]] = {
    ".csv": partial(_write_separated, separator=","),
    ".tsv": partial(_write_separated, separator="\t"),
    ".xlsx": _write_workbook,
    ".json": _write_json,
    ".jsonl": _write_json_lines,
}
