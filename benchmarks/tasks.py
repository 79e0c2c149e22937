"""The tasks over REST: which one starts, whole conversations, and the time of a turn."""

import os
import random
import uuid
from pathlib import Path
from typing import Any
from unittest.mock import patch

import yaml

from benchmarks.conversations import play
from benchmarks.workbench import (
    percent,
    print_header,
    print_row,
    read_json_lines,
    scratch_home,
    timed,
    write_json_lines,
)
from xiaoda.assistant import Assistant
from xiaoda.serving.client import RestClient
from xiaoda.serving.servers import Address, Servers
from xiaoda.serving.training import bring_up_to_date
from xiaoda.tasks.tickets.gazetteer import Gazetteer

_TIMED_CUSTOMERS = 60
#: The scripts take 明天早上 for tomorrow, which it is only by day.
_DAYTIME = "2027-03-10T10:00"


def report(routing: Path, conversations: Path) -> None:
    with scratch_home() as home, patch.dict(os.environ, XIAODA_NOW=_DAYTIME):
        assistant, address = Assistant(home), Address.unused()
        with Servers(home, bring_up_to_date(assistant), address):
            client = RestClient(address, assistant.api_token)
            print_header("Tasks", "")
            report_routing(client, routing)
            print_row("A task turn, median ms", turn_milliseconds(client))
            _report_conversations(client, assistant, conversations)


def report_routing(client: RestClient, path: Path) -> None:
    outcomes = [(case, _started(client, case["text"])) for case in read_json_lines(path)]
    wanted = [(case, trace) for case, trace in outcomes if case["task"]]
    print_row("The right task starts", percent(t.get("task") == c["task"] for c, t in wanted))
    print_row(
        "One starts where none should", percent(bool(t) for c, t in outcomes if not c["task"])
    )
    print_row(
        "Both cities right",
        percent(
            {end: trace.get("slots", {}).get(end) for end in case["places"]} == case["places"]
            for case, trace in wanted
            if "places" in case
        ),
    )


def turn_milliseconds(client: RestClient) -> float:
    """Over every turn of a booking, an alarm and a return, with other values each time."""
    chance = random.Random(0)
    cities = [city for cities in Gazetteer({}).provinces.values() for city in cities]
    turns = []
    for _ in range(_TIMED_CUSTOMERS):
        sender, (origin, destination) = uuid.uuid4().hex, chance.sample(cities, 2)
        texts = [f"我要订去{destination}的火车票", origin, f"{chance.randint(2, 30)}天后"]
        texts += [f"第{chance.randint(1, 5)}个", "李明", f"139{chance.randrange(10**8):08}", "确认"]
        texts += ["帮我定个闹钟", f"明天早上{chance.randint(5, 9)}点{chance.randint(10, 59)}"]
        texts += ["我要退货", "202701010002", "13800000001", "尺码不合适", "确认"]
        turns += [(sender, text) for text in texts]
    replies, median = timed(lambda turn: client.say(*turn), turns)
    if any(reply["trace"]["source"] != "task" for each in replies for reply in each):
        raise SystemExit("A timed turn was not a task's.")
    return median


def _started(client: RestClient, text: str) -> dict[str, Any]:
    traces = (reply["trace"] for reply in client.say(uuid.uuid4().hex, text))
    return next((trace for trace in traces if trace["source"] == "task"), {})


def _report_conversations(client: RestClient, assistant: Assistant, path: Path) -> None:
    script = yaml.safe_load(path.read_text(encoding="utf-8"))
    faq, triples = (assistant.home.root / name for name in ("faq.jsonl", "triples.jsonl"))
    write_json_lines(faq, script["faq"])
    assistant.import_faq(faq, alone=True)
    write_json_lines(triples, script["triples"])
    assistant.import_graph(triples, alone=True)
    play(client, [{"wait": 2}], assistant.clock.now().date())  # The servers take them up.
    failed = [
        name
        for name, turns in script["conversations"].items()
        if play(client, turns, assistant.clock.now().date())
    ]
    count = len(script["conversations"])
    print_row("Conversations right", f"{count - len(failed)} of {count}")
    print_row("Conversations wrong", "; ".join(failed))
