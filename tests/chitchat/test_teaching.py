import json
import shutil

import pytest
import torch
from typer.testing import CliRunner

from xiaoda.assistant import Assistant, current_assistant
from xiaoda.chitchat import retrieval
from xiaoda.chitchat.pair import Pair
from xiaoda.chitchat.seq2seq import trainer
from xiaoda.chitchat.seq2seq.trainer import Budget, Trainer
from xiaoda.chitchat.small_talk import Chat
from xiaoda.chitchat.teaching import Lesson, teach
from xiaoda.chitchat.upkeep import train_if_out_of_date
from xiaoda.cli.app import app
from xiaoda.errors import XiaodaError

REPLIES = {"下雨": "记得带伞呀", "饿": "快去吃饭吧", "困": "早点睡觉吧", "开心": "真替您高兴"}
PAIRS = [
    Pair(f"{opening}{subject}{ending}", reply)
    for subject, reply in REPLIES.items()
    for opening in ("", "今天", "这会儿", "突然", "又")
    for ending in ("了", "啊", "了呢", "死了")
]


@pytest.fixture
def shop(home, monkeypatch):
    shutil.rmtree(home.chitchat)
    home.chitchat.mkdir()
    monkeypatch.setattr(retrieval, "business_examples", lambda: ["鞋子开胶了", "尺寸是多少"])
    monkeypatch.chdir(home.root)
    torch.set_num_threads(1)
    current_assistant.cache_clear()
    yield current_assistant()
    current_assistant.cache_clear()


def learn(shop, epochs=30, pairs=PAIRS, context=0, **options):
    lesson = Lesson([], pairs, Budget(epochs), context)
    return teach(shop.small_talk.shelf, shop.reader, lesson, **options)


def generated(shop, text, *earlier):
    shop.small_talk.update()
    return shop.small_talk.reply(text, Chat(earlier), "generated")[:2]


def write(path, pairs):
    path.write_text("".join(f"{pair.prompt}\t{pair.reply}\n" for pair in pairs))
    return str(path)


def test_it_learns_and_a_worse_or_broken_model_never_replaces_it(shop, monkeypatch):
    assert learn(shop).perplexity < 1.5
    assert generated(shop, "外面好像要下雨") == ("记得带伞呀", "generated")
    shelf = shop.small_talk.shelf
    model = shelf.model_file.read_bytes()

    assert not learn(shop, epochs=1, pairs=[*PAIRS, Pair("新的", "一句")]).is_in_service
    monkeypatch.setattr(trainer, "_LEARNING_RATE", float("nan"))
    assert not learn(shop, epochs=1, even_if_worse=True).is_in_service
    assert (shelf.model_file.read_bytes(), shelf.learned()) == (model, PAIRS)


def test_what_it_learned_is_not_said_if_it_is_unsafe(shop):
    learn(shop, pairs=[pair._replace(reply="加我微信吧") for pair in PAIRS])
    assert generated(shop, "今天下雨了")[0] != "加我微信吧"
    assert shop.small_talk.reply("今天下雨了", Chat(), "retrieved").method == "safe"


def test_it_can_read_the_turn_before(shop):
    learn(shop, pairs=[Pair("怎么办", p.reply, (p.prompt,)) for p in PAIRS], context=1)
    assert generated(shop, "怎么办", "好饿")[0] == "快去吃饭吧"
    assert generated(shop, "怎么办", "下雨啦")[0] == "记得带伞呀"


def test_an_interrupted_training_resumes(shop, monkeypatch):
    steps, step = [], Trainer._step

    def counted(*arguments):
        steps.append(step(*arguments))
        if len(steps) == 7:
            raise KeyboardInterrupt

    monkeypatch.setattr(Trainer, "_step", counted)
    monkeypatch.setattr(trainer, "_CHECKPOINT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        learn(shop, epochs=5)
    assert not shop.small_talk.shelf.model_file.exists()
    assert learn(shop, epochs=5).is_in_service
    assert len(steps) == 5 * 2 + 1
    assert not list(shop.small_talk.shelf.folder.glob("checkpoint*"))


def test_a_time_budget_ends_the_training(shop):
    lesson = Lesson([], PAIRS, Budget(epochs=10**9, seconds=0.3))
    assert teach(shop.small_talk.shelf, shop.reader, lesson).is_in_service


def test_a_damaged_or_stale_model_is_made_anew(shop):
    shelf = shop.small_talk.shelf
    write(shop.home.chitchat / "own.tsv", PAIRS)
    shelf.model_file.write_bytes(b"damaged")
    train_if_out_of_date(shelf, shop.reader)
    made = shelf.revision()
    train_if_out_of_date(shelf, shop.reader)
    assert shelf.generator(shop.reader.encoder_fingerprint) and shelf.revision() == made
    write(shop.home.chitchat / "own.tsv", PAIRS[1:])
    train_if_out_of_date(shelf, shop.reader)
    assert shelf.revision() != made


def test_the_commands_add_corpora_and_reply_from_them(shop, tmp_path):
    def run(*arguments, **options):
        return CliRunner().invoke(app, ["chitchat", *arguments], catch_exceptions=False, **options)

    with pytest.raises(XiaodaError, match="50 are needed"):
        run("train", write(tmp_path / "few.tsv", PAIRS[:5]))
    assert "80 pairs read" in run("train", write(tmp_path / "a.tsv", PAIRS)).stdout
    run("train", write(tmp_path / "b.tsv", [Pair("天王盖地虎", "宝塔镇河妖")]), "--force")
    assert len(Assistant(shop.home).small_talk.shelf.learned()) == 81

    lines = run("ask", "--json", input="天王盖地虎\n你是谁\n\n订单怎么退款\n").stdout.splitlines()
    replies = list(map(json.loads, lines))
    assert replies[0] == {"reply": "宝塔镇河妖", "method": "retrieved"}
    assert [each["method"] for each in replies[1:]] == ["template", "template", "safe"]
