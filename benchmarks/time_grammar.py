"""The time grammar against the Chinese cases of Microsoft's Recognizers-Text, and its speed."""

import json
from collections import defaultdict
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any

from benchmarks.workbench import percent, print_header, print_row, timed
from xiaoda.text.normalize import normalize
from xiaoda.time.durations import find_durations
from xiaoda.time.grammar import find_times
from xiaoda.time.when import Resolved, When

Case = dict[str, Any]

_KIND_PREFIX = "datetimeV2."
_ANY_NOW = datetime(2027, 1, 4, 22, 30)


def report(path: Path) -> None:
    cases = json.loads(path.read_text(encoding="utf-8-sig"))
    outcomes: dict[str, list[bool]] = defaultdict(list)
    for case in cases:
        for expected in case["Results"]:
            outcomes[expected["TypeName"].removeprefix(_KIND_PREFIX)].append(agrees(case, expected))
        if not case["Results"]:
            found = find_times(normalize(case["Input"]).text, _now(case))
            outcomes["no time"].append(not any(each.when for each in found))
    everything = [outcome for kind in outcomes.values() for outcome in kind]
    print_header("Recognizers-Text", "Expressions", "Agreed", "%")
    for kind, agreed in [*sorted(outcomes.items()), ("all", everything)]:
        print_row(kind, len(agreed), sum(agreed), percent(agreed))
    _report_speed()


def agrees(case: Case, expected: Case) -> bool:
    """Whether something that we find at that place has one of the values that they list."""
    normalized, now = normalize(case["Input"]), _now(case)
    start, end = normalized.from_original(expected["Start"], expected["End"] + 1)
    values = (expected.get("Resolution") or {}).get("values", [])
    if expected["TypeName"].endswith("duration"):
        return any(
            str(round(found.length.total_seconds())) == value.get("value")
            for found in find_durations(normalized.text)
            for value in values
            if found.start < end and start < found.end
        )
    return any(
        _has_value(found.when, value, now)
        for found in find_times(normalized.text, now)
        for value in values
        if found.start < end and start < found.end
    )


def _now(case: Case) -> datetime:
    written = case.get("Context", {}).get("ReferenceDateTime")
    return datetime.fromisoformat(written[:19]) if written else _ANY_NOW


def _has_value(when: When | None, value: Case, now: datetime) -> bool:
    if value["type"] == "set":
        return when is not None and when.repeat is not None
    if when is None:
        return value.get("value") == "not resolved"
    resolved = when.resolve(now)
    if "value" in value:
        return resolved.end is None and _is(resolved.start, value["value"])
    if "start" in value and "end" in value:
        return _is(resolved.start, value["start"]) and _ends_at(resolved, value["end"])
    if "start" in value:
        is_edge = _is(resolved.start, value["start"]) or _ends_at(resolved, value["start"])
        return when.side == "after" and is_edge
    edge = value.get("end", "")
    return when.side == "before" and (_is(resolved.start, edge) or _ends_at(resolved, edge))


def _ends_at(resolved: Resolved, written: str) -> bool:
    """They end a span of days sometimes on its last day, and sometimes on the day after."""
    if resolved.end is None or isinstance(resolved.end, datetime):
        return resolved.end is not None and _is(resolved.end, written)
    return _is(resolved.end, written) or _is(resolved.end + timedelta(1), written)


def _is(ours: date, written: str) -> bool:
    """They write a time that came with no day as the clock alone."""
    return written in (str(ours), str(ours).partition(" ")[2] or None)


def _report_speed() -> None:
    messages = {
        "No time, 16 characters": "请问这件外套可以退货吗运费由谁出",
        "One time, 13 characters": "后天下午三点半提醒我取快递",
        "2,000 characters, 100 times": "后天下午三点半提醒我取快递再问问退货运费" * 100,
    }
    print_header("Finding times", "Median µs a message")
    for name, text in messages.items():
        print_row(name, 1000 * timed(lambda each: find_times(each, _ANY_NOW), [text] * 200)[1])
