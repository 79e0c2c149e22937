"""Getting the rows out of a spreadsheet, a CSV file or JSON Lines, whatever its name claims."""

import csv
import io
import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook

from xiaoda.errors import XiaodaError
from xiaoda.sheets.cells import unguarded
from xiaoda.sheets.columns import Columns
from xiaoda.text.decode import read_text

MAX_FILE_BYTES = 100 * 2**20
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SEPARATORS = ",\t;|，；"
_MAX_ROWS_ABOVE_HEADER = 30


@dataclass(frozen=True)
class Row:
    #: Where it is in its file, such as `row 7`.
    place: str
    #: Each cell with the field that its column holds.
    cells: list[tuple[str, Any]]


def read_rows(path: Path, columns: Columns, notes: list[str]) -> Iterator[Row]:
    """The rows below the header. Whatever is passed over is added to `notes`."""
    try:
        with path.open("rb") as file:
            signature = file.read(4)
    except OSError as error:
        raise XiaodaError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error
    if path.stat().st_size > MAX_FILE_BYTES:
        raise XiaodaError(f"{path}: is larger than {MAX_FILE_BYTES >> 20} MB. Split it.")
    if signature in _WORKBOOK_SIGNATURES:
        return _workbook_rows(path, columns, notes)
    text = read_text(path)
    if not text.strip():
        raise XiaodaError(f"{path}: is empty. Check that it was saved.")
    if text.lstrip().startswith("{") or path.suffix.lower() in (".json", ".jsonl"):
        return _json_rows(path, columns, text)
    return _separated_rows(path, columns, text)


def _workbook_rows(path: Path, columns: Columns, notes: list[str]) -> Iterator[Row]:
    try:
        with path.open("rb") as file:
            workbook = CalamineWorkbook.from_filelike(file)
        grids = {name: _grid(workbook.get_sheet_by_name(name)) for name in workbook.sheet_names}
    except CalamineError as error:
        raise XiaodaError(
            f"{path}: is not a readable workbook ({error}). Save it again, with no password."
        ) from error
    headers = {name: _header_number(columns, grid) for name, grid in grids.items()}
    if not any(headers.values()):
        raise XiaodaError(f"{path}: {columns.remedy}")
    for name, grid in grids.items():
        if header := headers[name]:
            yield from _below(columns, header, grid, f"sheet {name}, " if len(grids) > 1 else "")
        elif any(map(any, grid)):
            notes.append(f"sheet {name}: skipped, as it lacks the columns")


def _grid(sheet: Any) -> list[list[Any]]:
    """A cell merged down several rows counts for each of them."""
    grid = sheet.to_python(skip_empty_area=False)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or []:
        for row in grid[top + 1 : bottom + 1]:
            row[column : column + 1] = grid[top][column : column + 1]
    return grid


def _separated_rows(path: Path, columns: Columns, text: str) -> Iterator[Row]:
    csv.field_size_limit(MAX_FILE_BYTES)

    def reader(separator: str, strict: bool) -> Iterator[list[str]]:
        lines = io.StringIO(text, newline=None)
        return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)

    for separator in _SEPARATORS:
        top = list(islice(reader(separator, False), _MAX_ROWS_ABOVE_HEADER))
        if header := _header_number(columns, top):
            break
    else:
        raise XiaodaError(f"{path}: {columns.remedy}")

    grid: list[list[str]] = []
    try:
        for cells in reader(separator, True):
            grid.append(list(map(unguarded, cells)))
            if len(grid) > header and any(map(str.strip, cells[len(grid[header - 1]) :])):
                raise XiaodaError(
                    f"{path}: row {len(grid)} has more cells than the header. "
                    f"Put double quotes around text that holds {separator!r}."
                )
    except csv.Error as error:
        raise XiaodaError(
            f"{path}: row {len(grid) + 1} is not valid CSV ({error}). "
            "Close its quotes, and double any quote inside them."
        ) from error
    return _below(columns, header, grid, "")


def _json_rows(path: Path, columns: Columns, text: str) -> Iterator[Row]:
    # Not splitlines(), which also breaks at characters that JSON allows inside a string.
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise XiaodaError(
                f"{path}: line {number} is not a JSON object. Write one record a line, "
                f"as {columns.example}."
            )
        yield _row(f"line {number}", list(map(columns.field_named, record)), list(record.values()))


def _header_number(columns: Columns, grid: list[list[Any]]) -> int | None:
    numbered = enumerate(grid[:_MAX_ROWS_ABOVE_HEADER], 1)
    return next((number for number, cells in numbered if columns.is_header(cells)), None)


def _below(columns: Columns, header: int, grid: list[list[Any]], sheet: str) -> Iterator[Row]:
    fields = list(map(columns.field_named, grid[header - 1]))
    for number, cells in enumerate(grid[header:], header + 1):
        if cells != grid[header - 1]:  # Files that were joined together repeat their header.
            yield _row(f"{sheet}row {number}", fields, cells)


def _row(place: str, fields: list[str | None], cells: list[Any]) -> Row:
    return Row(place, [(name, cell) for name, cell in zip(fields, cells, strict=False) if name])
