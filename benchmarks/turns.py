"""Whole turns over REST, against the running servers."""

import time
from pathlib import Path

import psutil

from benchmarks.workbench import print_header, print_row, read_json_lines, scratch_home, timed
from xiaoda.assistant import Assistant
from xiaoda.serving.client import RestClient
from xiaoda.serving.servers import Address, Servers
from xiaoda.serving.training import bring_up_to_date

_TURNS = 1000


def report(faq: Path) -> None:
    questions = [query["text"] for query in read_json_lines(faq / "queries.jsonl")]
    print_header("Whole assistant", "")
    with scratch_home() as home:
        assistant, address = Assistant(home), Address.unused()
        started = time.perf_counter()
        model = bring_up_to_date(assistant)
        print_row("First training, s", time.perf_counter() - started)
        assistant.import_faq(faq / "kb.jsonl", alone=True)
        assistant.search.update()

        started = time.perf_counter()
        with Servers(home, model, address):
            client = RestClient(address, assistant.api_token)
            client.say("first", "你好")
            print_row("Start to first answer, s", time.perf_counter() - started)
            for turn in range(0, _TURNS, 100):
                _, median = timed(lambda text: client.say("u1", text), questions[turn : turn + 100])
                if turn in (0, _TURNS - 100):
                    print_row(f"FAQ turns {turn + 1} to {turn + 100}, median ms", median)
            servers = psutil.Process().children()
            print_row(
                "The three servers (PSS), MB", sum(p.memory_full_info().pss for p in servers) >> 20
            )
