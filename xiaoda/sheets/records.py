"""The records of a JSON or JSON Lines file."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from xiaoda.errors import XiaodaError
from xiaoda.sheets.grids import lines_of

_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[{\["\]])')


def is_json(path: Path, text: str) -> bool:
    return bool(_JSON.match(text)) or path.suffix.lower() in (".json", ".jsonl")


def read_records(
    path: Path, text: str, is_record: Callable[[Iterable[str]], bool]
) -> Iterator[tuple[str, Any]]:
    """Each with its place. `is_record` tells one, by its keys, from a wrapper like {"data": []}."""
    try:
        document = json.loads(text)
    except RecursionError:
        raise XiaodaError(f"{path}: is nested too deeply to be a list of records.") from None
    except ValueError as error:
        return _lines(path, text, error)
    return ((f"item {number}", each) for number, each in enumerate(_listed(document, is_record), 1))


def _listed(document: Any, is_record: Callable[[Iterable[str]], bool]) -> list[Any]:
    if not isinstance(document, dict) or is_record(document):
        return document if isinstance(document, list) else [document]
    inner = (
        _listed(each, is_record) for each in document.values() if isinstance(each, dict | list)
    )
    lists = [each for each in inner if each and isinstance(each[0], dict | list)]
    return [record for each in lists for record in each] or [document]


def _lines(path: Path, text: str, as_a_whole: ValueError) -> Iterator[tuple[str, Any]]:
    is_first = True
    for number, line in enumerate(lines_of(text), 1):
        if line.strip():
            try:
                record = json.loads(line)
            except (ValueError, RecursionError) as error:
                cause = as_a_whole if is_first else f"line {number}"
                raise XiaodaError(f"{path}: is not valid JSON ({cause}). Correct that.") from error
            is_first = False
            yield f"line {number}", record
