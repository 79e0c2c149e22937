import io
import re
import shutil

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.pages.desk import PATIENCE_MS, DeskPage
from xiaoda.desk.canned import CannedReplies
from xiaoda.store import messages, schema

MARKUP = "<img src=x onerror=alert(1)><b>粗</b>"
COUNT_TONES = """
window.tones = 0;
OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => window.tones++;
"""


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def sit(browser, office):
    faults = []

    def sit(login, password=office.password, **options):
        page = browser.new_context(**options).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.add_init_script(COUNT_TONES)
        return DeskPage(page, office.server.url).log_in(login, password)

    yield sit
    for context in browser.contexts:
        context.close()
    assert not faults


def test_two_agents_serve_a_customer_from_the_queue_to_the_close(office, sit):
    wang, zhao = sit("wang"), sit("zhao")
    wang.show("排队")
    office.hand_off("telegram:b", "优惠券用不了", is_message=True)
    office.hand_off("web:a", MARKUP, customer=MARKUP, contact=MARKUP, reason="anger")
    expect(wang.card()).to_contain_text(["情绪激动", "留言"])
    expect(wang.card(MARKUP).locator(".place")).to_have_text("1")
    expect(wang.page).to_have_title(re.compile(r"^\(2\)"))
    assert wang.page.evaluate("tones") > 0

    wang.claim(MARKUP)
    wang.sees(MARKUP)
    expect(wang.page.locator("#facts")).to_contain_text(f"联系方式{MARKUP}")
    wang.reply("您好")
    wang.note(f"老顾客{MARKUP}")
    assert wang.page.locator("main b, img[src=x]").count() == 0
    wang.wait_until_sent()
    wang.transfer("小赵", note="请跟进")

    office.say("web:a", "还在吗")
    zhao.show("我的")
    expect(zhao.card("还在吗").locator(".unread")).to_have_text("1")
    zhao.card().click()
    zhao.sees("请跟进", "note")
    expect(zhao.page.locator(".unread")).to_have_count(0)
    wang.show("同事")
    expect(wang.card()).to_contain_text("小赵")

    Image.new("RGB", (40, 30)).save(file := io.BytesIO(), "PNG")
    upload = {"name": "a.png", "mimeType": "image/png", "buffer": file.getvalue()}
    zhao.page.set_input_files("#file", upload)
    expect(zhao.page.locator("#attachment")).to_be_visible()
    zhao.reply("请看图")
    expect(zhao.page.locator("#lines img")).to_have_js_property("naturalWidth", 40)
    zhao.close()
    expect(wang.card()).to_have_count(0)
    assert office.replies("web:a") == ["您好", "请看图"]
    assert not re.search("老顾客|请跟进", str(office.told("web:a")))


def test_replies_outlive_a_lost_answer_and_a_restart(office, sit):
    office.hand_off("web:a")
    desk = sit("wang")
    desk.claim()

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    desk.page.route("**/replies", lose_the_answer, times=1)
    desk.reply("一")
    desk.sees("一", "agent")
    office.server.stop()
    desk.wait_until_connected(False)
    desk.reply("二")
    desk.reply("三")
    desk.box.fill("写了一半")
    office.say("web:a", "重启时说的")
    office.server.start()

    desk.sees("重启时说的")
    desk.wait_until_sent()
    assert office.replies("web:a") == desk.said("agent") == ["一", "二", "三"]
    desk.page.reload()
    expect(desk.box).to_have_value("写了一半")

    expect(desk.page.locator(".agent .waiting")).to_have_count(3)
    with office.database.writing() as connection:
        *_, last = messages.take_waiting(connection, "web:a")
        marking = schema.messages.update().filter_by(id=last)
        connection.execute(marking.values(extras={"agent": "小王", "undelivered": "顾客已屏蔽"}))
    expect(desk.page.locator(".agent .delivered")).to_have_count(2)
    expect(desk.page.locator(".agent .undelivered")).to_contain_text("顾客已屏蔽")


def test_the_keyboard_does_it_all_and_sends_nothing_unseen(office, sit):
    CannedReplies(office.database).add("问候", "{assistant_name}为您服务")
    for number in range(60):
        office.say("web:a", f"第{number}句")
    office.hand_off("web:a")
    desk = sit("wang")
    page, keyboard = desk.page, desk.page.keyboard
    keyboard.press("Alt+n")
    expect(desk.box).to_be_focused()

    ime = page.context.new_cdp_session(page)
    ime.send("Input.imeSetComposition", {"text": "ok", "selectionStart": 2, "selectionEnd": 2})
    ime.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter"})
    ime.send("Input.insertText", {"text": "ok"})
    keyboard.press("Shift+Enter")
    page.locator("#canned button").click()
    expect(desk.box).to_have_value(re.compile(r"^ok\n+小答为您服务$"))
    desk.box.fill("/问")
    keyboard.press("Enter")
    expect(desk.box).to_have_value("小答为您服务")
    keyboard.press("Enter")
    desk.sees("小答为您服务", "agent")
    keyboard.press("Alt+p")
    keyboard.type("vip\n")
    desk.sees("vip", "note")
    assert office.replies("web:a") == ["小答为您服务"]

    page.get_by_role("button", name="查看更早的消息").press("Enter")
    expect(desk.lines("customer")).to_have_count(61)
    page.get_by_label("搜索知识库").fill("运费")
    expect(page.locator("#faq")).to_contain_text("暂时连不上知识库")


def test_a_request_is_declined_on_a_phone(office, sit):
    office.file("web:a", needs_approval=True)
    desk = sit("wang", viewport={"width": 360, "height": 700}, is_mobile=True, has_touch=True)
    page = desk.page
    desk.card("身份未核实").click()
    page.get_by_role("button", name="顾客资料和知识库").click()
    expect(page.locator("#task")).to_contain_text("地址漕溪北路 88 号")
    page.go_back()
    desk.card().click()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator("#decline").click()
    page.get_by_label("告诉顾客原因").fill("已经发货了")
    page.get_by_role("button", name="通知顾客").click()
    expect(desk.card()).to_have_count(0)
    assert office.told("web:a")[0]["text"].endswith("没能办理。已经发货了")


def test_an_admin_manages_canned_replies_and_an_account(office, sit):
    page = sit("admin").page
    page.get_by_role("link", name="快捷回复").click()
    page.wait_for_url("**/canned")
    for button, text in (("添加快捷回复", "您好"), ("编辑 问候", MARKUP)):
        page.get_by_role("button", name=button).click()
        page.get_by_role("textbox", name="标题").fill("问候")
        page.get_by_role("textbox", name="内容").fill(text)
        page.get_by_role("button", name="保存").click()
        expect(page.locator("#records")).to_contain_text(text)
    page.get_by_role("button", name="删除 问候").click()
    page.locator("#confirmation .primary").click()
    expect(page.locator("#records li")).to_have_count(0)

    page.get_by_role("link", name="账号").click()
    page.wait_for_url("**/accounts")
    page.get_by_role("button", name="添加账号").click()
    page.get_by_label("称呼").fill("小李")
    page.get_by_label("登录用").fill("wang")
    page.get_by_role("button", name="保存").click()
    expect(page.locator("#editor .problem")).to_contain_text("已经有人用了")
    page.get_by_label("登录用").fill("li")
    page.get_by_role("button", name="保存").click()
    password = page.locator("#secret[open] code").inner_text()
    page.get_by_role("button", name="我记下了").click()

    li = sit("li", password).page
    assert li.get_by_role("link", name="账号").count() == 0
    li.get_by_role("button", name="我的账号").click()
    li.get_by_role("link", name="修改密码").click()
    li.wait_for_url("**/password")
    for label, typed in (("现在的密码", password), ("新密码", "密" * 10), ("再输入", "密" * 10)):
        li.get_by_label(label).fill(typed)
    li.get_by_role("button", name="保存").click()
    expect(li.locator("#toasts")).to_have_text("密码已修改。")
    assert office.accounts.verified("li", "密" * 10)

    li.goto(office.server.url)
    page.get_by_role("button", name="停用 li").click()
    page.locator("#confirmation .primary").click()
    li.wait_for_url("**/login")
    page.get_by_role("button", name="我的账号").click()
    page.get_by_role("button", name="退出登录").click()
    page.wait_for_url("**/login")


def test_a_refused_reply_is_not_lost(office, sit):
    handoff, desk = office.hand_off("web:a"), sit("wang")
    desk.claim()

    def lose_the_chat(route):
        office.queue.transfer(handoff, office.ids["wang"], None)
        route.continue_()

    desk.page.route("**/replies", lose_the_chat, times=1)
    desk.reply("写了很久的话")
    desk.page.get_by_role("button", name="放回输入框").click()
    desk.page.locator("#claim").click()
    expect(desk.page.locator("#close")).to_be_visible()
    expect(desk.box).to_have_value("写了很久的话")
    assert office.replies("web:a") == []
