"""The web channel as python-socketio's own client meets it."""

import asyncio
import hmac
import io
import logging
import time
from contextlib import asynccontextmanager

import aiohttp
import pytest
import requests
import socketio
from PIL import Image
from rasa.server import configure_cors
from sanic import Sanic
from sqlalchemy import select

from xiaoda.channels.web import limits
from xiaoda.channels.web.routes import blueprint
from xiaoda.desk.queue import Queue
from xiaoda.desk.reception import Reception
from xiaoda.dialogue import wording
from xiaoda.dialogue.turn import Reply
from xiaoda.gateway.gateway import Gateway
from xiaoda.store import messages, schema
from xiaoda.store.pictures import MAX_PICTURE_BYTES, TOO_LARGE

SHOP = "https://shop.example.com"
PATIENCE = 30


class Visitor:
    def __init__(self, url):
        self.url, self.client, self._events = url, socketio.AsyncClient(reconnection=False), {}
        self.client.on("*", lambda event, body: self._queue(event).put_nowait(body))

    def _queue(self, event):
        return self._events.setdefault(event, asyncio.Queue())

    async def next(self, event="bot_uttered"):
        return await asyncio.wait_for(self._queue(event).get(), PATIENCE)

    async def ask(self, event, **fields):
        return await self.client.call(event, fields, timeout=PATIENCE)

    async def begin(self, **fields):
        self.session = await self.ask("session_request", **fields)
        return self.session

    async def reply_to(self, text, **fields):
        await self.client.emit("user_uttered", {"message": text, **fields})
        return await self.next()

    async def history(self):
        return [line["text"] for line in (await self.ask("history"))["lines"]]

    def upload(self, path, content, **query):
        query = {"ticket": self.session["ticket"], **query}
        return requests.post(f"{self.url}/chat/{path}", content, params=query, timeout=PATIENCE)


@asynccontextmanager
async def visiting(server, transports=("websocket",), **headers):
    visitor = Visitor(server.url)
    try:
        await visitor.client.connect(
            server.url, headers, transports=list(transports), wait_timeout=PATIENCE
        )
        yield visitor
    finally:
        await visitor.client.disconnect()


def run(scenario):
    """Runs the decorated scenario at once."""
    asyncio.run(scenario())


def token_of(customer, seconds=3600, secret="s3cret"):
    claim = f"{customer}:{int(time.time()) + seconds}"
    return f"{claim}:{hmac.new(secret.encode(), claim.encode(), 'sha256').hexdigest()}"


def png():
    Image.new("RGB", (40, 30), "red").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def post(shop, conversation, *texts):
    with shop.database.writing() as connection:
        messages.post_replies(connection, conversation, [{"text": text} for text in texts])


@pytest.fixture(autouse=True)
def older_aiohttp(monkeypatch):
    """The client wraps a timeout in a class that is newer than the aiohttp that Rasa allows."""
    monkeypatch.setattr(aiohttp, "ClientWSTimeout", lambda ws_close: ws_close, raising=False)


@pytest.fixture
def shop(open_shop):
    return open_shop(allowed_origins=SHOP, identity_secret="s3cret")


@pytest.fixture
def server(shop, serve_channel):
    return serve_channel(blueprint, shop)


@pytest.mark.parametrize("transports", [["websocket"], ["polling"], ["polling", "websocket"]])
def test_it_speaks_rasas_protocol(server, parrot, transports, caplog):
    answer = Reply("要退货吗？", "faq", choices=("退货",)).as_message()
    parrot.script["坏了"] = [answer | {"image": f"{SHOP}/a.png"}]

    @run
    async def _():
        async with visiting(server, transports) as visitor:
            await visitor.client.emit("session_request", {"session_id": None})
            session_id = await visitor.next("session_confirm")
            words = await visitor.reply_to("坏了", session_id=session_id)
            image = await visitor.next()
            assert visitor.client.transport() == transports[-1]
            server.stop()
        assert words["text"] == "要退货吗？"
        assert words["quick_replies"] == [
            {"content_type": "text", "title": "退货", "payload": "退货"}
        ]
        assert image["attachment"] == {"type": "image", "payload": {"src": f"{SHOP}/a.png"}}

    assert not [r for r in caplog.records if r.levelno >= logging.ERROR and "sanic" in r.name]


def test_a_client_may_speak_before_asking_for_a_session(server):
    @run
    async def _():
        async with visiting(server) as visitor:
            assert (await visitor.reply_to("你好"))["text"] == "收到你好"
            await visitor.begin(session_id=None)
            assert await visitor.history() == ["你好", "收到你好"]


def test_replies_wait_through_a_restart_and_come_once_in_order(server, shop, parrot):
    @run
    async def _():
        async with visiting(server) as visitor:
            session_id = (await visitor.begin())["session_id"]
            first = await visitor.reply_to("你好", message_id="m1")
            while outbox_of(shop):
                await asyncio.sleep(0.01)
        server.stop()
        post(shop, parrot.heard[0].conversation, "一", "二")
        server.start()
        for resumed in ({}, {"after": first["id"]}):
            async with visiting(server) as visitor:
                await visitor.begin(session_id=session_id, **resumed)
                await visitor.ask("user_uttered", message="你好", message_id="m1")
                await visitor.ask("user_uttered", message="再见", message_id="m2")
                assert [(await visitor.next())["text"] for _ in "123"] == ["一", "二", "收到再见"]
        assert [each.text for each in parrot.heard] == ["你好", "再见"]


def outbox_of(shop):
    with shop.database.reading() as connection:
        return connection.execute(select(schema.outbox)).all()


def test_only_a_signed_id_opens_a_conversation(server, shop, parrot):
    post(shop, "rest:u1", "别的渠道")

    @run
    async def _():
        async with visiting(server) as owner, visiting(server) as other:
            signed = (await owner.begin())["session_id"]
            answer = await owner.reply_to("我的地址")
            name = parrot.heard[0].conversation
            for claimed in (name, signed.split(".")[0], f"0{signed}", "rest:u1", "中", 7, [signed]):
                assert (await other.begin(session_id=claimed))["session_id"] != claimed
                assert await other.history() == []
            await other.reply_to("你好", session_id=signed, customer="13800000001")
            assert (parrot.heard[1].conversation != name, parrot.heard[1].customer) == (True, None)
            assert "找不到" in (await other.ask("thumb", id=answer["id"], is_up=True))["error"]
            assert await owner.history() == ["我的地址", "收到我的地址"]


def test_a_site_vouches_for_its_customer(server, parrot):
    @run
    async def _():
        async with visiting(server) as phone, visiting(server) as laptop:
            session = await phone.begin(customer_token=token_of("a:13800000001"))
            await phone.reply_to("查订单")
            assert parrot.heard[0].customer == "a:13800000001"
            assert "13800000001" not in parrot.heard[0].conversation
            await laptop.begin(customer_token=token_of("a:13800000001", 60))
            assert await laptop.history() == ["查订单", "收到查订单"]

            for after_logout in (
                {"session_id": session["session_id"]},
                {"customer_token": token_of("b")},
            ):
                await laptop.begin(**after_logout)
                assert await laptop.history() == []
            assert "已过期" in (await laptop.begin(customer_token=token_of("a", -1)))["error"]
            assert "error" in await laptop.ask("history")


def test_a_login_that_runs_out_ends_its_connection(server):
    @run
    async def _():
        async with visiting(server) as visitor:
            ended = asyncio.Event()
            visitor.client.on("disconnect", lambda _reason: ended.set())
            answer = await visitor.begin(customer_token=token_of("a", 2))
            # On a crowded machine it may have run out already.
            assert "error" in answer or await asyncio.wait_for(ended.wait(), PATIENCE)


def test_the_place_in_the_queue_stays_current(server, shop, hire):
    agent, queue = hire(shop.database), Queue(shop.database)

    async def reaches(visitor, **status):
        while await visitor.next("status") != status | {"is_typing": False}:
            pass

    @run
    async def _():
        async with visiting(server) as first, visiting(server) as second:
            for place, visitor in enumerate((first, second), 1):
                await visitor.begin(transcript=True)
                await visitor.ask("user_uttered", message="转人工")
                await reaches(visitor, state="waiting", place=place)
            queue.claim(queue.open_ones()[0].id, agent)
            await reaches(first, state="agent")
            await reaches(second, state="waiting", place=1)
            assert (await second.history())[0] == "转人工"


def test_a_picture_is_kept_once_and_shown_only_by_its_link(server, shop):
    @run
    async def _():
        async with visiting(server) as visitor:
            await visitor.begin()
            sent = [visitor.upload("pictures", png(), message_id="p").json() for _ in "12"]
            assert "图片已收到" in (await visitor.next())["text"]
            line, _reply = (await visitor.ask("history"))["lines"]
        assert sent == [{"id": line["id"]}] * 2
        with shop.database.reading() as connection:
            [name] = connection.scalars(select(schema.pictures.c.name))
        shown = requests.get(f"{server.url}/{line['images'][0]}")
        assert Image.open(io.BytesIO(shown.content)).size == (40, 30)
        assert requests.get(f"{server.url}/chat/pictures/{name}").status_code == 404
        assert requests.post(f"{server.url}/chat/pictures?ticket=x", png()).status_code == 401


def test_what_is_refused_gets_its_reason(server, parrot):
    @run
    async def _():
        async with visiting(server) as visitor:
            await visitor.begin()
            for sent, reason in [("长" * 2001, "2000 字"), (" ", "没有收到"), ({}, "文字和图片")]:
                assert reason in (await visitor.reply_to(sent))["text"]
            assert "message_id" in (await visitor.reply_to("你好", message_id="agent 1 k"))["text"]
            assert "打不开" in visitor.upload("pictures", b"%PDF-1.7").json()["error"]
            too_large = visitor.upload("pictures", bytes(2 * MAX_PICTURE_BYTES))
            assert too_large.json() == {"error": TOO_LARGE, "try_again": False}
            assert "不能接收语音" in visitor.upload("speech", b"OggS").json()["error"]
        assert parrot.heard == []


def test_a_visitor_who_is_too_quick_is_told_to_wait(shop, serve_channel, monkeypatch):
    monkeypatch.setattr("xiaoda.gateway.gateway.MAX_MESSAGES_A_MINUTE", 1)
    monkeypatch.setitem(limits.A_MINUTE_FOR_A_VISITOR, "upload", 1)
    server, wait = serve_channel(blueprint, shop), {"error": wording.TOO_FAST, "try_again": True}

    @run
    async def _():
        async with visiting(server) as visitor:
            await visitor.begin()
            assert "id" in await visitor.ask("user_uttered", message="一")
            assert await visitor.ask("user_uttered", message="二") == wait
            assert visitor.upload("speech", b"x").status_code == 422
            assert visitor.upload("speech", b"x").json() == wait


@pytest.mark.parametrize("deed", ["identity", "message", "upload"])
@pytest.mark.parametrize(
    ("proxies", "is_limited"), [(0, [False, True, True]), (1, [False, True, False])]
)
def test_an_address_is_limited(open_shop, serve_channel, monkeypatch, deed, proxies, is_limited):
    monkeypatch.setitem(limits.A_MINUTE_FOR_AN_ADDRESS, deed, 1)
    server = serve_channel(blueprint, open_shop(trusted_proxies=proxies))

    async def is_told_to_wait(forwarded):
        headers = {"X-Forwarded-For": forwarded}
        async with visiting(server, **headers) as visitor:
            answer = await visitor.begin()
            if deed == "message":
                answer = await visitor.ask("user_uttered", message="你好")
            elif deed == "upload":
                url = f"{server.url}/chat/pictures?ticket={answer['ticket']}"
                answer = requests.post(url, png(), headers=headers).json()
        return answer.get("try_again", False)

    @run
    async def _():
        chains = ["192.0.2.1", "192.0.2.7, 192.0.2.1", "192.0.2.2"]
        assert [await is_told_to_wait(chain) for chain in chains] == is_limited


@pytest.mark.parametrize("limit", ["rate", "open"])
def test_connections_are_limited(shop, serve_channel, monkeypatch, limit):
    if limit == "rate":
        monkeypatch.setitem(limits.A_MINUTE_FOR_AN_ADDRESS, "connection", 2)
    else:
        monkeypatch.setattr(limits, "MAX_OPEN_CONNECTIONS_OF_AN_ADDRESS", 2)
    url = f"{serve_channel(blueprint, shop).url}/socket.io/?EIO=4&transport=polling"
    assert [requests.get(url).status_code for _ in range(3)] == [200, 200, 429]


def test_origins_are_checked_beside_rasas_own_cors(open_shop, loopback, parrot):
    shop = open_shop(allowed_origins=SHOP, public_url="https://kefu.example.com:443/xiaoda")

    def as_rasa_mounts_it():
        configure_cors(app := Sanic("rasa"), None)
        gateway = Gateway(
            shop.database, Reception(shop.database, shop.settings, shop.clock), parrot
        )
        app.blueprint(blueprint(shop, gateway), url_prefix="/")
        return app

    server = loopback(as_rasa_mounts_it)
    for path in ("/socket.io/?EIO=4&transport=polling", "/chat/static/widget.js"):
        for origin in (SHOP, "https://kefu.example.com", server.url):
            allowed = requests.get(server.url + path, headers={"Origin": origin})
            assert (allowed.ok, allowed.headers["Access-Control-Allow-Origin"]) == (True, origin)
        for origin in (f"{SHOP}.example.org", "http://shop.example.com", "null"):
            refused = requests.get(server.url + path, headers={"Origin": origin})
            assert refused.status_code == 403
            assert "Access-Control-Allow-Origin" not in refused.headers
    policy = requests.get(f"{server.url}/chat/").headers["Content-Security-Policy"]
    assert policy.endswith(f"frame-ancestors 'self' {SHOP} https://kefu.example.com")

    @run
    async def _():
        url = f"{server.url}/socket.io/?EIO=4&transport=websocket"
        async with aiohttp.ClientSession() as browser:
            async with browser.ws_connect(url, origin=SHOP) as wire:
                assert (await wire.receive_str()).startswith("0{")
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await browser.ws_connect(url, origin="https://example.org")
