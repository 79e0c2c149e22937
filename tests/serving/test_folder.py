import shutil
import socket

import pytest

from xiaoda.assistant import Assistant
from xiaoda.encoders.prepare import Pretrained
from xiaoda.errors import XiaodaError
from xiaoda.serving import template
from xiaoda.serving.servers import Address
from xiaoda.serving.training import bring_up_to_date


def test_init_overwrites_nothing(home):
    home.settings_file.write_text("shop_name: 我的店")
    with pytest.raises(XiaodaError, match="already holds"):
        template.create_assistant(home.root)
    assert home.settings_file.read_text() == "shop_name: 我的店"


def test_an_upgrade_renews_only_the_files_that_the_operator_left_alone(home, tmp_path, monkeypatch):
    release = shutil.copytree(home.root, tmp_path / "release")
    for name in ("config.yml", "domain.yml", "data/rules.yml", "data/new.yml"):
        (release / name).write_text("new")
    monkeypatch.setattr(template, "TEMPLATE", release)
    (home.root / "domain.yml").write_text("mine")
    (home.data / "rules.yml").unlink()

    notices = list(template.refresh_assistant(home.root))
    texts = [
        (home.root / name).read_text() for name in ("config.yml", "domain.yml", "data/new.yml")
    ]
    assert texts == ["new", "mine", "new"]
    assert not (home.data / "rules.yml").exists()
    assert any("domain.yml has your edits" in notice for notice in notices)
    assert list(template.refresh_assistant(home.root)) == []


def test_files_seed_the_database_once_and_later_changes_are_pointed_out(home):
    Assistant(home).end_demo()
    [notice] = Assistant(home).notices()
    assert "phone number 400-000-0000" in notice
    home.settings_file.write_text("shop_phone: 0571-88886666")
    (home.data / "faq/mine.csv").write_text("问题,答案\n包邮吗,包邮\n")
    home.rules_file.write_text("pinned: [{phrases: 停电, answer: 顺延}]")

    assistant = Assistant(home)
    assert assistant.faq.entries() == []
    assert [notice.rpartition(": ")[2] for notice in assistant.notices()] == [
        "xiaoda kb import data/faq/mine.csv",
        "xiaoda rules import data/business_rules.yml",
    ]


def test_a_rule_for_an_unknown_intent_stops_training(home):
    home.rules_file.write_text("intents: [{intent: ask_humen, phrases: 真人}]")
    with pytest.raises(XiaodaError, match="item 1: 'ask_humen' is not an intent"):
        bring_up_to_date(Assistant(home))


@pytest.mark.parametrize("offset", [0, 50])
def test_a_taken_port_is_named_with_the_remedy(offset):
    address = Address.unused()
    with (
        socket.create_server((address.host, address.port + offset)),
        pytest.raises(XiaodaError, match=f"Port {address.port + offset} is taken.*--port"),
    ):
        address.require_free()


def test_a_failed_download_gives_the_remedy_and_leaves_no_half_encoder(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(XiaodaError, match=r"Could not download .*HF_ENDPOINT"):
        Pretrained("nobody/no-such-encoder", tmp_path).prepared()
    assert not [path for path in (tmp_path / "encoders").iterdir() if path.is_dir()]
