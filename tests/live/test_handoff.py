"""Whole handoffs on the real servers, with all of them killed in the middle."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from playwright.sync_api import sync_playwright

from tests.mocks.server import png
from tests.mocks.telegram import Telegram
from tests.mocks.wechat import WeChat
from tests.pages.desk import DeskPage
from tests.pages.widget import Widget

RESTART_SECONDS = 240


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def messengers(shop, monkeypatch):
    with Telegram() as telegram, WeChat("safe", patience=RESTART_SECONDS / 3) as wechat:
        for key, value in (telegram.settings | wechat.settings).items():
            monkeypatch.setitem(shop.environment, f"XIAODA_{key.upper()}", value)
        yield telegram, wechat


def once_and_in_order(texts, expected):
    return re.findall("|".join(expected), "\n".join(texts)) == expected


def test_no_message_is_lost_or_doubled_on_any_channel(shop, browser, messengers):
    telegram, wechat = messengers
    added = shop.command("xiaoda", "accounts", "add", "wang", "--name", "小王").stdout
    with shop.serve() as running, ThreadPoolExecutor() as phones:
        wechat.connect(running.address.url)
        desk = DeskPage(browser.new_page(), running.address.console.url)
        desk.log_in("wang", added.split()[-1])
        widget = Widget.at_chat_page(browser.new_page(), running.address.url)
        customers = {"网页": widget, "Telegram": telegram.customer(), "微信": wechat.customer()}

        for name, customer in customers.items():
            customer.say("转人工")
            customer.wait_for("关于什么问题")
            customer.say(f"{name}上买的杯子少了个盖")
            customer.wait_for("已经记下")
            customer.say("绿茶要如何存放")
            customer.wait_for("冰箱冷藏")
        for name, customer in customers.items():
            desk.claim(name)
            desk.reply(f"请{name}顾客拍张照")
            customer.wait_for("拍张照")
        widget.attach(png())
        widget.wait_until_sent()

        servers = list(running.servers().values())
        running.process.kill()
        psutil.wait_procs(servers, timeout=30)
        desk.reply("断线时的回复")
        sent = [
            phones.submit(customers[name].say, "断线时的消息：定个闹钟")
            for name in ("Telegram", "微信")
        ]
        widget.say("断线时的消息：定个闹钟")

        with shop.serve(running.address):
            desk.wait_until_connected(timeout=1000 * RESTART_SECONDS)
            desk.wait_until_sent()
            assert all(each.result() for each in sent)
            for name, customer in customers.items():
                desk.show("我的")
                desk.card(name).click()
                desk.sees(f"{name}上买的")
                desk.sees("断线时的消息")
                desk.reply(f"给{name}顾客补发")
                customer.wait_for("补发")
                customer.say("收到了")
                desk.sees("收到了")
                heard = ["转人工", "少了个盖", "如何存放", "断线时的消息", "收到了"]
                assert once_and_in_order(desk.said("customer"), heard)
                desk.close()
                customer.wait_for("满意吗")
                customer.press("非常满意")
                customer.wait_for("感谢您的评价")
                customer.say("门店能停车吗")

            for name, customer in customers.items():
                customer.wait_for("地下二层")
                texts = widget.texts() if customer is widget else customer.texts
                late = ["断线时的回复"] * (name == "微信")
                told = [
                    "冰箱冷藏",
                    "小王为您服务",
                    "拍张照",
                    *late,
                    "补发",
                    "满意吗",
                    "感谢您的评价",
                ]
                assert once_and_in_order(texts, told)
                assert "几点" not in "".join(texts)
