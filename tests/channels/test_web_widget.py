"""The widget and the chat page in Chromium."""

import gzip
import hmac
import io
import shutil
import time

import pytest
import requests
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from sanic import Sanic, response
from sqlalchemy import select

from tests.pages.widget import PATIENCE_MS, Widget
from xiaoda.channels.web.routes import blueprint
from xiaoda.desk.queue import Queue
from xiaoda.dialogue.turn import Reply
from xiaoda.errors import RefusedError
from xiaoda.store import messages, schema
from xiaoda.store.pictures import keep_picture
from xiaoda.voice.transcriber import Transcriber

expect.set_options(timeout=PATIENCE_MS)

MEDDLING_STYLE = """<style>html { font-size: 50px; direction: rtl }
* { color: red !important; letter-spacing: 9px !important; transform: scale(1) !important }
button, textarea, section { display: none !important }</style>"""
ALL_STYLES = """() => [...document.querySelectorAll("html, body, body *")].map((node) => {
  const style = getComputedStyle(node);
  return [...style].map((name) => style.getPropertyValue(name)).join();
})"""


class Site:
    """A shop on an origin of its own, whose one page embeds the widget."""

    def __init__(self):
        self.head, self.attributes, self.assistant_url = "", "", None

    def make_app(self):
        app = Sanic("site")

        @app.get("/")
        async def page(_request):
            tag = f'<script src="{self.assistant_url}/widget.js" {self.attributes} async></script>'
            body = f"<h1>茶叶店</h1><p><button>购买</button></p>{tag * bool(self.assistant_url)}"
            return response.html(f"<!doctype html>{self.head}<body>{body}</body>")

        return app

    def log_in(self, customer, seconds=3600):
        claim = f"{customer}:{int(time.time()) + seconds}"
        signature = hmac.new(b"s3cret", claim.encode(), "sha256").hexdigest()
        self.attributes = f'data-customer-token="{claim}:{signature}"'


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        microphone = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=microphone)


@pytest.fixture
def site(loopback):
    site = Site()
    site.url = loopback(site.make_app).url
    return site


@pytest.fixture
def shop(open_shop, site):
    return open_shop(
        allowed_origins=site.url, identity_secret="s3cret", privacy_url=f"{site.url}/privacy"
    )


@pytest.fixture
def server(shop, site, serve_channel):
    server = serve_channel(blueprint, shop)
    site.assistant_url = server.url
    return server


@pytest.fixture
def tab(browser):
    """Opens another tab of one browser. No script may fail in any of them."""
    context, errors = browser.new_context(reduced_motion="reduce"), []
    context.on("weberror", lambda failure: errors.append(failure.error))

    def tab(url):
        page = context.new_page()
        page.goto(url)
        return Widget(page)

    yield tab
    context.close()
    assert errors == []


def post(shop, conversation, *replies):
    with shop.database.writing() as connection:
        messages.post_replies(connection, conversation, replies)


def png():
    Image.new("RGB", (40, 30), "red").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def test_it_is_small_and_neither_restyles_the_page_nor_is_restyled(server, site, tab):
    site.assistant_url = None
    widget, scripts = tab(site.url), []
    page, bare = widget.page, widget.page.evaluate(ALL_STYLES)
    site.assistant_url, site.attributes = server.url, 'data-name="茶小二" data-colour="#aa3300"'
    page.on("request", lambda sent: sent.resource_type == "script" and scripts.append(sent.url))
    page.reload()
    widget.open()
    assert page.evaluate(ALL_STYLES)[: len(bare)] == bare
    assert len(scripts) > 1
    assert sum(len(gzip.compress(requests.get(url).content)) for url in scripts) < 30_000
    expect(widget.root.locator("header")).to_have_css("background-color", "rgb(170, 51, 0)")
    expect(widget.root.locator("footer")).to_contain_text("茶小二是智能客服")
    expect(widget.root.get_by_role("link")).to_have_attribute("href", f"{site.url}/privacy")

    def looks():
        return widget.root.locator(".greeting .bubble").evaluate(
            """(node) => { const { font, color, letterSpacing, direction } = getComputedStyle(node);
            return [font, color, letterSpacing, direction, node.offsetWidth] }"""
        )

    own_looks, site.head = looks(), MEDDLING_STYLE
    page.reload()
    widget.open()
    assert looks() == own_looks
    expect(widget.box).to_be_in_viewport()


def test_a_conversation_by_keyboard(server, site, tab, parrot):
    widget, parrot.seconds = tab(site.url), 0.5
    keyboard = widget.page.keyboard
    widget.launcher.press("Enter")
    expect(widget.box).to_be_focused()
    keyboard.insert_text("nihao")
    widget.box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    widget.box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    keyboard.press("Shift+Enter")
    keyboard.insert_text("<img src=x onerror=alert(1)>")
    widget.typing.evaluate(
        """(node) => new MutationObserver(() => (window.wasTyping ||= !node.hidden))
        .observe(node, { attributes: true })"""
    )
    keyboard.press("Enter")
    typed = "nihao\n<img src=x onerror=alert(1)>"
    widget.wait_for_all([typed, f"收到{typed}"])
    expect(widget.typing).to_be_hidden()
    assert widget.page.evaluate("window.wasTyping")
    assert widget.log.locator("img").count() == 0
    keyboard.press("Escape")
    expect(widget.box).to_be_hidden()
    expect(widget.launcher).to_be_focused()


def test_cards_buttons_links_and_thumbs(server, shop, tab, parrot):
    parrot.script |= {
        "退": [
            Reply("哪一单？\n1. 龙井\n2. 普洱", "task", {}, ("第1个", "第2个", "算了")).as_message()
        ],
        "第2个": [Reply("见https://example.com/a?b=1。javascript:alert(1)", "faq").as_message()],
    }
    widget, other = tab(f"{server.url}/chat"), tab(f"{server.url}/chat")
    widget.say("退")
    expect(widget.button("算了")).to_be_visible()
    widget.press("2 普洱")
    expect(widget.log.get_by_role("link")).to_have_attribute("href", "https://example.com/a?b=1")
    expect(widget.button("1 龙井")).to_be_disabled()
    expect(widget.button("算了")).to_be_hidden()

    widget.page.evaluate("() => { speechSynthesis.speak = (said) => (window.said = said) }")
    widget.press("朗读")
    assert widget.page.evaluate("[said.lang, said.text.slice(0, 4)]") == ["zh-CN", "见链接。"]
    widget.press("没帮助")
    expect(other.button("没帮助")).to_have_attribute("aria-pressed", "true")
    with shop.database.reading() as connection:
        assert connection.scalars(select(schema.thumbs.c.is_up)).all() == [False]
    widget.page.reload()
    expect(widget.button("没帮助")).to_have_attribute("aria-pressed", "true")
    assert widget.texts() == other.texts()


def test_a_handoff_loses_and_doubles_nothing_through_a_restart(server, shop, site, tab, hire):
    agent, queue, widget = hire(shop.database), Queue(shop.database), tab(site.url).open()
    widget.press("转人工")
    widget.wait_for_banner("第 1 位")
    handoff, other = queue.open_ones()[0].id, tab(site.url)
    queue.claim(handoff, agent)
    for each in (widget, other):
        each.wait_for_banner("人工客服小王正在为您服务")

    server.stop()
    widget.wait_for_banner("正在重新连接")
    widget.say("一")
    widget.say("二")
    queue.reply(handoff, agent, "甲", "a")
    queue.reply(handoff, agent, "乙", "b")
    server.start()
    for each in (widget, other):
        each.wait_for("二")
        each.wait_until_sent()
        assert each.texts()[3:] == ["甲", "乙", "一", "二"]

    widget.press("关闭")
    queue.close(handoff, agent)
    expect(widget.badge).to_have_text("1")
    widget.page.reload()
    expect(widget.badge).to_have_text("1")
    other.open().press("满意")
    other.wait_for("感谢您的评价")
    expect(widget.badge).to_be_hidden()


def test_what_was_never_acknowledged_is_sent_again_after_a_reload(server, site, tab, parrot):
    widget = tab(site.url).open()
    widget.say("一")
    widget.wait_for("收到一")
    # The next message arrives, but nothing comes back.
    widget.page.evaluate(
        """() => { const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (data) {
          this.onmessage = null; send.call(this, data) } }"""
    )
    widget.say("二")
    widget.say("三")
    widget.attach(png())
    expect(widget.unsent).to_have_count(3)
    widget.page.reload()
    widget.wait_for("图片已收到")
    assert widget.texts("customer") == [each.text for each in parrot.heard] == ["一", "二", "三"]
    assert widget.pictures.count() == 1


def test_nobody_sees_the_last_users_history(server, site, tab, parrot):
    site.log_in("13800000001")
    first = tab(site.url).open()
    first.say("我的地址")
    first.wait_for("收到我的地址")

    site.attributes = ""
    second = tab(site.url).open()
    second.say("访客")
    second.wait_for_all(["访客", "收到访客"])
    first.wait_for_banner("登录状态已变化")
    assert first.texts() == []
    assert "13800000001" not in second.page.evaluate("JSON.stringify(localStorage)")

    site.log_in("13800000001")
    second.page.reload()
    second.wait_for_all(["我的地址", "收到我的地址"])
    site.log_in("13800000001", -1)
    second.page.reload()
    second.open().wait_for_banner("登录已过期")
    second.press("以访客身份咨询")
    second.say("又来")
    second.wait_for_all(["又来", "收到又来"])
    assert [each.customer for each in parrot.heard] == ["13800000001", None, None]


def test_pictures_go_both_ways_and_other_files_are_refused(server, shop, site, tab, parrot):
    widget = tab(site.url).open()
    widget.attach(b"%PDF-1.7", "a.pdf", "application/pdf")
    expect(widget.hint).to_contain_text("只能接收文字和图片")
    widget.attach(b"not a picture")
    expect(widget.unsent).to_contain_text("这张图片打不开")
    widget.press("删除")
    widget.box.evaluate(
        """(box, bytes) => { const clipboardData = new DataTransfer();
        clipboardData.items.add(new File([new Uint8Array(bytes)], "a.png", { type: "image/png" }));
        box.dispatchEvent(new ClipboardEvent("paste", { clipboardData })) }""",
        list(png()),
    )
    widget.wait_for("图片已收到")
    widget.say("你好")
    widget.wait_for("收到你好")
    conversation = parrot.heard[0].conversation
    picture = keep_picture(shop.database, conversation, png())
    post(shop, conversation, {"picture": picture, "agent": "小王"})
    post(shop, conversation, {"image": widget.pictures.first.get_attribute("src")})
    for index in range(3):
        expect(widget.pictures.nth(index)).to_have_js_property("naturalWidth", 40)
    widget.press("查看大图")
    widget.page.keyboard.press("Escape")
    expect(widget.button("查看大图")).to_be_focused()


def test_a_long_history_is_read_in_pages(server, shop, tab, parrot):
    widget, numbers = tab(f"{server.url}/chat"), [str(number) for number in range(60)]
    widget.say("你好")
    widget.wait_for("收到你好")
    post(shop, parrot.heard[0].conversation, *({"text": number} for number in numbers))
    widget.wait_for_all(["你好", "收到你好", *numbers])
    with shop.database.writing() as connection:
        connection.execute(schema.outbox.delete())
    widget.page.reload()
    widget.wait_for_all(numbers[10:])
    expect(widget.bubbles.last).to_be_in_viewport()
    widget.press("查看更早的消息")
    widget.wait_for_all(["你好", "收到你好", *numbers])
    expect(widget.bubbles.nth(12)).to_be_in_viewport()

    # A tab that missed more than a page, which was read elsewhere, shows no gap.
    server.stop()
    with shop.database.writing() as connection:
        later = [{"text": f"又{number}"} for number in numbers]
        messages.record_replies(connection, parrot.heard[0].conversation, later)
    server.start()
    widget.wait_for_all([f"又{number}" for number in numbers[10:]])


def test_speech_is_put_in_the_box(shop, site, serve_channel, tab, monkeypatch):
    recordings = []

    def recognise(audio):
        recordings.append(audio)
        if len(recordings) == 1:
            raise RefusedError("没有听清。")
        return "怎么退货"

    transcriber = Transcriber(recognise)
    monkeypatch.setattr("xiaoda.channels.web.routes.transcriber_of", lambda _: transcriber)
    site.assistant_url = serve_channel(blueprint, shop).url
    widget = tab(site.url).open()
    widget.say("你好")
    widget.wait_for("收到你好")
    widget.press("语音输入")
    widget.press("结束录音")
    expect(widget.hint).to_have_text("没有听清。")
    widget.press("语音输入")
    widget.press("结束录音")
    expect(widget.box).to_have_value("怎么退货")


def test_a_site_that_is_not_allowed_gets_no_widget(open_shop, site, serve_channel, tab):
    site.assistant_url = serve_channel(blueprint, open_shop()).url
    page = tab(site.url).page
    with page.expect_console_message(lambda message: "allowed_origins" in message.text):
        page.reload()
    assert page.locator("xiaoda-chat").count() == 0
