"""The graph's accuracy on NLPCC's questions, and its speed among a million triples."""

import random
from pathlib import Path
from statistics import median

from benchmarks.workbench import (
    p95,
    percent,
    print_header,
    print_row,
    read_json_lines,
    run_measured,
    scratch_home,
    timings,
)
from xiaoda.assistant import Assistant

_MILLION = 1_000_000


def report(folder: Path) -> None:
    real = (folder / "triples.tsv").read_text(encoding="utf-8").splitlines()
    queries = read_json_lines(folder / "queries.jsonl")
    print_header(
        "Triples", "Right, first half", "Second half", "All", "Median ms", "p95 ms", "Import s"
    )
    for lines in (real, _grown(real)):
        with scratch_home() as home:
            (home.root / "graph.tsv").write_text("\n".join(lines), encoding="utf-8")
            seconds, _ = run_measured(home.root, "xiaoda", "graph", "import", "graph.tsv")
            graph = Assistant(home).graph
            graph.update()
            answers, milliseconds = timings(graph.ask, (query["text"] for query in queries))
        right = [
            answer is not None and query["answer"].strip() in answer.answers[:1]
            for query, answer in zip(queries, answers, strict=True)
        ]
        half = len(right) // 2
        shares = map(percent, (right[:half], right[half:], right))
        print_row(f"{len(lines):,}", *shares, median(milliseconds), p95(milliseconds), seconds)


def _grown(real: list[str]) -> list[str]:
    """Further things, each named by two real names joined, with eight real facts each."""
    chance, lines = random.Random(0), list(real)
    things, facts = zip(*(line.split("\t", 1) for line in real), strict=True)
    while len(lines) < _MILLION:
        thing = chance.choice(things)[:20] + chance.choice(things)[:20]
        lines += [f"{thing}\t{fact}" for fact in chance.sample(facts, 8)]
    return lines[:_MILLION]
