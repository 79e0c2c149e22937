"""A file's rows, with each cell under the field that its heading names."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any

from xiaoda.errors import XiaodaError
from xiaoda.sheets.columns import Columns, Fields
from xiaoda.sheets.grids import SEPARATORS, Grid, open_file, separated_rows, top_rows
from xiaoda.sheets.records import is_json, read_records

_MAX_ROWS_ABOVE_HEADER = 30


@dataclass(frozen=True)
class Row:
    #: Where it is in its file, such as `row 7`.
    place: str
    #: Each cell with the field that its column holds.
    cells: list[tuple[str, Any]]


@dataclass(frozen=True)
class _Layout:
    fields: Fields
    #: The number of the header row, or 0 if there is none.
    header: int = 0


def read_rows(path: Path, columns: Columns, notes: list[str]) -> Iterator[Row]:
    """The rows below the header. Whatever is passed over or guessed is added to `notes`."""
    if rows := rows_in(path, open_file(path), columns, notes):
        return rows
    raise XiaodaError(f"{path}: {columns.remedy}")


def rows_in(
    path: Path, content: dict[str, Grid] | str, columns: Columns, notes: list[str]
) -> Iterator[Row] | None:
    """None if it is no table with those columns."""
    if not isinstance(content, str):
        layouts = _layouts(columns, content, notes)
        return _workbook_rows(content, layouts, notes) if layouts else None
    if is_json(path, content):
        return _json_rows(path, columns, content)
    tops = {each: top_rows(content, each, _MAX_ROWS_ABOVE_HEADER) for each in SEPARATORS}
    for separator, layout in _layouts(columns, tops, notes).items():
        return _text_rows(path, content, separator, layout, columns)
    return None


def _layouts(columns: Columns, grids: dict[str, Grid], notes: list[str]) -> dict[str, _Layout]:
    """The columns are guessed from their cells only where no grid at all has a header."""
    tops = {name: grid[:_MAX_ROWS_ABOVE_HEADER] for name, grid in grids.items()}
    headed = {
        name: _Layout(columns.fields(cells), number)
        for name, top in tops.items()
        for number, cells in reversed(list(enumerate(top, 1)))
        if columns.is_header(cells)
    }
    if headed:
        return headed
    guessed = {name: _Layout(*guess) for name, top in tops.items() if (guess := columns.guess(top))}
    for layout in islice(guessed.values(), 1):
        taken = (f"column {n} as the {name}" for n, name in enumerate(layout.fields, 1) if name)
        notes.append(f"has no usual headings, so it was read with {' and '.join(taken)}")
    return guessed


def _workbook_rows(
    grids: dict[str, Grid], layouts: dict[str, _Layout], notes: list[str]
) -> Iterator[Row]:
    for name, grid in grids.items():
        if layout := layouts.get(name):
            sheet = f"sheet {name}, " if len(grids) > 1 else ""
            for number, cells in _below(layout, grid):
                yield _row(f"{sheet}row {number}", layout.fields, cells)
        elif any(map(any, grid)):
            notes.append(f"sheet {name}: skipped, as it lacks the columns")


def _text_rows(
    path: Path, text: str, separator: str, layout: _Layout, columns: Columns
) -> Iterator[Row]:
    fields = layout.fields
    overflow = fields[-1] if fields[-1] in columns.overflowing else None
    for number, cells in _below(layout, separated_rows(path, text, separator)):
        if not overflow and any(map(str.strip, cells[len(fields) :])):
            raise XiaodaError(
                f"{path}: row {number} has more cells than the header. "
                f"Put double quotes around text that holds {separator!r}."
            )
        yield _row(f"row {number}", chain(fields, repeat(overflow)), cells)


def _json_rows(path: Path, columns: Columns, text: str) -> Iterator[Row]:
    for place, record in read_records(path, text, columns.is_header):
        if not isinstance(record, dict):
            raise XiaodaError(
                f"{path}: {place} is not a JSON object. Write each as {columns.example}."
            )
        yield _row(place, map(columns.field_named, record), record.values())


def _below(layout: _Layout, grid: Iterable[list[Any]]) -> Iterator[tuple[int, list[Any]]]:
    header = None
    for number, cells in enumerate(grid, 1):
        if number == layout.header:
            header = cells
        # Files that were joined together repeat their header.
        elif number > layout.header and cells != header:
            yield number, cells


def _row(place: str, fields: Iterable[str | None], cells: Iterable[Any]) -> Row:
    return Row(place, [(name, cell) for name, cell in zip(fields, cells, strict=False) if name])
