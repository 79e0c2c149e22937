import json
import shutil
from datetime import date
from pathlib import Path

import pytest
import yaml

from benchmarks.conversations import play
from xiaoda.serving.client import RestClient

CONVERSATIONS = yaml.safe_load(Path("tests/data/conversations.yml").read_text())["conversations"]


@pytest.mark.parametrize("name", CONVERSATIONS)
def test_conversation(running, name):
    fault = play(RestClient(running.address, running.token), CONVERSATIONS[name], date(2027, 3, 10))
    assert fault is None, fault


def test_the_player_notices_a_wrong_turn(running):
    turns = [{"say": "订票", "slots": {"origin": "北京"}}]
    assert "wanted" in play(RestClient(running.address, running.token), turns, date(2027, 3, 10))


def test_every_task_has_a_conversation():
    played = {turn.get("task") for turns in CONVERSATIONS.values() for turn in turns}
    assert {path.stem for path in Path("data/tasks").iterdir()} <= played


def test_a_small_shop_goes_live_while_the_assistant_runs(shop, tmp_path):
    own = type(shop)(shutil.copytree(shop.root, tmp_path / "own"), shop.environment["PYTHONPATH"])
    (own.root / "orders.csv").write_text("订单号,手机号,状态,商品\nT88,13912345678,待发货,龙井\n")
    with own.serve() as running:
        assert "demo is on" in own.command("xiaoda", "orders", "import", "orders.csv").stderr
        own.command("xiaoda", "demo", "off", "--tasks", "order_cancel")
        running.wait_for(lambda: running.customer()("订票")[0]["trace"]["source"] != "task", 30)

        say = running.customer()
        assert "龙井" in say("帮我取消订单T88，手机13912345678")[0]["text"]
        say("确认")
        request = json.loads(own.command("xiaoda", "requests", "list", "--json").stdout)
        own.command("xiaoda", "requests", "done", request["reference"], "--note", "已退款。")
        assert say.waiting()[0]["text"].endswith("已经办好了。已退款。")
        assert own.command("xiaoda", "requests", "list").stdout == ""
