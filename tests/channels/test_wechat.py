from contextlib import ExitStack
from types import SimpleNamespace

import pytest
import requests

from tests.mocks.server import eventually, png
from tests.mocks.wechat import WeChat
from xiaoda.channels.wechat import receiver, sender, wording
from xiaoda.channels.wechat.routes import blueprint
from xiaoda.channels.wording import ONLY_TEXT
from xiaoda.desk.queue import Queue
from xiaoda.dialogue.turn import Reply
from xiaoda.dialogue.wording import ONLY_TEXT_AND_PICTURES
from xiaoda.errors import XiaodaError
from xiaoda.store.messages import post_replies, transcript, waiting
from xiaoda.store.pictures import find_picture, keep_picture

SEND = "message/custom/send"


@pytest.fixture
def start(open_shop, serve_channel, monkeypatch):
    # A busy machine must not make a turn late that a test means to be in time.
    monkeypatch.setattr(receiver, "TURN_SECONDS", 20)
    monkeypatch.setattr(receiver, "PACKING_SECONDS", 5)

    def start(mode="plain", is_verified=True, **settings):
        wechat = stack.enter_context(WeChat(mode, is_verified=is_verified, patience=30))
        assistant = open_shop(**wechat.settings | settings)
        server, database = serve_channel(blueprint, assistant), assistant.database
        wechat.connect(server.url)
        customer = wechat.customer()

        def post(*replies):
            with database.writing() as connection:
                post_replies(connection, customer.conversation, replies)

        def read(what):
            with database.reading() as connection:
                return what(connection, customer.conversation)

        shop = SimpleNamespace(server=server, database=database, post=post, read=read)
        return wechat, shop, customer

    with ExitStack() as stack:
        yield start


def status(wechat, query, body):
    return requests.post(wechat.webhook, body, params=query, timeout=30).status_code


@pytest.mark.parametrize("mode", ["plain", "compatible", "safe"])
def test_replies_in_time_ride_on_the_answer_together(start, parrot, mode):
    _, shop, customer = start(mode)
    parrot.script["两句"] = [{"text": "一]]>"}, {"text": '<a href="x">二</a>'}]
    customer.say("你\x08好<&>")
    customer.say("两句")
    assert customer.texts == ["收到你好<&>", '一]]>\n\n＜a href="x">二＜/a>']
    assert all(message.is_passive for message in customer.received) and not shop.read(waiting)


def test_a_plain_signature_is_good_for_one_body_and_a_short_while(start, parrot, caplog):
    wechat, _, customer = start()
    query, body = wechat.request(fields := customer.fields("text", Content="你好"))
    assert status(wechat, query, body) == status(wechat, query, body) == 200
    _, other_body = wechat.request(customer.fields("text", Content="换一句"))
    verification = wechat.signed_query()
    assert requests.get(wechat.webhook, verification | {"echostr": "e"}, timeout=30).text == "e"
    assert requests.get(wechat.webhook, {"echostr": "e"}, timeout=30).status_code == 403
    for refused in [
        (query, other_body),
        (verification, other_body),
        (query | {"signature": "错"}, body),
        wechat.request(fields, age=400),
        wechat.request(fields, age=-400),
        wechat.request(fields, age=200),
        (wechat.signed_query(), b'<!DOCTYPE x [<!ENTITY a "b">]><xml><Content>&a;</Content></xml>'),
    ]:
        assert status(wechat, *refused) == 403
    assert len(parrot.heard) == 1
    assert "wechat_token" in caplog.text and "clock" in caplog.text and "你好" not in caplog.text


def test_with_a_key_only_what_is_encrypted_counts(start, parrot):
    wechat, _, customer = start("compatible")
    query, body = wechat.request(customer.fields("text", Content="真的"))
    assert status(wechat, query | {"msg_signature": "0" * 40}, body) == 403
    assert status(wechat, query, body.replace("真的".encode(), "假的".encode())) == 200
    wechat.app_id = "wx_another_account"
    assert status(wechat, *wechat.request(customer.fields("text", Content="别家的"))) == 403
    wechat.mode = "plain"
    assert status(wechat, *wechat.request(customer.fields("text", Content="明文"))) == 403
    assert [heard.text for heard in parrot.heard] == ["真的"]


def test_a_lost_answer_is_given_again_and_the_turn_is_not(start, parrot):
    wechat, _, customer = start("safe")
    wechat.lost_answers = 2
    customer.say("你好")
    assert (customer.texts, len(parrot.heard), wechat.tries) == (["收到你好"], 1, 3)


def test_a_late_reply_comes_once_as_a_customer_service_message(start, parrot, monkeypatch):
    wechat, shop, customer = start()
    monkeypatch.setattr(receiver, "TURN_SECONDS", 0.05)
    parrot.seconds = 1
    eventually(lambda: SEND in wechat.calls)
    wechat.access_token, wechat.failures[SEND] = None, [-1]
    customer.say("你好")
    customer.wait_for("收到你好")
    eventually(lambda: not shop.read(waiting))
    assert customer.received == [("收到你好", None, False)]
    assert wechat.calls.count("stable_token") == 2


def test_a_push_is_not_acknowledged_until_its_picture_is_stored(start, monkeypatch):
    wechat, shop, customer = start()
    monkeypatch.setattr(receiver, "TURN_SECONDS", 0.1)
    wechat.patience, answer = 1, wechat.answer

    def answer_after_the_second_try(call):
        if "media/get" in call.path:
            receiver.TURN_SECONDS, wechat.patience = 20, 30
            eventually(lambda: wechat.tries >= 2)
        return answer(call)

    wechat.answer = answer_after_the_second_try
    customer.send_photo(png())
    customer.wait_for("图片已收到")
    [picture] = [line for line in shop.read(transcript) if line.author == "customer"]
    assert find_picture(shop.database, picture.extras["picture"]) and wechat.tries >= 2
    assert wechat.calls.count("media/get") == 1 and "/pic-url" not in wechat.calls


def test_past_the_quota_or_the_window_replies_wait_for_the_customer(start, monkeypatch):
    monkeypatch.setattr(sender, "HEAD_START_SECONDS", 0)
    wechat, shop, customer = start()
    customer.say("你好")
    for number in range(1, 7):
        shop.post({"text": f"第{number}条"})
        eventually(lambda sent=number: wechat.calls.count(SEND) > sent)
        eventually(lambda sent=number: len(customer.received) == 1 + min(sent, 5))
    assert customer.texts[-1] == f"第5条\n\n{wording.LAST_ALLOWED}"
    customer.say("然后呢")
    # A second attempt may be under way as the customer writes, so either way may carry it.
    assert "\n\n".join(customer.texts[6:]) == "第6条\n\n收到然后呢"

    customer.window_ends, attempts = 0, wechat.calls.count(SEND)
    customer.received.clear()
    shop.post({"text": "三天以后"})
    eventually(lambda: wechat.calls.count(SEND) > attempts)
    assert customer.texts == []
    customer.say(wording.COLLECT)
    customer.say(wording.COLLECT)
    assert customer.texts[0] == "三天以后" and set(customer.texts[1:]) == {wording.NOTHING_NEW}


def test_a_long_reply_arrives_whole_by_both_ways(start, parrot):
    _, _, customer = start()
    text = "这是很长的一句话。" * 200 + "完"
    parrot.script["长"] = [{"text": text}]
    customer.say("长")
    customer.wait_for("完")
    assert "".join(customer.texts) == text
    assert [message.is_passive for message in customer.received] == [True, False, False]


@pytest.mark.parametrize("account", [{"is_verified": False}, {"wechat_app_secret": ""}])
def test_an_account_that_cannot_send_says_how_to_get_the_rest(start, parrot, hire, caplog, account):
    _, shop, customer = start(**account)
    eventually(lambda: "Only a verified account" in caplog.text or "is_verified" not in account)
    queue, agent = Queue(shop.database), hire(shop.database)
    alarm = Reply("定好了", "task", {"task": "alarm_set", "status": "done"})
    parrot.script["定闹钟"] = [alarm.as_message()]
    for text in ["你好", "定闹钟", "转人工"]:
        customer.say(text)
    assert [wording.ASK_LATER in text for text in customer.texts] == [False, True, True]

    queue.claim(handoff := queue.latest(customer.conversation).id, agent)
    queue.reply(handoff, agent, "长" * 1000, "1")
    for _ in range(3):
        customer.say(wording.COLLECT)
    assert wording.MORE_WAITING in customer.texts[-2] and wording.ASK_LATER in customer.texts[-1]
    assert "".join(customer.texts).count("长") == 1000 and not shop.read(waiting)


def test_without_a_secret_slow_turns_and_pictures_are_explained(start, parrot, monkeypatch):
    wechat, shop, customer = start(wechat_app_secret="")
    customer.send_photo(png())
    shop.post({"picture": keep_picture(shop.database, customer.conversation, png())})
    customer.say(wording.COLLECT)
    assert shop.read(transcript)[-1].extras["undelivered"] == wording.PICTURE_REFUSED
    monkeypatch.setattr(receiver, "TURN_SECONDS", 0.2)
    parrot.seconds = 60
    customer.say("你好")
    assert customer.texts == [ONLY_TEXT, wording.NO_PICTURE, wording.STILL_WORKING]
    assert wechat.calls == []


def test_a_wrong_secret_is_told_at_start_and_not_quoted(start, caplog):
    start(wechat_app_secret="very-secret")
    eventually(lambda: "Check wechat_app_secret" in caplog.text)
    assert "very-secret" not in caplog.text


def test_a_number_means_its_choice_once_and_across_a_restart(start, parrot):
    _, shop, customer = start()
    parrot.script["退货"] = [Reply("对吗？", "task", choices=("确认", "取消")).as_message()]
    customer.say("退货")
    shop.server.stop()
    shop.server.start()
    customer.say("２")
    customer.say("2")
    assert customer.texts == ["对吗？\n\n请回复序号：\n1. 确认\n2. 取消", "收到取消", "收到2"]


def test_a_number_counts_even_before_wechat_has_confirmed_its_choices(start, parrot):
    wechat, shop, customer = start()
    customer.say("你好")
    answer = wechat.answer

    def confirm_late(call):
        result = answer(call)
        eventually(lambda: len(parrot.heard) == 2 or "确认".encode() not in call.body)
        return result

    wechat.answer = confirm_late
    shop.post(Reply("对吗？", "task", choices=("确认", "取消")).as_message())
    customer.wait_for("对吗")
    customer.press("确认")
    assert customer.texts[2:] == ["收到确认"]


def test_a_whole_handoff(start, hire):
    _, shop, customer = start("safe")
    queue, agent = Queue(shop.database), hire(shop.database)
    customer.say("转人工")
    customer.say("1")
    queue.claim(handoff := queue.latest(customer.conversation).id, agent)
    name = keep_picture(shop.database, customer.conversation, png())
    queue.reply(handoff, agent, "请看图", "1", name)
    queue.close(handoff, agent)
    customer.wait_for("满意吗")
    assert "【人工客服 小王】\n请看图" in customer.wait_for("请看图").text
    assert customer.received[-2].picture == find_picture(shop.database, name)
    customer.press("满意")
    assert queue.get(handoff).rating == 4

    customer.is_subscribed = False
    shop.post({"text": "还在吗"})
    assert eventually(lambda: shop.read(transcript)[-1].extras.get("undelivered"))


def test_events_and_other_kinds_of_message(start):
    wechat, _, customer = start()
    customer.send("event", Event="subscribe")
    wechat.lost_answers = 1
    customer.send("event", Event="CLICK", EventKey="查物流")
    for event in ["VIEW", "LOCATION", "unsubscribe"]:
        customer.send("event", Event=event)
    customer.send("voice", MediaId="m", Recognition="退货")
    customer.send("video", MediaId="m")
    customer.send_voice(b"voice is off")
    customer.say("[收到不支持的消息类型，暂无法显示]")
    assert "自动生成" in customer.texts[0]
    assert customer.texts[1:] == ["收到查物流", "收到退货"] + [ONLY_TEXT_AND_PICTURES] * 3


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"wechat_token": ""}, "needs wechat_token"),
        ({"wechat_app_id": ""}, "need wechat_app_id"),
        ({"wechat_aes_key": "short"}, "43 letters"),
    ],
)
def test_half_a_set_up_is_refused(open_shop, settings, complaint):
    with WeChat() as wechat, pytest.raises(XiaodaError, match=complaint):
        blueprint(open_shop(**wechat.settings | settings), None)
