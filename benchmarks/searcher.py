"""Search the FAQ in the current folder as the action server does, in a process of its own."""

import sys
import time
from pathlib import Path
from statistics import median
from typing import Any

from threadpoolctl import threadpool_limits

from benchmarks.workbench import (
    p95,
    percent,
    print_row,
    read_json_lines,
    timed,
    timings,
    write_json_lines,
)
from xiaoda.assistant import Assistant, current_assistant
from xiaoda.faq.entry import Entry
from xiaoda.faq.memory_ranker import MemoryRanker
from xiaoda.serving import rasa_process
from xiaoda.text.normalize import bare

_EDIT = {"id": "edit", "question": "云顶小青柑一盒有几颗", "answer": "十二颗"}
_REWORDED = "一盒云顶小青柑有几颗"


def report(folder: Path, *, exactly_too: bool) -> None:
    started = time.perf_counter()
    assistant = current_assistant()
    search = assistant.search
    search.follow()
    print_row("Opening, s", time.perf_counter() - started)

    threadpool_limits(1)
    queries = read_json_lines(folder / "queries.jsonl")
    findings, milliseconds = timings(search.find, texts := [query["text"] for query in queries])
    outcomes = [
        (query["id"], finding.candidates[0].entry.id, finding.decision == "answer")
        for query, finding in zip(queries, findings, strict=True)
    ]
    print_row("A question, median ms", median(milliseconds))
    print_row("Of that, reading and encoding it", timed(search.reader.read, texts[:500])[1])
    print_row("A question, p95 ms", p95(milliseconds))
    print_row("Top-1", percent(right == found for right, found, _ in outcomes if right))
    print_row(
        "Direct answers right", percent(r == found for r, found, direct in outcomes if direct)
    )
    print_row("Answerable given one", percent(direct for right, _, direct in outcomes if right))

    _report_an_edit(assistant)
    # Not getrusage, whose peak may be that of the process which started this one.
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    print_row("Searching process's peak memory, MB", int(status["VmHWM"].split()[0]) >> 10)
    if exactly_too:
        _report_exact_search(assistant, [query for query in queries if query["id"]])


def _report_exact_search(assistant: Assistant, queries: list[dict[str, Any]]) -> None:
    """Every stored question is scored, as in a FAQ that fits in memory."""
    reader, entries = assistant.search.reader, assistant.faq.entries()
    stored = reader.read_stored([text for entry in entries for text in entry.questions])
    ranker = MemoryRanker([entry for entry in entries if entry.question in stored], stored)

    def best(text: str) -> Entry | None:
        if not (asked := reader.read(text)):
            return None
        return ranker.exact(bare(text)) or ranker.rank(asked, reader.character_table)[0].entry

    found = [(query["id"], best(query["text"])) for query in queries]
    print_row("Top-1 by exact search", percent(bool(e and e.id == right) for right, e in found))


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
    report(Path(sys.argv[1]), exactly_too="exactly" in sys.argv[2:])
