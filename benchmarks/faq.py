"""FAQ accuracy and speed, with the shipped settings."""

import time
from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks.workbench import (
    percent,
    print_header,
    print_row,
    read_json_lines,
    scratch_home,
    timed,
)
from xiaoda.assistant import Assistant


def report(sets: Path) -> None:
    print_header(
        "FAQ",
        "Top-1",
        "Top-3",
        "Direct answers right",
        "Answerable given one",
        "Median ms",
        "Of that, encoding",
        "Import s",
    )
    for questions in sorted(sets.glob("*/queries.jsonl")):
        print_row(questions.parent.name, *_measure(questions.parent))


def _measure(folder: Path) -> list[float]:
    queries = read_json_lines(folder / "queries.jsonl")
    with scratch_home() as home:
        assistant = Assistant(home)
        started = time.perf_counter()
        assistant.import_faq(folder / "kb.jsonl", alone=True)
        assistant.search.update()
        import_seconds = time.perf_counter() - started
        with threadpool_limits(1):  # As in the action server.
            findings, milliseconds = timed(assistant.search.find, (q["text"] for q in queries))
            _, encoding = timed(assistant.search.reader.read, (q["text"] for q in queries[:500]))

    outcomes = [
        (query["id"], [each.entry.id for each in finding.candidates], finding.decision == "answer")
        for query, finding in zip(queries, findings, strict=True)
    ]
    answerable = [outcome for outcome in outcomes if outcome[0] is not None]
    return [
        percent(right in found[:1] for right, found, _ in answerable),
        percent(right in found[:3] for right, found, _ in answerable),
        percent(right == found[0] for right, found, is_direct in outcomes if is_direct),
        percent(is_direct for _, _, is_direct in answerable),
        milliseconds,
        encoding,
        import_seconds,
    ]
