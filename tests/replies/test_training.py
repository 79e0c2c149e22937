import pickletools
import re

import pytest
from filelock import FileLock

from xiaoda.errors import XiaodaError
from xiaoda.replies import archive, training
from xiaoda.replies.archive import archive_file, distinct, model_file, read_archive
from xiaoda.replies.dialogue import Turn
from xiaoda.replies.suggester import Suggester
from xiaoda.settings import Settings
from xiaoda.store.database import Database
from xiaoda.store.schema import messages

WRAPPING = ["可以包装成礼物吗", "可以的，礼盒不另收费"]
INVOICE = "可以开电子发票，请告诉我抬头"


def test_training_reports_what_it_read_masked_and_learned(first_training):
    _, printed = first_training
    assert "past.jsonl: 41 dialogues, 59 replies" in printed
    assert "10 【电话】" in printed
    assert "Learned 55 replies (8 different). 37 dialogues are kept, 37 of them new." in printed


def test_nothing_that_is_stored_holds_a_customers_details(taught):
    with model_file(taught).open("rb") as file:
        pickled = [value for _ in ("format", "model") for _, value, _ in pickletools.genops(file)]
    # The first text is the encoder's fingerprint, whose digits are anybody's.
    in_model = "|".join([value for value in pickled if isinstance(value, str)][1:])
    for stored in (in_model, archive_file(taught).read_text()):
        assert "已改到" in stored
        assert not re.search("139|9 ?9|王|明|文|8 ?8", stored)
    assert {path(taught).stat().st_mode & 0o777 for path in (model_file, archive_file)} == {0o600}


def test_a_second_training_adds_and_a_running_suggester_takes_it_up(taught, run):
    suggester = Suggester(taught, Settings())
    assert WRAPPING[1] not in suggester.suggest(WRAPPING[:1])
    with Database(taught.state("xiaoda.db")).writing() as connection:
        for author, text in zip(["customer", "agent"], WRAPPING, strict=True):
            row = {"conversation": "rest:a", "author": author, "text": text}
            connection.execute(messages.insert(), row | {"extras": {}, "sent_at": 0})

    assert "38 dialogues are kept, 1 of them new" in run("train", "--transcripts").stdout
    assert suggester.suggest(WRAPPING[:1])[0] == WRAPPING[1]
    assert suggester.suggest(["发票怎么开"])[0] == INVOICE


def test_replace_forgets_and_one_dialogue_is_enough(taught, run, file_of):
    run("train", "--replace", file_of(WRAPPING))
    assert Suggester(taught, Settings()).suggest(["发票怎么开"]) == WRAPPING[1:]
    assert len(read_archive(taught)) == 1


def test_over_the_limit_the_newest_are_learned_and_the_rest_kept(taught, run, file_of, monkeypatch):
    monkeypatch.setattr(training, "MAX_REPLIES", 3)
    result = run("train", file_of(WRAPPING))
    assert "The oldest 53 replies are over the limit" in result.stderr
    assert WRAPPING[1] in Suggester(taught, Settings()).suggest(WRAPPING[:1])
    assert len(read_archive(taught)) == 38


def test_a_spent_budget_gives_a_model_that_loses_nothing_learned_before(taught, run, file_of):
    numbered = [[f"第{n}款有货吗", f"第{n}款有货"] for n in range(310)]
    result = run("train", "--minutes", 0, file_of(*numbered))
    assert "Learned 355 replies" in result.stdout
    assert "Time ran out before the older replies" in result.stderr
    assert INVOICE in Suggester(taught, Settings()).suggest(["发票怎么开"])


@pytest.mark.parametrize(("module", "step"), [(training, "train_matcher"), (archive.os, "fsync")])
def test_an_interrupted_training_changes_nothing(taught, run, file_of, monkeypatch, module, step):
    def interrupt(*_):
        raise KeyboardInterrupt

    before = model_file(taught).read_bytes(), read_archive(taught)
    monkeypatch.setattr(module, step, interrupt)
    assert run("train", "--replace", file_of(WRAPPING)).exit_code != 0
    assert (model_file(taught).read_bytes(), read_archive(taught)) == before
    assert not list(taught.root.rglob("*.unfinished"))


def test_with_nothing_to_learn_from_nothing_is_forgotten(taught, run):
    with pytest.raises(XiaodaError, match="no reply of an agent to learn from"):
        run("train", "--replace", "--transcripts")
    assert len(read_archive(taught)) == 37


def test_two_trainings_do_not_run_at_once(taught, run):
    with FileLock(taught.state("replies.lock")), pytest.raises(XiaodaError, match="Another"):
        run("train")


def test_a_damaged_archive_is_not_silently_started_anew(taught, run, file_of):
    archive_file(taught).write_text("[[")
    with pytest.raises(XiaodaError, match=r"replies\.json: cannot be read.*backup"):
        run("train", file_of(WRAPPING))


def test_a_chat_that_went_on_takes_the_place_of_its_beginning():
    start = (Turn("customer", "在吗"), Turn("agent", "在的"))
    longer, other = (*start, Turn("customer", "好")), start[::-1]
    assert distinct([start, other, longer, other]) == [other, longer]
