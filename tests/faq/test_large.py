"""The disk index, made to take over from a few entries on."""

from dataclasses import replace
from pathlib import Path

import pytest

from xiaoda.assistant import Assistant
from xiaoda.encoders.encoder import Encoder
from xiaoda.faq import builds
from xiaoda.faq.entry import Entry
from xiaoda.faq.sheet import read_sheet

BOXES = Entry("boxes", "云顶小青柑一盒有几颗", "十二颗")


def best(assistant, question):
    assistant.search.update()
    finding = assistant.search.find(question)
    return finding.candidates[0].entry if finding.decision == "answer" else None


def folders(home):
    return list(home.state("index").glob("large-*"))


@pytest.fixture
def shop(home, load, monkeypatch):
    monkeypatch.setattr(builds, "MAX_ENTRIES_IN_MEMORY", 20)
    (home.data / "faq/demo.csv").unlink()
    shop = Assistant(home)
    files = map(Path, ["tests/data/small_faq.csv", "data/faq/demo.csv"])
    entries = [entry for path in files for entry in read_sheet(path).entries]
    load(shop, [replace(entry, similar=()) for entry in entries])
    assert len(folders(home)) == 1
    return shop


def test_it_answers_rewordings_and_tells_models_apart(shop):
    assert best(shop, "绿茶要如何存放").id == "tea"
    assert best(shop, "如何注销账号").question == "如何注销账号？"
    assert best(shop, "K300 水壶保修多久") is None
    assert shop.search.find("给我唱首歌").decision == "none"


def test_an_edit_and_its_undoing_are_increments_that_another_process_sees(shop, home, load):
    server, before = Assistant(home), folders(home)
    tea = best(server, "绿茶要如何存放")
    load(shop, [BOXES, replace(tea, question="普洱怎么保存")])
    assert best(server, "一盒云顶小青柑有几颗") == BOXES
    assert best(server, "普洱要如何存放").id == "tea"
    shop.faq.history.undo()
    assert best(server, "一盒云顶小青柑有几颗") is None
    assert best(server, "绿茶要如何存放") == tea
    assert folders(home) == before


def test_a_half_written_index_is_built_anew_without_encoding(shop, home, load, monkeypatch):
    [folder] = folders(home)
    (folder / "unfinished").touch()
    monkeypatch.setattr(Encoder, "many", lambda *_: pytest.fail("Encoded again."))
    load(shop, [replace(shop.faq.entry("tea"), answer="冷藏")])
    assert best(shop, "绿茶要如何存放").answer == "冷藏"
    assert len(folders(home)) == 1
    assert not folder.exists()


def test_a_faq_that_shrinks_goes_back_to_memory(shop, home, load):
    load(shop, [BOXES], alone=True)
    assert best(shop, "一盒云顶小青柑有几颗") == BOXES
    assert folders(home) == []
