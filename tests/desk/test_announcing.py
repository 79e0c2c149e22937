import asyncio
import time

import pytest

from tests.mocks.robots import PATHS, Robot
from tests.mocks.server import eventually
from xiaoda.desk import announcing
from xiaoda.desk.announcing import Announcer
from xiaoda.desk.queue import Queue
from xiaoda.desk.recipients import recipient_at
from xiaoda.settings import Settings

ROBOTS = ["wecom", "dingtalk", "feishu"]


@pytest.fixture
def queue(database, monkeypatch):
    monkeypatch.setattr(announcing, "FIRST_PAUSE_SECONDS", 0.01)
    return Queue(database)


def ask(queue, topic="发票开错了", **fields):
    row = {"reason": "asked", "topic": topic, "task": {}, "contact": "", "is_message": False}
    return queue.add("telegram:7", **row | fields)


def announce(queue, settings, until=None):
    async def run():
        task = asyncio.create_task(Announcer(queue, Settings(**settings)).run())
        await asyncio.to_thread(eventually, until or (lambda: not queue.unannounced()))
        task.cancel()

    asyncio.run(run())


@pytest.mark.parametrize("kind", ROBOTS)
def test_a_robot_is_told_who_waits_and_why_but_not_their_number(queue, kind):
    ask(queue, contact="13800138000")
    ask(queue, "", reason="complaint", is_message=True)
    with Robot(kind) as robot:
        announce(queue, robot.settings)
    assert robot.received == [
        "【转人工】1 号：Telegram客户正在排队（客户要求）\n客户说：发票开错了\n\n"
        "【转人工】2 号：Telegram客户留了言（投诉）"
    ]


@pytest.mark.parametrize("kind", ROBOTS)
def test_a_customers_words_mention_nobody_and_are_no_markup(queue, kind):
    ask(queue, '@all <at user_id="all"></at>\n【转人工】[点我](http://x.example)')
    with Robot(kind) as robot:
        announce(queue, robot.settings)
    [text] = robot.received
    assert not set(text) & set("@<>[]()/.") and text.count("\n") == 1 and "点我" in text


@pytest.mark.parametrize("kind", ROBOTS)
def test_a_rush_keeps_within_a_robots_limits(queue, kind):
    for _ in range(12):
        ask(queue, "😀" * 200)
    with Robot(kind) as robot:
        announce(queue, robot.settings, until=lambda: len(queue.unannounced()) < 12)
        assert robot.received[0].count("【转人工】") == 5
    assert 60 / recipient_at(robot.url + PATHS[kind], "").seconds_between < 19


def test_a_webhook_gets_signed_json_and_one_that_it_refuses_holds_up_no_other(queue):
    refused, handoff = ask(queue, "拒收"), ask(queue, "@all", contact="13800138000")
    with Robot("webhook") as webhook:
        webhook.interfere = lambda call: (500, b"") if call.fields()["id"] == refused.id else None
        announce(queue, webhook.settings, until=lambda: queue.unannounced() == [refused])
    assert webhook.received == [
        {"event": "handoff", "id": 2, "conversation": "telegram:7", "customer": None}
        | {"state": "waiting", "reason": "asked", "topic": "@all", "contact": "13800138000"}
        | {"is_message": False, "asked_at": handoff.asked_at}
    ]


def test_failures_are_retried_and_logged_without_the_key(queue, caplog):
    ask(queue)
    failures = [(502, b""), (200, {"errcode": 410100}), (200, b"<html>"), (302, b"")]
    with Robot("dingtalk") as robot:
        robot.interfere = lambda call: failures.pop() if failures else None
        announce(queue, robot.settings)
    assert len(robot.received) == 1 and len(robot.calls) == 5
    assert "error 410100" in caplog.text and "robot-key" not in caplog.text


def test_neither_a_backlog_nor_a_stale_handoff_is_announced(queue, caplog):
    ask(queue, "设置之前")
    announce(queue, {})
    ask(queue, "太久了", asked_at=time.time() - 3700)
    ask(queue, "新的")
    with Robot("webhook") as webhook:
        announce(queue, webhook.settings)
    assert [event["topic"] for event in webhook.received] == ["新的"]
    assert "Handoff 2 is an hour old" in caplog.text
