"""Search the FAQ in the current folder as the action server does, in a process of its own."""

import resource
import sys
import time
from pathlib import Path
from statistics import median

from threadpoolctl import threadpool_limits

from benchmarks.workbench import p95, percent, print_row, read_json_lines, timings, write_json_lines
from xiaoda.assistant import Assistant, current_assistant
from xiaoda.serving import rasa_process

_EDIT = {"id": "edit", "question": "云顶小青柑一盒有几颗", "answer": "十二颗"}
_REWORDED = "一盒云顶小青柑有几颗"


def report(folder: Path) -> None:
    started = time.perf_counter()
    assistant = current_assistant()
    search = assistant.search
    search.follow()
    print_row("Opening, s", time.perf_counter() - started)

    threadpool_limits(1)
    queries = read_json_lines(folder / "queries.jsonl")
    findings, milliseconds = timings(search.find, (query["text"] for query in queries))
    outcomes = [
        (query["id"], finding.candidates[0].entry.id, finding.decision == "answer")
        for query, finding in zip(queries, findings, strict=True)
    ]
    print_row("A question, median ms", median(milliseconds))
    print_row("A question, p95 ms", p95(milliseconds))
    print_row("Top-1", percent(right == found for right, found, _ in outcomes if right))
    print_row(
        "Direct answers right", percent(r == found for r, found, direct in outcomes if direct)
    )
    print_row("Answerable given one", percent(direct for right, _, direct in outcomes if right))

    _report_an_edit(assistant)
    print_row("Searching process's peak memory, MB", resource.getrusage(0).ru_maxrss >> 10)


def _report_an_edit(assistant: Assistant) -> None:
    write_json_lines(Path("edit.jsonl"), [_EDIT])
    revision, started = assistant.faq.history.revision(), time.perf_counter()
    with rasa_process.start("xiaoda", "kb", "import", "edit.jsonl", folder=Path()) as command:
        while assistant.faq.history.revision() == revision and not command.poll():
            time.sleep(0.01)
        stored = time.perf_counter()
        while assistant.search.find(_REWORDED).candidates[0].entry.id != _EDIT["id"]:
            if command.poll():
                raise SystemExit("The edit failed, for the reason above.")
            time.sleep(0.02)
        print_row("One edit, from the database to an answer, s", time.perf_counter() - stored)
        print_row("The same, from the start of the command, s", time.perf_counter() - started)


if __name__ == "__main__":
    report(Path(sys.argv[1]))
