"""Opening a file as a workbook or as text, whatever its name claims, and getting cells from it."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from python_calamine import CalamineWorkbook

from xiaoda.errors import XiaodaError
from xiaoda.sheets.cells import unguarded
from xiaoda.text.decode import read_text

Grid = list[list[Any]]

SEPARATORS = ",\t;|，；"
MAX_FILE_BYTES = 300 * 2**20
_MAX_UNZIPPED_BYTES = 2**30
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table|meta)", re.IGNORECASE)


def open_file(path: Path) -> dict[str, Grid] | str:
    """A workbook's sheets by their names, or else the file's text."""
    try:
        with path.open("rb") as file:
            signature = file.read(4)
    except OSError as error:
        raise XiaodaError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error
    if path.stat().st_size > MAX_FILE_BYTES:
        raise XiaodaError(f"{path}: is larger than {MAX_FILE_BYTES >> 20} MB. Split it.")
    if signature in _WORKBOOK_SIGNATURES:
        return _sheets(path)
    text = read_text(path)
    if not text or text.isspace():
        raise XiaodaError(f"{path}: is empty. Check that it was saved.")
    if _MARKUP.match(text):
        raise XiaodaError(f"{path}: is a web page or XML. Open it in Excel, and save it as .xlsx.")
    return text


def top_rows(text: str, separator: str, count: int) -> Grid:
    """A forgiving first look, to try a separator."""
    rows = _reader(text[: 2**20], separator, strict=False)
    return [cells for _, cells in zip(range(count), rows, strict=False)]


def separated_rows(path: Path, text: str, separator: str) -> Iterator[list[str]]:
    number = 0
    try:
        for cells in (
            _tabbed(text) if _is_plainly_tabbed(text, separator) else _reader(text, separator)
        ):
            number += 1
            yield list(map(unguarded, cells))
    except csv.Error as error:
        raise XiaodaError(
            f"{path}: row {number + 1} is not valid CSV ({error}). "
            "Close its quotes, and double any quote inside them."
        ) from error


def lines_of(text: str) -> Iterator[str]:
    """Not splitlines(), which also breaks at characters that may stand inside a value."""
    return (match[1] for match in re.finditer(r"(?!\Z)([^\r\n]*)(?:\r\n?|\n|\Z)", text))


def aligned_lines(questions: Path, answers: Path) -> Iterator[tuple[str, str]]:
    asked, answered = map(_lines, (questions, answers))
    if len(asked) != len(answered):
        raise XiaodaError(
            f"{questions}: has {len(asked)} lines, and {answers} has {len(answered)}. "
            "Give each question one line of answer."
        )
    return zip(asked, answered, strict=True)


def _lines(path: Path) -> list[str]:
    if isinstance(text := open_file(path), str):
        return list(lines_of(text.rstrip()))
    raise XiaodaError(f"{path}: is a workbook, and --answers is for two text files. Leave it out.")


def _reader(text: str, separator: str, *, strict: bool = True) -> Iterator[list[str]]:
    csv.field_size_limit(MAX_FILE_BYTES)
    # The csv module refuses a NUL, which some exports pad their cells with.
    lines = (f"{line}\n".replace("\0", "") for line in lines_of(text))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _is_plainly_tabbed(text: str, separator: str) -> bool:
    """With as many tabs in each line, no cell spans lines, and a stray quote is only a quote."""
    return separator == "\t" and len({line.count("\t") for line in lines_of(text) if line}) == 1


def _tabbed(text: str) -> Iterator[list[str]]:
    quoted = re.compile(r'"((?:[^"]|"")*)"')
    for line in lines_of(text):
        cells = ((cell, quoted.fullmatch(cell)) for cell in line.split("\t"))
        yield [match[1].replace('""', '"') if match else cell for cell, match in cells]


def _sheets(path: Path) -> dict[str, Grid]:
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                if sum(part.file_size for part in archive.infolist()) > _MAX_UNZIPPED_BYTES:
                    raise XiaodaError(f"{path}: unpacks to more than 1 GB. Split it.")
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(path.read_bytes()))
        return {name: _grid(workbook.get_sheet_by_name(name)) for name in workbook.sheet_names}
    except (XiaodaError, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic in calamine's Rust is no Exception.
        raise XiaodaError(
            f"{path}: is not a readable workbook ({error}). Save it again, with no password."
        ) from error


def _grid(sheet: Any) -> Grid:
    """A cell merged down several rows counts for each of them."""
    grid = sheet.to_python(skip_empty_area=False)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or []:
        for row in grid[top + 1 : bottom + 1]:
            row[column : column + 1] = grid[top][column : column + 1]
    return grid
