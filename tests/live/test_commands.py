import json
import os
import pty
import select
import shutil
from pathlib import Path

import pytest
import yaml

from xiaoda.serving.servers import Address


def test_kb_ask_writes_one_object_for_each_line(shop):
    done = shop.command("xiaoda", "kb", "ask", "--json", input="绿茶要如何存放\n\n给我唱首歌\n")
    first, empty, foreign = map(json.loads, done.stdout.splitlines())
    assert (first["decision"], first["candidates"][0]["id"]) == ("answer", "tea")
    assert len(first["candidates"]) == 5
    assert empty == {"decision": "none", "confidence": 0, "candidates": []}
    assert foreign["decision"] == "none"


def test_graph_ask_writes_one_object_for_each_line(shop):
    done = shop.command("xiaoda", "graph", "ask", "--json", input="台灯多少钱\n\n给我唱首歌\n")
    assert [json.loads(line)["answers"] for line in done.stdout.splitlines()] == [["129元"], [], []]


def test_an_export_imports_again_with_no_change(shop):
    shop.command("xiaoda", "kb", "export", "out.xlsx")
    assert "0 added, 0 changed" in shop.command("xiaoda", "kb", "import", "out.xlsx").stdout


@pytest.mark.parametrize("arguments", [("kb", "import", "no.csv"), ("kb", "export", "faq.doc")])
def test_bad_input_gets_one_line_that_names_the_file(shop, arguments):
    done = shop.command("xiaoda", *arguments, check=False)
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    assert arguments[-1] in line


@pytest.mark.parametrize(
    "command",
    [
        "",
        "init",
        "train",
        "run",
        "shell",
        "time",
        "kb import",
        "kb export",
        "kb ask",
        "kb undo",
        "graph import",
        "graph ask",
        "graph undo",
        "dict import",
        "chitchat train",
        "chitchat ask",
        "replies train",
        "replies rank",
        "accounts reset",
        "demo off",
        "orders import",
        "stations import",
        "requests list",
        "requests done",
        "requests approve",
    ],
)
def test_help_has_an_example(shop, command):
    assert "Example: " in shop.command("xiaoda", *command.split(), "--help").stdout


def test_a_copied_folder_trains_nothing(shop, tmp_path):
    copy = type(shop)(shutil.copytree(shop.root, tmp_path / "copy"), shop.environment["PYTHONPATH"])
    assert "Training" not in copy.command("xiaoda", "train").stderr


def test_rasa_validates_the_data_and_passes_every_story(shop):
    shop.command("rasa", "data", "validate")
    shop.command("rasa", "test", "--fail-on-prediction-errors", "--no-plot")
    stories = yaml.safe_load((shop.root / "tests/test_stories.yml").read_text())["stories"]
    report = json.loads((shop.root / "results/story_report.json").read_text())
    assert report["conversation_accuracy"]["correct"] == len(stories)
    actions = {step.get("action") for story in stories for step in story["steps"]}
    assert {f"{path.stem}_form" for path in Path("data/tasks").iterdir()} <= actions


class Terminal:
    def __init__(self, shop, *command):
        self._ours, theirs = pty.openpty()
        self.process = shop.start(*command, stdin=theirs, stdout=theirs, stderr=theirs)
        os.close(theirs)
        self._unread = b""

    def type(self, line):
        os.write(self._ours, f"{line}\r".encode())

    def shows(self, text):
        while text.encode() not in self._unread:
            assert select.select([self._ours], [], [], 120)[0], self._unread.decode(
                errors="replace"
            )
            self._unread += os.read(self._ours, 4096)
        self._unread = self._unread.partition(text.encode())[2]
        return True


@pytest.fixture
def started():
    processes = []
    yield processes
    for process in processes:
        process.terminate()
        process.wait(30)


def test_xiaoda_shell_answers_and_rings(shop, started):
    terminal = Terminal(shop, "xiaoda", "shell")
    started.append(terminal.process)
    for line, reply in [("绿茶要如何存放", "冰箱冷藏"), ("2秒后提醒我喝水", "闹钟响了")]:
        terminal.shows("你：")
        terminal.type(line)
        assert terminal.shows(reply)
    terminal.type("/stop")
    assert terminal.process.wait(30) == 0


def test_plain_rasa_shell_answers_beside_plain_rasa_run_actions(shop, started):
    address = Address.unused()
    endpoints = (shop.root / "endpoints.yml").read_text().replace("5055", str(address.actions_port))
    (shop.root / "other-port.yml").write_text(endpoints)
    actions = Terminal(shop, "rasa", "run", "actions", "--port", address.actions_port)
    options = ["--endpoints", "other-port.yml", "--port", address.port, "-i", address.host]
    terminal = Terminal(shop, "rasa", "shell", *options)
    started += [terminal.process, actions.process]
    assert actions.shows("up and running on http://127.0.0.1")
    for line, reply in [
        ("绿茶要如何存放", "冰箱冷藏"),
        ("明早七点叫我", "xiaoda shell"),
        ("转人工", "无法转接"),
    ]:
        terminal.shows("Your input")
        terminal.type(line)
        assert terminal.shows(reply)
