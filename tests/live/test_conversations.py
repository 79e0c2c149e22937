import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.mocks.server import png
from xiaoda.store.database import Database
from xiaoda.store.pictures import keep_picture


def sources(replies):
    return [reply["trace"]["source"] for reply in replies]


def test_a_reworded_question_gets_its_answer_and_the_reason(running):
    [reply] = running.post(json={"sender": 42, "message": "绿茶要如何存放"}).json()
    assert (reply["recipient_id"], reply["text"]) == ("42", "请密封后放进冰箱冷藏。")
    assert (reply["trace"]["source"], reply["trace"]["id"]) == ("faq", "tea")


def test_a_demo_answer_says_so(running):
    assert running.customer()("账号怎么注册")[0]["text"].startswith("【演示】")


def test_a_suggestion_is_remembered_for_one_customer_only(running):
    say, other = running.customer(), running.customer()
    [suggestion] = say("礼盒里有哪些茶")
    assert len(suggestion["buttons"]) == 2
    assert sources(other("2")) != ["faq"]
    assert say("2")[0]["trace"]["id"] == suggestion["trace"]["ids"][1]


def test_two_misses_offer_a_person_and_the_next_question_is_answered(running):
    say = running.customer()
    assert "人工" not in say("你们的吉祥物叫什么")[0]["text"]
    assert "400-000-0000" in say("我问的是吉祥物的名字")[0]["text"]
    assert sources(say("门店能停车吗")) == ["faq"]


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("您好", "chitchat"),
        ("我要转人工", "handoff"),
        ("你是人工智能吗", "chitchat"),
        ("/alarm_set", "fallback"),
        ("😀", "chitchat"),
        ("我家狗狗今天学会握手了", "chitchat"),
        ("你们也太过分了吧", "handoff"),
        ("\x00\ud83d", "chitchat"),
        ("", "error"),
        pytest.param("啊" * 2001, "error", id="too long"),
    ],
)
def test_single_messages(running, text, source):
    assert sources(running.customer()(text)) == [source]


def test_the_form_outlasts_detours_and_typed_commands_and_leaves_nothing_behind(running):
    say = running.customer()
    assert say("提醒我给花浇水")[0]["trace"]["status"] == "asking"
    say("后天早上")
    for _ in range(3):
        assert sources(say("绿茶怎么保存")) == ["faq", "task"]
    assert say(" /restart")[-1]["trace"]["status"] == "asking"
    trace = say("六点半")[0]["trace"]
    assert (trace["status"], trace["slots"]["time"][-6:]) == ("done", "T06:30")
    assert "浇水" in trace["slots"]["note"]
    assert say("帮我定个闹钟")[0]["trace"]["slots"] == {"time": None, "repeat": None, "note": None}


def test_an_alarm_rings_through_the_outbox_once_though_its_request_came_twice(running):
    say = running.customer()
    assert say("2秒后提醒我喝水", message_id="m1") == say("2秒后提醒我喝水", message_id="m1")
    [ring] = running.wait_for(say.waiting, 30)
    assert ring["trace"]["source"] == "alarm"
    assert "喝水" in ring["text"]
    assert say.waiting() == []


def test_an_agents_picture_can_be_fetched_with_the_token(running, shop):
    name = keep_picture(Database(shop.root / "var/xiaoda.db"), "rest:a", png())
    path = f"/webhooks/rest/pictures/{name}"
    assert running.request("GET", path).content.startswith(b"\xff\xd8")
    assert running.request("GET", path, headers={}).status_code == 401
    assert running.request("GET", f"{path}x").status_code == 404


def test_an_import_goes_live_without_a_restart(running, shop):
    (shop.root / "new.csv").write_text("问题,答案\n紫砂壶第一次用要怎么开壶,先用沸水冲洗。\n")
    shop.command("xiaoda", "kb", "import", "new.csv")
    say = running.customer()
    assert running.wait_for(lambda: say("新紫砂壶如何开壶")[0]["text"] == "先用沸水冲洗。", 30)


def test_a_pinned_answer_goes_live_without_training(running, shop):
    (shop.root / "pins.yml").write_text("pinned: [{phrases: 台风, answer: 台风期间暂停发货。}]")
    shop.command("xiaoda", "rules", "import", "pins.yml")
    say = running.customer()
    assert running.wait_for(lambda: sources(say("有颱風还发货吗")) == ["rule"], 30)


def test_many_customers_at_once_each_get_their_own_answer(running):
    def ask(number):
        return running.customer()(f"{number}号礼盒有什么茶")[0]["trace"]["id"]

    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(ask, [3, 5] * 16)) == ["gift3", "gift5"] * 16


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff\xfe{",
        b"[" * 100_000,
        b'["u1"]',
        b'{"sender": "u1"}',
        b'{"sender": "u1", "message": 5}',
        b'{"message": "hi"}',
        b'{"sender": {}, "message": "hi"}',
        b'{"sender": "u1", "message": "hi", "message_id": []}',
    ],
    ids=lambda body: repr(body[:50]),
)
def test_a_malformed_request_is_told_why(running, body):
    answer = running.post(data=body)
    assert answer.status_code == 400
    assert "must be" in answer.json()["error"]


def test_an_oversized_request_is_refused(running):
    assert running.post(data=b" " * (2**20 + 1)).status_code == 413


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}, {"Authorization": "é"}])
def test_both_routes_need_the_token(running, headers):
    assert (
        running.post(json={"sender": "u1", "message": "你好"}, headers=headers).status_code == 401
    )
    assert running.request("GET", "/webhooks/rest/outbox/u1", headers=headers).status_code == 401


def test_a_failing_action_gets_an_apology_and_only_the_cause_is_logged(running, shop):
    assert sources(running.customer()("盘点 secret13912345678")) == ["error"]
    log = running.log.read_text()
    assert "the warehouse system is down" in log
    assert "13912345678" not in log
    assert "绿茶" not in log
    with sqlite3.connect(shop.root / "var/xiaoda.db") as database:
        query = "SELECT count(*) FROM messages WHERE text LIKE '%13912345678'"
        assert database.execute(query).fetchone() == (1,)
