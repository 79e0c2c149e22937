"""NLU accuracy and cost, by `rasa train nlu` and Rasa's own parser, beside stock Rasa."""

import json
import shutil
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

import yaml

from benchmarks.workbench import (
    percent,
    print_header,
    print_row,
    read_json_lines,
    run_measured,
    scratch_home,
)
from xiaoda.serving.template import TEMPLATE

#: Stock Rasa takes 19 minutes on this set, and would take hours on the other.
_SIDE_BY_SIDE = "smp2019"
_CALIBRATION_BINS = 10


@dataclass(frozen=True)
class Result:
    intent_accuracy: float
    slot_f1: float
    calibration_error: float
    training_seconds: float
    training_megabytes: int
    parse_milliseconds: float


def report(sets: Path, baseline: Path | None) -> None:
    print_header("NLU", "Intent", "Slot F1", "Calibration error", "Training s", "MB", "Parse ms")
    for folder in sorted(path.parent for path in sets.glob("*/train.yml")):
        ours = _measure(folder, _read_config(TEMPLATE / "config.yml"))
        print_row(folder.name, *astuple(ours))
        if baseline and folder.name == _SIDE_BY_SIDE:
            stock = _measure(folder, _read_config(baseline))
            print_row(f"{folder.name}, stock Rasa", *astuple(stock))
            costs = zip(astuple(stock)[3:], astuple(ours)[3:], strict=True)
            print_row("Stock over ours", "", "", "", *(f"{a / b:.1f}x" for a, b in costs))


def report_ablation(sets: Path) -> None:
    shipped = _read_config(TEMPLATE / "config.yml")

    def variant(without: str = "", members: list[str] | None = None) -> dict[str, Any]:
        steps = [
            step | {"members": members} if members and "Fused" in step["name"] else step
            for step in shipped["pipeline"]
            if step["name"].rpartition(".")[2] not in (without, "SlotTagger")
        ]
        return shipped | {"pipeline": steps}

    variants = {
        "Linear model alone": variant(members=["linear"]),
        "CNN alone": variant(members=["cnn"]),
        "Without fastText": variant(without="FastTextFeaturizer"),
        "Without the encoder": variant(without="EncoderFeaturizer"),
    }
    folders = sorted(path.parent for path in sets.glob("*/train.yml"))
    print_header("Intent accuracy", *(folder.name for folder in folders))
    for title, config in variants.items():
        print_row(title, *(_measure(folder, config).intent_accuracy for folder in folders))


def _read_config(path: Path) -> dict[str, Any]:
    return yaml.safe_load(path.read_text(encoding="utf-8"))


def _measure(folder: Path, config: dict[str, Any]) -> Result:
    with scratch_home() as home:
        (home.root / "config.yml").write_text(yaml.safe_dump(config))
        shutil.copy(Path(__file__).with_name("parse_all.py"), home.root)
        seconds, megabytes = run_measured(
            home.root, "rasa", "train", "nlu", "-u", folder / "train.yml"
        )
        run_measured(home.root, "parse_all", folder / "test.jsonl", "parsed.json")
        parses, milliseconds = json.loads((home.root / "parsed.json").read_text())

    tests = read_json_lines(folder / "test.jsonl")
    best: list[dict[str, Any]] = [
        next((each for each in parse["intent_ranking"] if each["name"] != "nlu_fallback"), {})
        for parse in parses
    ]
    right = [each.get("name") == test["intent"] for each, test in zip(best, tests, strict=True)]
    found, wanted = _spans(parses), _spans(tests)
    return Result(
        percent(right),
        200 * len(found & wanted) / (len(found) + len(wanted)),
        _calibration_error([each.get("confidence", 0) for each in best], right),
        seconds,
        megabytes,
        milliseconds,
    )


def _spans(messages: list[dict[str, Any]]) -> set[tuple[int, str, int, int]]:
    return {
        (number, entity["entity"], entity["start"], entity["end"])
        for number, message in enumerate(messages)
        for entity in message["entities"]
    }


def _calibration_error(confidences: list[float], right: list[bool]) -> float:
    """The expected gap between confidence and accuracy, in points."""
    gaps = [0.0] * (_CALIBRATION_BINS + 1)
    for confidence, is_right in zip(confidences, right, strict=True):
        gaps[int(confidence * _CALIBRATION_BINS)] += confidence - is_right
    return 100 * sum(map(abs, gaps)) / len(right)
