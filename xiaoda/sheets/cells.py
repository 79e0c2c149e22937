"""One cell's text, on its way in and out."""

import re
from datetime import datetime, time
from typing import Any

#: Control characters and half surrogates, which neither a workbook nor the database can hold.
_UNSTORABLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufeff\ufffe\uffff]")
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@]")


def cell_text(cell: Any) -> str:
    """What the cell shows: a workbook stores the id 1001 as 1001.0."""
    if isinstance(cell, list | dict):
        raise ValueError("a list or an object stands where text should. Write it as text.")
    if isinstance(cell, float):
        cell = int(cell) if cell.is_integer() else f"{cell:.15g}"
    elif isinstance(cell, time | datetime) and not cell.second:
        cell = str(cell).removesuffix(":00")
    return "" if cell is None else _UNSTORABLE.sub("", re.sub("\r\n?", "\n", str(cell)))


def guarded(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a CSV cell as a formula."""
    return f"'{cell}" if _LIKE_A_FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _LIKE_A_FORMULA.match(cell) else cell
