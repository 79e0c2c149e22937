"""Playing a scripted conversation over REST, and saying where it went wrong.

A turn has `say` (with an optional `customer`), or `wait` seconds for the outbox. Then `source`
must be among the replies' sources, `has` in their text and `lacks` not, and `task`, `status` and
`slots` describe the last reply of a task. In a slot, +1 stands for tomorrow's date.
"""

import re
import time
import uuid
from datetime import date, timedelta
from typing import Any

from xiaoda.serving.client import RestClient

Turn = dict[str, Any]


def play(client: RestClient, turns: list[Turn], today: date) -> str | None:
    """The transcript up to the first fault, or None if there is none."""
    sender, transcript = uuid.uuid4().hex, []
    for turn in turns:
        if "wait" in turn:
            time.sleep(turn["wait"])
            replies = client.waiting(sender)
        else:
            replies = client.say(sender, str(turn["say"]), turn.get("customer"))
        transcript += [f"> {turn.get('say', '')}", *(f"< {each['text']}" for each in replies)]
        if fault := fault_in(replies, turn, today):
            return "\n".join([*transcript, fault])
    return None


def fault_in(replies: list[dict[str, Any]], turn: Turn, today: date) -> str | None:
    traces = [reply["trace"] for reply in replies]
    text = "\n".join(reply["text"] for reply in replies)
    sources = [trace["source"] for trace in traces]
    task: dict[str, Any] = next((each for each in traces[::-1] if each["source"] == "task"), {})
    if "error" in sources or ("source" in turn and not {*_listed(turn["source"])} & {*sources}):
        return f"the sources are {sources}"
    if missing := [words for words in _listed(turn.get("has", [])) if words not in text]:
        return f"{missing} is not said"
    if present := [words for words in _listed(turn.get("lacks", [])) if words in text]:
        return f"{present} is said"
    wanted = {key: turn[key] for key in ("task", "status") if key in turn}
    wanted |= {name: _dated(value, today) for name, value in turn.get("slots", {}).items()}
    found = {key: (task | task.get("slots", {})).get(key) for key in wanted}
    return None if found == wanted else f"wanted {wanted}, found {found}"


def _listed(value: str | list[str]) -> list[str]:
    return value if isinstance(value, list) else [value]


def _dated(value: Any, today: date) -> Any:
    days = re.match(r"\+(\d+)", value) if isinstance(value, str) else None
    return f"{today + timedelta(int(days[1]))}{value[days.end() :]}" if days else value
