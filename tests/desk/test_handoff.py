import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from xiaoda.clock import Clock
from xiaoda.desk import reception
from xiaoda.desk.queue import Queue
from xiaoda.desk.reception import Reception
from xiaoda.dialogue.turn import Reply
from xiaoda.errors import RefusedError
from xiaoda.gateway.gateway import Gateway, Incoming
from xiaoda.settings import Settings
from xiaoda.store.schema import accounts

UNKNOWN = "杯子寄来就是碎的"


class Desk:
    def __init__(self, database, parrot, hours):
        self.database, self.queue = database, Queue(database)
        self.reception = Reception(database, Settings(working_hours=hours), Clock("Asia/Shanghai"))
        self.gateway = Gateway(database, self.reception, parrot)

    def say(self, text, sender="a", **fields):
        replies = asyncio.run(self.gateway.receive(Incoming(f"rest:{sender}", text, **fields)))
        return "|".join(reply["text"] for reply in replies)

    def news(self):
        return "|".join(reply["text"] for reply in self.gateway.collect("rest:a"))

    @property
    def handoff(self):
        return self.queue.latest("rest:a")

    def lose_all_agents(self):
        with self.database.writing() as connection:
            connection.execute(accounts.update().values(seen_at=0))


@pytest.fixture
def desk(database, parrot, monkeypatch):
    monkeypatch.setenv("XIAODA_NOW", "2027-03-10T14:20")
    for text in (UNKNOWN, "13912345678"):
        parrot.script[text] = [Reply("答不上来", "fallback").as_message()]
    return Desk(database, parrot, "09:00-21:00")


@pytest.fixture
def wang(database, hire):
    return hire(database, "小王")


def test_a_whole_handoff(desk, parrot, wang):
    assert "第 1 位。请问是关于什么问题" in desk.say("转人工")
    assert "已经记下" in desk.say(UNKNOWN)
    assert desk.say("几点发货") == "收到几点发货"
    assert (desk.handoff.topic, desk.handoff.reason) == (UNKNOWN, "asked")

    desk.queue.claim(desk.handoff.id, wang)
    heard = len(parrot.heard)
    assert desk.say("在吗") == "人工客服小王为您服务。"
    assert desk.say("几点发货") == ""
    assert len(parrot.heard) == heard
    for _ in range(2):
        desk.queue.reply(desk.handoff.id, wang, "给您补发", "k1")
    assert desk.gateway.collect("rest:a") == [
        {"text": "给您补发", "trace": {"source": "agent"}, "agent": "小王"}
    ]

    desk.queue.close(desk.handoff.id, wang)
    assert "满意吗" in desk.news()
    assert desk.say("非常满意") == "感谢您的评价！"
    assert (desk.handoff.rating, desk.say("2")) == (5, "收到2")


def test_a_question_in_place_of_a_rating_is_answered(desk, wang):
    desk.say("转人工")
    desk.queue.claim(desk.handoff.id, wang)
    desk.queue.close(desk.handoff.id, wang)
    assert desk.say("几点发货").endswith("收到几点发货")
    assert (desk.say("3"), desk.handoff.rating) == ("收到3", None)


def test_what_it_is_about_is_not_asked_when_it_is_known(desk, parrot, wang):
    trace = {"task": "ticket", "status": "asking", "slots": {"origin": "北京"}}
    for text in ("我要订票", "北京"):
        parrot.script[text] = [Reply("去哪", "task", trace).as_message()]
        desk.say(text)
    assert "什么问题" not in desk.say("转人工")
    assert (desk.handoff.topic, desk.handoff.task) == ("我要订票", trace)


def test_places_move_up_and_a_customer_can_leave(desk, wang):
    desk.say("转人工", "b")
    assert "第 2 位" in desk.say("转人工")
    assert "第 2 位" in desk.say("转人工")
    assert "取消" in desk.say("算了，不排了", "b")
    assert "第 1 位" in desk.say("还要等多久")
    assert desk.say("退款还要等多久") != desk.say("前面还有几个人") == desk.say("还要等多久")
    assert desk.reception.status("rest:a") == {"state": "waiting", "place": 1}
    assert [each.conversation for each in desk.queue.open_ones()] == ["rest:a"]


@pytest.mark.parametrize("hours", ["09:00-21:00", "22:00-06:00"])
def test_with_nobody_there_a_message_is_taken_and_answered_later(desk, parrot, hire, hours):
    desk = Desk(desk.database, parrot, hours)
    if hours == "22:00-06:00":
        hire(desk.database)
    assert "不在线" in desk.say("转人工")
    assert "手机号或邮箱" in desk.say(UNKNOWN)
    assert desk.say("13912345678").startswith("联系方式已经记下")
    assert desk.say("几点发货") == "收到几点发货"
    left = desk.handoff
    assert (left.is_message, left.topic, left.contact) == (True, UNKNOWN, "13912345678")

    desk.queue.claim(left.id, agent := hire(desk.database))
    desk.queue.reply(left.id, agent, "已经补发", "k")
    assert desk.news().endswith("已经补发")


@pytest.mark.parametrize(("source", "state"), [("task", "waiting"), ("chitchat", "closed")])
def test_never_mind_ends_an_open_task_or_else_the_wait(desk, parrot, source, state):
    parrot.script["算了"] = [Reply("好的", source).as_message()]
    desk.say("转人工")
    desk.say("算了")
    assert desk.handoff.state == state


def test_a_message_left_long_ago_does_not_get_in_the_assistants_way(desk):
    desk.say("转人工")
    desk.queue.amend(desk.handoff.id, asked_at=0)
    assert desk.say(UNKNOWN) == "答不上来"
    assert "不在线" in desk.say("转人工") and len(desk.queue.open_ones()) == 1


def test_two_agents_never_both_get_a_chat(desk, hire):
    agents, winners = [hire(desk.database) for _ in range(8)], []
    desk.say("转人工")

    def claim(agent):
        with suppress(RefusedError):
            desk.queue.claim(desk.handoff.id, agent)
            winners.append(agent)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(claim, agents))
    assert winners == [desk.handoff.agent]
    with pytest.raises(RefusedError):
        desk.queue.reply(desk.handoff.id, next(a for a in agents if a not in winners), "好", "k")


def test_a_transfer_needs_a_colleague_who_is_there(desk, wang, hire):
    desk.say("转人工")
    desk.lose_all_agents()
    li = hire(desk.database, "小李")
    desk.queue.claim(desk.handoff.id, li)
    with pytest.raises(RefusedError, match="不在线"):
        desk.queue.transfer(desk.handoff.id, li, wang)
    desk.queue.transfer(desk.handoff.id, li, hire(desk.database, "小张"))
    assert desk.news().endswith("已为您转给人工客服小张。")


def test_the_chat_of_a_vanished_agent_returns_but_not_just_after_a_restart(
    desk, wang, hire, monkeypatch
):
    desk.say("转人工")
    desk.queue.claim(desk.handoff.id, wang)
    desk.lose_all_agents()
    hire(desk.database)
    desk.reception.sweep()
    assert desk.handoff.state == "agent"

    monkeypatch.setattr(reception, "PRESENCE_SECONDS", 0)
    desk.reception.sweep()
    assert desk.handoff.state == "waiting" and "重新排队" in desk.news()
    desk.lose_all_agents()
    for _ in range(2):
        desk.reception.sweep()
    assert desk.handoff.is_message and desk.news().count("不在线") == 1


def test_a_picture_alone_gets_a_polite_reply_or_goes_to_the_agent(desk, wang):
    assert "看不懂图片" in desk.say("", picture="p")
    desk.say("转人工")
    assert "转告人工客服" in desk.say("", picture="p")
