"""The FAQ search beside other tools, on the same questions in one run."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks.workbench import (
    percent,
    print_header,
    print_row,
    read_json_lines,
    scratch_home,
    timed,
    with_distractors,
    write_json_lines,
)
from xiaoda.assistant import Assistant

#: What each needs in an environment of its own.
_RIVALS = {
    "bm25s": ["bm25s", "jieba", "setuptools<80"],
    "sentence-transformers": ["sentence-transformers", "torch>=2.12,<2.13"],
    "ChatterBot": ["chatterbot", "click", "jieba", "setuptools<80"],
}
#: A set, how many distractors are added to it, and whether ChatterBot can finish that.
_TRIALS = [("covid", 0, True), ("general", 0, True), ("covid", 20_000, False)]
_QUERIES = 400


def report(faqs: Path) -> None:
    distractors = (faqs / "distractors.txt").read_text(encoding="utf-8").splitlines()
    print_header("FAQ", "Tool", "Top-1", "Median ms", "Its time over ours")
    for name, added, chatterbot_too in _TRIALS:
        some = distractors[:: len(distractors) // added][:added] if added else []
        entries = with_distractors(read_json_lines(faqs / name / "kb.jsonl"), some)
        queries = [each for each in read_json_lines(faqs / name / "queries.jsonl") if each["id"]]
        queries = queries[:: len(queries) // _QUERIES][:_QUERIES]
        with scratch_home() as home:
            write_json_lines(home.root / "kb.jsonl", entries)
            write_json_lines(home.root / "queries.jsonl", queries)
            results = {"Xiaoda": _ours(Assistant(home), [query["text"] for query in queries])}
            for rival in [each for each in _RIVALS if chatterbot_too or each != "ChatterBot"]:
                results[rival] = _theirs(rival, home.root)
        for tool, (found, milliseconds) in results.items():
            right = percent(query["id"] == each for query, each in zip(queries, found, strict=True))
            ratio = f"{milliseconds / results['Xiaoda'][1]:.2f}x"
            print_row(f"{name}, {len(entries):,} entries", tool, right, milliseconds, ratio)


def _ours(assistant: Assistant, texts: list[str]) -> tuple[list[str], float]:
    assistant.import_faq(assistant.home.root / "kb.jsonl", alone=True)
    assistant.search.update()
    with threadpool_limits(1):
        findings, milliseconds = timed(assistant.search.find, texts)
    return [finding.candidates[0].entry.id for finding in findings], milliseconds


def _theirs(rival: str, folder: Path) -> tuple[list[str], float]:
    script = shutil.copy(Path(__file__).with_name("rival.py"), folder)
    packages = [f"--with={package}" for package in _RIVALS[rival]]
    uv = [str(Path(sys.executable).with_name("uv")), "run", "--quiet", "--no-project", "--isolated"]
    subprocess.run(
        [*uv, f"--python={Path(sys.executable).resolve()}", *packages, script, rival],
        cwd=folder,
        check=True,
    )
    found, milliseconds = json.loads((folder / "found.json").read_text())
    return found, milliseconds
