"""What the benchmarks share: a scratch assistant, the data's format, and tables."""

import json
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from xiaoda.home import Home
from xiaoda.serving.template import create_assistant

Input = TypeVar("Input")
Output = TypeVar("Output")


@contextmanager
def scratch_home() -> Iterator[Home]:
    with TemporaryDirectory() as folder:
        create_assistant(Path(folder))
        yield Home(Path(folder))


def read_json_lines(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def timed(work: Callable[[Input], Output], inputs: Iterable[Input]) -> tuple[list[Output], float]:
    """The outputs, and the median time of one call in milliseconds."""
    outputs, seconds = [], []
    for each in inputs:
        started = time.perf_counter()
        outputs.append(work(each))
        seconds.append(time.perf_counter() - started)
    return outputs, 1000 * median(seconds)


def percent(outcomes: Iterable[bool]) -> float:
    listed = list(outcomes)
    return 100 * sum(listed) / len(listed) if listed else float("nan")


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print_row(*["---"] * len(titles))


def print_row(*cells: object) -> None:
    texts = (f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print("|", " | ".join(texts), "|", flush=True)
