from dataclasses import replace

import pytest

from xiaoda.errors import XiaodaError
from xiaoda.faq.entry import Entry
from xiaoda.faq.shelf import Changes, FaqShelf

POSTAGE, RETURNS = Entry("1", "包邮吗", "包邮"), Entry("2", "能退吗", "能", ("可以退吗",), "售后")
DEMO = Entry("demo-1", "有会员吗", "有", is_demo=True)


@pytest.fixture
def shelf(database):
    shelf = FaqShelf(database)
    shelf.put([POSTAGE, RETURNS, DEMO])
    return shelf


def test_entries_are_updated_by_id_and_keep_their_order(shelf):
    edited, new = replace(POSTAGE, answer="满59元包邮"), Entry("3", "有发票吗", "有")
    assert shelf.put([new, edited, RETURNS]) == Changes(added=1, changed=1, unchanged=1, removed=0)
    assert shelf.entries() == [edited, RETURNS, DEMO, new]


def test_a_repeated_import_changes_nothing(shelf):
    revision = shelf.revision()
    assert shelf.put([POSTAGE, replace(DEMO, is_demo=False)]).unchanged == 2
    assert shelf.revision() == revision
    assert shelf.has_demo()


def test_replacing_removes_all_else(shelf):
    assert shelf.put([RETURNS], alone=True).removed == 2
    assert shelf.entries() == [RETURNS]


def test_an_unrelated_sheet_with_the_same_ids_overwrites_nothing_unless_told_to(shelf):
    other = [
        Entry("1", "几点开门", "九点"),
        Entry("2", "在哪停车", "地下"),
        Entry("9", "电话", "无"),
    ]
    with pytest.raises(XiaodaError, match="2 of its ids belong to other entries"):
        shelf.put(other)
    assert shelf.entries() == [POSTAGE, RETURNS, DEMO]
    assert shelf.put(other, force=True).changed == 2


def test_ending_the_demo_keeps_own_entries(shelf):
    assert shelf.remove_demo() == 1
    assert shelf.entries() == [POSTAGE, RETURNS]
