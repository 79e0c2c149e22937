"""A FAQ among real distractors: import, accuracy beside exact search, speed, and one edit."""

import random
import shutil
import sys
from pathlib import Path

from benchmarks.workbench import (
    print_header,
    print_row,
    read_json_lines,
    run_measured,
    scratch_home,
    with_distractors,
    write_json_lines,
)
from xiaoda.home import Home
from xiaoda.serving import rasa_process

_MILLION = 1_000_000
_SET = "covid"


def report(faqs: Path) -> None:
    with scratch_home() as home:
        _report_on(home, faqs / _SET, _real(faqs), "exactly")


def report_million(faqs: Path) -> None:
    with scratch_home() as home:
        _report_on(home, faqs / _SET, _derived(_real(faqs)))


def _report_on(home: Home, folder: Path, distractors: list[str], *options: str) -> None:
    entries = with_distractors(read_json_lines(folder / "kb.jsonl"), distractors)
    print_header(f"{folder.name} among {len(distractors):,} distractors", "")
    write_json_lines(home.root / "faq.jsonl", entries)
    seconds, megabytes = run_measured(home.root, "xiaoda", "kb", "import", "faq.jsonl", "--replace")
    print_row("Import, s", seconds)
    print_row("Import's peak memory, MB", megabytes)
    print_row("On disk, MB", sum(f.stat().st_size for f in home.root.glob("var/**/*")) >> 20)

    del entries
    shutil.copytree(Path(__file__).parent, home.root / "benchmarks", dirs_exist_ok=True)
    if rasa_process.start(
        "benchmarks.searcher", folder, *options, folder=home.root, output=sys.stdout
    ).wait():
        raise SystemExit("The search failed, for the reason above.")


def _real(faqs: Path) -> list[str]:
    return (faqs / "distractors.txt").read_text(encoding="utf-8").splitlines()


def _derived(real: list[str]) -> list[str]:
    """The real ones, then the first half of one joined to the second half of another."""
    chance, texts = random.Random(0), dict.fromkeys(real)
    while len(texts) < _MILLION:
        first, second = chance.choice(real), chance.choice(real)
        texts[first[: len(first) // 2] + second[len(second) // 2 :]] = None
    return list(texts)
