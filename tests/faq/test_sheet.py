import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from xiaoda.errors import XiaodaError
from xiaoda.faq.entry import Entry
from xiaoda.faq.export import export_entries
from xiaoda.faq.sheet import read_sheet

POSTAGE = Entry("7", "包邮吗", "满59元包邮。", ("要运费吗", "免邮吗"), "配送")


@pytest.fixture
def read(tmp_path):
    def read(text, name="faq.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_sheet(tmp_path / name)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        'id,question,similar,answer,category\n7,包邮吗,"要运费吗\n免邮吗",满59元包邮。,配送\n',
        "常见问题表\r\n\r\n编号;分类;问题（必填）;相似问1;相似问2;答案\r\n;;;;;\r\n"
        "7;配送;包邮吗;要运费吗;免邮吗;满59元包邮。\r\n",
        " ID \tQuestion\tSimilar Questions\tANSWER\tCategory\r7\t 包邮吗\t要运费吗|免邮吗\t"
        "满59元包邮。\t配送",
        "编号,问题,答案,分类\n7,包邮吗,满59元包邮。,配送\n7,要运费吗,满59元包邮。,\n7,免邮吗,满59元包邮。,\n",
        '\n{"id": 7, "question": "包邮吗", "similar": ["要运费吗", "免邮吗"], '
        '"answer": "满59元包邮。", "category": "配送", "views": 3}\n\n',
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, text, encoding):
    assert read(text, encoding=encoding).entries == [POSTAGE]


def test_a_workbook_is_read_whole_whatever_its_name(tmp_path):
    workbook = Workbook()
    workbook.active.append(["填表说明"])
    sheet = workbook.create_sheet("售后")
    for row in [
        ["售后问答"],
        ["编号", "问题", "答案"],
        [7, "几天能退", 7],
        [8.0, "退货期限", None],
    ]:
        sheet.append(row)
    sheet.merge_cells("C3:C4")
    workbook.save(tmp_path / "faq.csv")
    found = read_sheet(tmp_path / "faq.csv")
    assert found.entries == [Entry("7", "几天能退", "7"), Entry("8", "退货期限", "7")]
    assert found.notes == ["sheet Sheet: skipped, as it lacks the columns"]


def test_an_entry_without_an_id_gets_the_same_one_every_time(read):
    first = read("序号,问题,答案\n1,包邮吗,包邮\n2,能退吗,能\n").entries
    again = read("序号,问题,答案\n1,能退吗？,七天内能\n").entries
    assert first[0].id != first[1].id == again[0].id


def test_doubtful_rows_are_reported(read):
    sheet = read("问题,答案\n包邮吗,包邮\n能退吗,\n包邮吗？,不包邮\n,孤立的答案\n")
    assert [entry.answer for entry in sheet.entries] == ["包邮", "不包邮"]
    assert [note.split(",")[0].split(";")[0] for note in sheet.notes] == [
        "row 3: skipped",
        "row 4: repeats the question of row 2 with another answer",
        "row 5: skipped",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("苹果,五元\n香蕉,三元\n", "no header row"),
        ("问题,答案\n", "no row with both"),
        ("问题,答案\n包邮吗,包邮,新疆除外\n", "row 2 has more cells"),
        ('问题,答案\n包邮吗,"包邮\n能退吗,能\n', "row 2 is not valid CSV"),
        ("id,问题,答案\n1,包邮吗,包邮\n1,能退吗,能\n", "row 3: has the id 1, as row 2 has"),
        ('{"question": "包邮吗", "answer": "包邮"}\n{"question": ', "not valid JSON .line 2"),
        ('{"question": {"a": 1}, "answer": "包邮"}', "item 1: a list or an object"),
        ('[{"question": "包邮吗",\n "answer": "包邮",]', "not valid JSON .*line 2"),
        ("<html><table><tr><td>问题", "is a web page"),
        (f"问题,答案\n{'{甲|乙}' * 9},答\n", "row 2: a template stands for over 500"),
        (f"问题,答案\n{'长' * 1001},答\n", "row 2: a question is over 1000"),
        ("PK\x03\x04 not a workbook", "not a readable workbook"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(read, text, cause):
    with pytest.raises(XiaodaError, match=f"faq.csv.*{cause}"):
        read(text)


CELL = st.text("问答a1 ,;|\"'=+@\t，；\u2028", max_size=8).map(lambda text: f"{text}字".strip())


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx", ".json", ".jsonl"])
@given(texts=st.lists(CELL, min_size=4, max_size=6, unique=True))
def test_an_export_imports_unchanged(tmp_path_factory, suffix, texts):
    entry_id, category, question, answer, *similar = texts
    entries = [Entry(entry_id, question, f"{answer}\n\n第二段", tuple(similar), category)]
    path = tmp_path_factory.getbasetemp() / f"round-trip{suffix}"
    export_entries(entries, path)
    assert read_sheet(path).entries == entries


def test_an_exported_cell_is_never_a_formula(tmp_path):
    entries = [Entry("1", "=1+1等于几", "=SUM(A1:A9)")]
    export_entries(entries, tmp_path / "faq.csv")
    export_entries(entries, tmp_path / "faq.xlsx")
    assert ",'=SUM" in (tmp_path / "faq.csv").read_text()
    assert load_workbook(tmp_path / "faq.xlsx").active["E2"].data_type == "s"
