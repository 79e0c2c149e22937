"""Telling the operator about long work, on standard error so that results stay clean."""

import sys
from collections.abc import Iterable, Sequence
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def announce(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def with_progress(items: Iterable[Item], title: str, count: int | None = None) -> Iterable[Item]:
    """Show a bar once the work has taken a second; redraw it seldom when it goes to a log."""
    interval = 0.2 if sys.stderr.isatty() else 5
    return tqdm(items, desc=title, total=count, delay=1, mininterval=interval, leave=False)


def announce_notes(file: object, notes: Sequence[str], most: int | None = 20) -> None:
    for note in notes[:most]:
        announce(f"{file}: {note}")
    if most and len(notes) > most:
        announce(f"{file}: and {len(notes) - most} more like these")
