import json
import shutil
from itertools import product

import pytest
from typer.testing import CliRunner

from xiaoda.cli.app import app
from xiaoda.home import Home

# Model-written: ways of asking, and the replies that agents gave.
TOPICS = [
    (["什么时候发货", "今天能发出吗", "几天可以寄出"], ["付款后两天内寄出", "付款后两天内寄出哦"]),
    (["能开发票吗", "发票怎么开", "我需要一张发票"], ["可以开电子发票，请告诉我抬头"]),
    (["我想退货", "不合适能退吗", "怎么申请退货"], ["七天内可以退，请在订单页申请"]),
    (["有优惠吗", "能便宜一点吗", "有没有折扣"], ["首页可以领满减券"]),
    (["杯子摔裂了", "收到就是坏的", "盒子压坏了"], ["非常抱歉，请拍张照片，我们给您补寄"]),
]
PRIVATE = [
    "订单202701019999改寄杭州市文三路88号，收件人王小明，电话13912345678",
    "王小明您好，202701019999已改到杭州市文三路88号，会打13912345678联系",
]
DIALOGUES = [PRIVATE] * 5 + [
    [*opening, question, reply]
    for questions, answers in TOPICS
    for opening, question, reply in product([[], ["有人吗", "在的，请讲"]], questions, answers)
]


def invoke(root, *arguments, lines=()):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        typed = "".join(f"{line}\n" for line in lines)
        command = ["replies", *map(str, arguments)]
        return CliRunner().invoke(app, command, input=typed, catch_exceptions=False)


def write_dialogues(path, dialogues):
    path.write_text("".join(json.dumps(turns, ensure_ascii=False) + "\n" for turns in dialogues))
    return path


@pytest.fixture
def untaught(tmp_path):
    (tmp_path / "settings.yml").write_text("shop_name: 小店\n")
    return Home(tmp_path)


@pytest.fixture(scope="session")
def first_training(tmp_path_factory):
    root = tmp_path_factory.mktemp("replies")
    (root / "settings.yml").write_text("shop_name: 小店\n")
    file = write_dialogues(tmp_path_factory.mktemp("given") / "past.jsonl", DIALOGUES)
    return root, invoke(root, "train", file).stdout


@pytest.fixture
def taught(first_training, tmp_path):
    shutil.copytree(first_training[0], tmp_path, dirs_exist_ok=True)
    return Home(tmp_path)


@pytest.fixture
def run(tmp_path):
    return lambda *arguments, lines=(): invoke(tmp_path, *arguments, lines=lines)


@pytest.fixture
def file_of(tmp_path):
    return lambda *dialogues: write_dialogues(tmp_path / "more.jsonl", dialogues)
