import json

import pytest
import typer
from typer.testing import CliRunner

from xiaoda.cli.time import time
from xiaoda.errors import XiaodaError


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    app = typer.Typer()
    app.command()(time)
    return lambda typed, *options: (
        CliRunner().invoke(app, options, input=typed, catch_exceptions=False).stdout.splitlines()
    )


def test_each_line_gives_one_object_with_the_text_as_typed(run):
    lines = run("請在 後天 ８：１５ 叫我\n\n25点\n30秒后\n", "--now", "2027-03-10T14:20", "--json")
    once = {"end": None, "repeat": None}
    assert [json.loads(line)["found"] for line in lines] == [
        [{"text": "後天 ８：１５", "start": "2027-03-12T08:15", **once}],
        [],
        [],
        [{"text": "30秒后", "start": "2027-03-10T14:20:30", **once}],
    ]


def test_the_assistants_clock_is_the_default(run, monkeypatch):
    monkeypatch.setenv("XIAODA_NOW", "2027-03-10T14:20")
    assert run("周末\n你好\n") == ["周末: 2027-03-13 to 2027-03-14", "no time found"]


def test_a_now_with_an_offset_is_turned_into_local_time(run):
    assert run("今天\n", "--now", "2027-03-10T20:00+00:00") == ["今天: 2027-03-11"]


def test_a_bad_now_is_explained(run):
    with pytest.raises(XiaodaError, match="--now: 'soon' is not a time"):
        run("", "--now", "soon")
