"""What the benchmarks share: a scratch assistant, the data's format, and tables."""

import json
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from xiaoda.home import Home
from xiaoda.serving import rasa_process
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


def write_json_lines(path: Path, records: Iterable[dict[str, Any]]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def with_distractors(entries: list[dict[str, Any]], texts: list[str]) -> list[dict[str, Any]]:
    numbered = enumerate(texts)
    return entries + [{"id": f"d{n}", "question": text, "answer": f"答{n}"} for n, text in numbered]


def timings(
    work: Callable[[Input], Output], inputs: Iterable[Input]
) -> tuple[list[Output], list[float]]:
    """The outputs, and each call's time in milliseconds."""
    outputs, milliseconds = [], []
    for each in inputs:
        started = time.perf_counter()
        outputs.append(work(each))
        milliseconds.append(1000 * (time.perf_counter() - started))
    return outputs, milliseconds


def timed(work: Callable[[Input], Output], inputs: Iterable[Input]) -> tuple[list[Output], float]:
    """The outputs, and the median time of one call in milliseconds."""
    outputs, milliseconds = timings(work, inputs)
    return outputs, median(milliseconds)


def p95(values: list[float]) -> float:
    return quantiles(values, n=20)[-1]


def run_measured(folder: Path, module: str, *arguments: object) -> tuple[float, int]:
    """The process's wall time, and its peak resident memory in MB."""
    started = time.perf_counter()
    process = rasa_process.start(module, *arguments, folder=folder)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{module} failed, for the reason above.")
    return time.perf_counter() - started, usage.ru_maxrss // 1024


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
