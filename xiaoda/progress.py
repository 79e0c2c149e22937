"""Telling the operator about long work, on standard error so that results stay clean."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def announce(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def with_progress(items: Iterable[Item], title: str, count: int | None = None) -> Iterable[Item]:
    return _bar(title, iterable=items, total=count)


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float, str], None]]:
    """For work that is not counted in items: call what it gives with the share done and a note."""
    with _bar(title, total=1, bar_format="{l_bar}{bar}| [{elapsed}<{remaining}{postfix}]") as bar:

        def show(done: float, note: str) -> None:
            bar.set_postfix_str(note, refresh=False)
            bar.update(done - bar.n)

        yield show


def announce_notes(file: object, notes: Sequence[str], most: int | None = 20) -> None:
    for note in notes[:most]:
        announce(f"{file}: {note}")
    if most and len(notes) > most:
        announce(f"{file}: and {len(notes) - most} more like these")


def _bar(title: str, **options: object) -> tqdm:
    """It shows once the work has taken a second, and is redrawn seldom when it goes to a log."""
    interval = 0.2 if sys.stderr.isatty() else 5
    return tqdm(desc=title, delay=1, mininterval=interval, leave=False, **options)
