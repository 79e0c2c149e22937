"""`python -m benchmarks DATA [PART...]`: print each figure as a row of a Markdown table."""

import argparse
from pathlib import Path

from benchmarks import (
    chitchat,
    desk,
    faq,
    graph,
    nlu,
    replies,
    rivals,
    rules,
    scale,
    tasks,
    time_grammar,
    turns,
)

_USUAL = ["faq", "graph", "scale", "rivals", "nlu", "rules", "time", "tasks", "turns", "stock"]
_USUAL += ["chitchat", "replies", "desk"]
_PARTS = [*_USUAL, "million", "ablation"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds nlu/ and faq/")
    parser.add_argument("parts", nargs="*", default=_USUAL, help=", ".join(_PARTS))
    parser.add_argument("--baseline", type=Path, help="default: DATA/../baseline/config.yml")
    arguments = parser.parse_args()
    data = arguments.data.resolve()
    if not (data / "faq").is_dir():
        parser.error(f"{data} has no faq/ folder. Name the data as: make bench DATA=FOLDER")
    if unknown := set(arguments.parts) - set(_PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")

    baseline = (arguments.baseline or data.parent / "baseline" / "config.yml").resolve()
    if "faq" in arguments.parts:
        faq.report(data / "faq")
    if "graph" in arguments.parts:
        graph.report(data / "graph" / "nlpcc")
    if "scale" in arguments.parts:
        scale.report(data / "faq")
    if "million" in arguments.parts:
        scale.report_million(data / "faq")
    if "rivals" in arguments.parts:
        rivals.report(data / "faq")
    if "rules" in arguments.parts:
        rules.report()
    if "time" in arguments.parts:
        time_grammar.report(data / "files" / "recognizers_datetime.json")
    if "tasks" in arguments.parts:
        tasks.report(data / "routing.jsonl", data.parent / "cases" / "conversations.yml")
    if "chitchat" in arguments.parts:
        chitchat.report(data / "chat")
    if "replies" in arguments.parts:
        replies.report(data / "select")
    if "desk" in arguments.parts:
        desk.report()
    if "turns" in arguments.parts:
        turns.report(data / "faq" / "general")
    if {"nlu", "stock"} & set(arguments.parts):
        nlu.report(data / "nlu", baseline if "stock" in arguments.parts else None)
    if "ablation" in arguments.parts:
        nlu.report_ablation(data / "nlu")


main()
