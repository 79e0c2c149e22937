from dataclasses import replace

import pytest

from xiaoda.assistant import Assistant
from xiaoda.errors import XiaodaError
from xiaoda.faq.entry import Entry
from xiaoda.store import history

POSTAGE, RETURNS = Entry("1", "包邮吗", "包邮"), Entry("2", "能退吗", "能", ("可以退吗",), "售后")
DEMO = Entry("demo-1", "有会员吗", "有", is_demo=True)
INVOICE = Entry("3", "有发票吗", "有")


@pytest.fixture
def shop(home, load):
    (home.data / "faq/demo.csv").write_text("id,问题,答案\ndemo-1,有会员吗,有\n")
    shop = Assistant(home)
    load(shop, [POSTAGE, RETURNS])
    return shop


def test_entries_are_updated_by_id_and_keep_their_order(shop, load):
    edited = replace(POSTAGE, answer="满59元包邮")
    plan = load(shop, [INVOICE, edited, RETURNS])
    assert plan.counts == {"added": 1, "changed": 1, "unchanged": 1, "removed": 0, "skipped": 0}
    assert list(plan.accounts()) == [["line 1: added “有发票吗”"], ["line 2: changed “包邮吗”"], []]
    assert shop.faq.entries() == [DEMO, edited, RETURNS, INVOICE]


def test_a_row_with_no_id_updates_the_entry_with_its_question(shop, load):
    load(shop, [Entry("", "包邮吗？", "不包邮")])
    assert shop.faq.entries() == [DEMO, Entry("1", "包邮吗？", "不包邮"), RETURNS]


def test_another_id_for_a_stored_question_is_warned_of(shop, load):
    [note] = load(shop, [Entry("9", "包邮吗", "不包邮")]).sheet.notes
    assert note.startswith("item 1: repeats the question of the stored entry 1")


@pytest.mark.parametrize(
    ("entries", "options"),
    [([POSTAGE, DEMO], {}), ([INVOICE], {"dry_run": True, "alone": True})],
)
def test_a_repeated_import_or_a_dry_run_changes_nothing(shop, load, entries, options):
    revision = shop.faq.history.revision()
    load(shop, entries, **options)
    assert shop.faq.history.revision() == revision
    assert shop.faq.entries() == [DEMO, POSTAGE, RETURNS]


def test_imports_are_undone_one_by_one_back_to_the_seed(shop, load):
    edited = replace(RETURNS, answer="不能")
    assert load(shop, [edited, INVOICE], alone=True).counts["removed"] == 2
    assert shop.faq.entries() == [edited, INVOICE]
    for earlier in ([DEMO, POSTAGE, RETURNS], [DEMO]):
        shop.faq.history.undo()
        assert shop.faq.entries() == earlier
    with pytest.raises(XiaodaError, match="no import to undo"):
        shop.faq.history.undo()
    load(shop, [INVOICE])
    assert shop.faq.entries() == [DEMO, INVOICE]


def test_an_import_that_dies_halfway_leaves_the_old_knowledge(shop, load, monkeypatch):
    many = [Entry(f"n{number}", f"第{number}个问题", "答") for number in range(5)]
    with monkeypatch.context() as patched:
        patched.setattr(history, "_ROWS_AT_ONCE", 2)
        patched.setattr(history, "new_revision", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            load(shop, many, alone=True)
    assert shop.faq.entries() == [DEMO, POSTAGE, RETURNS]
    load(shop, [INVOICE])
    assert shop.faq.entries() == [DEMO, POSTAGE, RETURNS, INVOICE]


def test_an_unrelated_sheet_with_the_same_ids_overwrites_nothing_unless_told_to(shop, load):
    other = [Entry("1", "几点开门", "九点"), Entry("2", "在哪停车", "地下"), INVOICE]
    with pytest.raises(XiaodaError, match="2 of its ids belong to other entries"):
        load(shop, other)
    assert shop.faq.entries() == [DEMO, POSTAGE, RETURNS]
    assert load(shop, other, force=True).counts["changed"] == 2


def test_ending_the_demo_keeps_own_entries_and_no_undo_brings_it_back(shop, load):
    load(shop, [POSTAGE], alone=True)
    shop.end_demo()
    shop.faq.history.undo()
    assert shop.faq.entries() == [POSTAGE, RETURNS]
