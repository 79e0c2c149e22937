from types import SimpleNamespace

import pytest
import requests
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy.exc import OperationalError

from tests.mocks.server import eventually, png
from tests.mocks.telegram import BotApiError, Telegram
from xiaoda.channels.splitting import split, utf8_bytes, utf16_units
from xiaoda.channels.telegram.receiver import EDITED, STALE_BUTTON
from xiaoda.channels.telegram.routes import blueprint
from xiaoda.channels.telegram.sender import BLOCKED
from xiaoda.channels.wording import NOT_FETCHED
from xiaoda.desk.queue import Queue
from xiaoda.dialogue.turn import Reply
from xiaoda.dialogue.wording import ONLY_TEXT_AND_PICTURES, TOO_FAST
from xiaoda.errors import XiaodaError
from xiaoda.gateway.gateway import Gateway
from xiaoda.store.messages import post_replies, transcript
from xiaoda.store.pictures import TOO_LARGE, find_picture, keep_picture


@pytest.fixture
def telegram():
    with Telegram() as telegram:
        yield telegram


@pytest.fixture
def start(telegram, open_shop, serve_channel):
    def start(**settings):
        assistant = open_shop(**telegram.settings | settings)
        server, database = serve_channel(blueprint, assistant), assistant.database

        def post(customer, reply):
            with database.writing() as connection:
                post_replies(connection, customer.conversation, [reply])

        def lines(customer):
            with database.reading() as connection:
                return transcript(connection, customer.conversation)

        return SimpleNamespace(
            assistant=assistant, server=server, database=database, post=post, lines=lines
        )

    return start


def test_every_kind_of_update_gets_its_due_once(telegram, start, parrot):
    start(privacy_url="https://shop.example.com/privacy")
    customer = telegram.customer()
    for send in [
        lambda: customer.say("/start ad42"),
        lambda: customer.send(sticker={"file_id": "x"}),
        lambda: customer.send("edited_message", text="改过了"),
        lambda: customer.say("你好"),
    ]:
        update = send()
        eventually(lambda: not telegram.unconfirmed)
        telegram.push(update)
        eventually(lambda: not telegram.unconfirmed)
    customer.send(pinned_message={})
    customer.send("my_chat_member")
    customer.send(text="群里的话", chat={"id": -100, "type": "supergroup"})
    telegram.push({"message": {"chat": "broken"}})
    customer.send_voice(b"voice is off")
    customer.say("再见")
    customer.wait_for("收到再见")

    greeting, *others = customer.texts
    assert "自动生成" in greeting and "https://shop.example.com/privacy" in greeting
    polite = ONLY_TEXT_AND_PICTURES
    assert others == [polite, EDITED, "收到你好", polite, "收到再见"]
    assert [heard.text for heard in parrot.heard] == ["你好", "再见"]


def test_a_long_button_works_after_a_restart_and_only_for_its_customer(telegram, start, parrot):
    title = "买了七天以上而且已经拆封使用过的商品还可以申请无理由退货吗"
    parrot.script["退货"] = [Reply("请选", "suggest", choices=("别的", title)).as_message()]
    shop, customer, stranger = start(), telegram.customer(), telegram.customer()
    customer.say("退货")
    data = customer.wait_for("请选").buttons[title]
    eventually(lambda: not telegram.unconfirmed)
    shop.server.stop()
    forgeries = [data, "/greet", "9" * 40 + ":0"]
    for forged in forgeries:
        stranger.send_callback(forged)
    customer.send_callback(data + "7")
    customer.press(title)
    shop.server.start()

    customer.wait_for(f"收到{title}")
    eventually(lambda: len(telegram.toasts) == 5)
    assert sorted(telegram.toasts) == sorted([STALE_BUTTON] * 4 + [title])
    assert shop.lines(stranger) == []


def test_a_slow_photo_holds_up_only_its_own_chat_and_outlives_a_restart(telegram, start):
    shop, customer, other = start(), telegram.customer(), telegram.customer()
    telegram.downloads.clear()
    photo = customer.send_photo(png(), "摔坏了")
    customer.say("怎么办")
    eventually(lambda: "getFile" in telegram.calls)
    other.say("你好")
    other.wait_for("收到你好")
    assert shop.lines(customer) == [] and photo in telegram.unconfirmed

    shop.server.stop()
    telegram.downloads.set()
    shop.server.start()
    customer.wait_for("收到怎么办")
    assert customer.texts == ["收到摔坏了", "收到怎么办"]
    assert find_picture(shop.database, shop.lines(customer)[0].extras["picture"])
    assert len(shop.lines(other)) == 2


def test_an_update_that_could_not_be_stored_comes_again(telegram, start, monkeypatch):
    accept, failures = Gateway.accept, [OperationalError("", {}, OSError("disk full"))]

    def accept_on_a_full_disk(gateway, incoming):
        if failures:
            raise failures.pop()
        return accept(gateway, incoming)

    monkeypatch.setattr(Gateway, "accept", accept_on_a_full_disk)
    start()
    customer = telegram.customer()
    customer.say("你好")
    assert customer.wait_for("收到你好") and not failures


def test_a_file_that_cannot_be_used_is_answered(telegram, start):
    start()
    customer = telegram.customer()
    customer.send_photo(b"not a picture")
    customer.send(document={"file_id": "x", "mime_type": "image/png", "file_size": 15 * 2**20})
    customer.send(photo=[{"file_id": "expired"}])
    customer.send_voice(b"", seconds=61)
    customer.wait_for("60 秒")
    assert "打不开" in customer.texts[0] and customer.texts[1:3] == [TOO_LARGE, NOT_FETCHED]


def test_a_flood_is_not_answered_with_a_flood(telegram, start):
    start()
    customer = telegram.customer()
    for number in range(95):
        customer.say(str(number))
    customer.wait_for("收到59")
    customer.wait_for(TOO_FAST)
    assert customer.texts.count(TOO_FAST) <= 3


def test_a_long_reply_is_cut_and_no_part_repeats_after_a_429(telegram, start):
    shop, customer, text = start(), telegram.customer(), "😀" * 3000 + "完"
    telegram.failures["sendMessage"] = [None, BotApiError(429, "Too Many", retry_after=1)]
    shop.post(customer, Reply(text, "faq", choices=("好",)).as_message())
    customer.wait_for("完")
    assert "".join(customer.texts) == text and not telegram.too_early
    assert [list(message.buttons) for message in customer.received] == [[], ["好"]]


def test_an_answers_picture_comes_with_a_caption_or_before_its_text_or_as_a_link(telegram, start):
    shop, customer, url = start(), telegram.customer(), "https://shop.example.com/size.png"
    telegram.failures["sendPhoto"] = [None, None, BotApiError(400, "failed to get HTTP URL")]
    for text in ["尺码表", "😀" * 513, "取不到"]:
        shop.post(customer, {"text": text, "image": url})
    customer.wait_for("取不到")
    assert [(message.text, message.picture) for message in customer.received] == [
        ("尺码表", url),
        ("", url),
        ("😀" * 513, None),
        (f"取不到\n{url}", None),
    ]


def test_an_agent_is_named_sends_pictures_and_learns_of_a_block(telegram, start, hire):
    shop, customer = start(), telegram.customer()
    queue, agent = Queue(shop.database), hire(shop.database)
    customer.say("转人工")
    assert "退出排队" in customer.wait_for("排在第 1 位").buttons
    handoff = queue.latest(customer.conversation).id
    queue.claim(handoff, agent)
    for text, picture in [("", png()), ("<b>长截图</b>", png(20, 900))]:
        name = keep_picture(shop.database, customer.conversation, picture)
        queue.reply(handoff, agent, text, text, name)
    customer.wait_for("长截图")
    assert [(message.text, message.method) for message in customer.received[-2:]] == [
        ("【人工客服 小王】", "sendPhoto"),
        ("【人工客服 小王】\n<b>长截图</b>", "sendDocument"),
    ]

    customer.has_blocked = True
    queue.reply(handoff, agent, "还在吗", "last")
    assert eventually(lambda: shop.lines(customer)[-1].extras.get("undelivered")) == BLOCKED


def test_a_wrong_token_is_told_once_and_kept_out_of_the_log(telegram, start, caplog):
    start(telegram_token="42:very-secret")
    eventually(lambda: len(telegram.calls) >= 2)
    assert caplog.text.count("Check telegram_token") == 1 and "very-secret" not in caplog.text


@pytest.mark.parametrize(
    ("error", "advice"),
    [(BotApiError(409, "Conflict"), "Another program"), (BotApiError(502, ""), "HTTPS_PROXY")],
)
def test_polling_explains_a_trouble_and_outlasts_it(telegram, start, caplog, error, advice):
    telegram.failures["getUpdates"] = [error]
    start()
    customer = telegram.customer()
    customer.say("你好")
    customer.wait_for("收到你好")
    assert advice in caplog.text and telegram.token not in caplog.text


def test_a_webhook_takes_only_its_secret_and_misses_nothing_while_down(telegram, start):
    shop, customer = start(), telegram.customer()
    eventually(lambda: "getUpdates" in telegram.calls)
    shop.server.stop()
    webhook = {"telegram_webhook_secret": "s3cret", "public_url": f"{shop.server.url}/"}
    shop.assistant.settings = shop.assistant.settings.copy(update=webhook)
    shop.server.start()
    url = eventually(lambda: telegram.webhook)["url"]
    shop.server.stop()
    update = customer.say("你好")
    shop.server.start()
    customer.wait_for("收到你好")

    def status(secret, **body):
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret}
        return requests.post(url, headers=headers, timeout=30, **body).status_code

    forged = update | {"update_id": 1}
    assert [status(secret, json=forged) for secret in [None, "wrong", "é"]] == [403] * 3
    assert status("s3cret", data="{") == 400
    assert status("s3cret", json=[]) == status("s3cret", json=update) == 200
    assert len(shop.lines(customer)) == 2


def test_the_channel_is_idle_without_a_token_and_a_webhook_needs_an_address(telegram, open_shop):
    assert not blueprint(open_shop(telegram_api_url=telegram.url), None)._future_listeners
    with pytest.raises(XiaodaError, match="needs public_url"):
        blueprint(open_shop(**telegram.settings, telegram_webhook_secret="s"), None)


@given(st.text("a好😀。\n "), st.integers(4, 30), st.sampled_from([utf8_bytes, utf16_units]))
def test_splitting_loses_only_spaces_and_keeps_to_the_limit(text, limit, size):
    pieces = split(text, limit, size)
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert all(0 < size(piece) <= limit for piece in pieces)
