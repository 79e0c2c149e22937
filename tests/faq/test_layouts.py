import json
import random
from contextlib import suppress
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from xiaoda.errors import XiaodaError
from xiaoda.faq.sheet import read_sheet
from xiaoda.faq.templates import expanded

POSTAGE = (("包邮吗", "要运费吗", "免邮吗"), "满59元包邮。\n新疆除外。")
CHATOPERA = {
    "post": "包邮吗",
    "categories": ["配送"],
    "enabled": True,
    "similarQuestions": ["要运费吗", {"post": "免邮吗"}],
    "replies": [{"rtype": "plain", "content": "满59元包邮。"}, {"content": "新疆除外。"}],
}
ANSWER = f'"{POSTAGE[1]}"'
LAYOUTS = {
    "MaxKB": "分段标题（选填）,分段内容（必填，问题答案）,问题（选填，单元格内一行一个）\n"
    f'免邮吗,{ANSWER},"包邮吗\n要运费吗"\n',
    "FastGPT": f'q,a,indexes\n包邮吗,{ANSWER},要运费吗,免邮吗,"包邮吗\n{POSTAGE[1]}"\n',
    "cskefu": f"主题,知识库内容,类似问题,类似问题\n包邮吗,{ANSWER},要运费吗,免邮吗\n",
    "Chatopera": json.dumps(
        [CHATOPERA, CHATOPERA | {"post": "停用的", "enabled": False}], indent=1
    ),
    "wrapped JSON": json.dumps({"code": 0, "data": {"list": [CHATOPERA]}}),
    "prefixes": "说明\n\n1. 问：包邮吗\n问：要运费吗\nQ2: 免邮吗\n答：满59元包邮。\n新疆除外。\n\n",
    "ChatterBot": 'categories: [配送]\nconversations:\n- - "{包邮|要运费|免邮}吗"\n'
    '  - "满59元包邮。\\n新疆除外。"\n',
    "rows below": f"问题,相似问,答案\n包邮吗,,{ANSWER}\n,要运费吗,\n\n包邮吗,免邮吗,\n",
    "columns with no heading": f"答案,问题,相似问,\n{ANSWER},包邮吗,要运费吗,免邮吗\n",
    "one cell": f'问题,答案\n"1、包邮吗\n2、要运费吗\n3、免邮吗",{ANSWER}\n',
    "templates in a list": f"问题,相似问,答案\n包邮吗,{{要运费|免邮}}吗|包邮吗,{ANSWER}\n",
    "no header": f"{ANSWER}\t包邮吗|要运费吗|免邮吗\n",
}


def found_in(path, answers=None):
    return [(entry.questions, entry.answer) for entry in read_sheet(path, answers).entries]


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_entry(tmp_path, layout, encoding):
    (tmp_path / "faq.txt").write_bytes(LAYOUTS[layout].replace("\n", "\r\n").encode(encoding))
    assert found_in(tmp_path / "faq.txt") == [POSTAGE]


def test_a_passage_with_no_question_is_found_by_its_first_sentence(tmp_path):
    (tmp_path / "faq.csv").write_text("分段标题,分段内容,问题\n,满59元包邮。新疆除外。,\n")
    assert found_in(tmp_path / "faq.csv") == [(("满59元包邮",), "满59元包邮。新疆除外。")]


def test_prefixed_text_keeps_entries_apart(tmp_path):
    (tmp_path / "faq.md").write_text(
        "Q: 能退吗\n\nQ: 包邮吗？ A: 包邮\nQ：几点开门\nA：九点\nA: 十点\n"
    )
    assert found_in(tmp_path / "faq.md") == [
        (("包邮吗？",), "包邮"),
        (("几点开门",), "九点\nA: 十点"),
    ]
    assert read_sheet(tmp_path / "faq.md").notes == ["line 1: skipped, as it has no answer"]


def test_a_stray_quote_in_a_tsv_file_is_text(tmp_path):
    (tmp_path / "faq.tsv").write_text('问题\t答案\n"包邮"是什么\t"不收运费\n能退吗\t"能"\n')
    assert found_in(tmp_path / "faq.tsv") == [(('"包邮"是什么',), '"不收运费'), (("能退吗",), "能")]


def test_two_aligned_files(tmp_path):
    questions, answers = tmp_path / "q.txt", tmp_path / "a.txt"
    questions.write_text("包邮吗\n\n能退吗\n\n")
    answers.write_text("包邮\n\n能", encoding="gbk")
    assert found_in(questions, answers) == [(("包邮吗",), "包邮"), (("能退吗",), "能")]
    answers.write_text("包邮\n能")
    with pytest.raises(XiaodaError, match=r"has 3 lines, and .*a\.txt has 2"):
        read_sheet(questions, answers)


def test_a_damaged_workbook_gives_an_error_and_no_crash(tmp_path):
    workbook, path, chance = Workbook(), tmp_path / "faq.xlsx", random.Random(0)
    for row in [["问题", "答案"], ["包邮吗", "包邮"]]:
        workbook.active.append(row)
    workbook.save(path)
    whole, read = path.read_bytes(), []
    for _ in range(200):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(whole))] = chance.randrange(256)
        path.write_bytes(damaged)
        with suppress(XiaodaError):
            read.append(found_in(path))
    assert 0 < len(read) < 200
    assert all(each == [(("包邮吗",), "包邮")] for each in read)


@given(st.lists(st.lists(st.sampled_from("甲乙丙丁"), min_size=2, unique=True), max_size=4))
def test_a_template_stands_for_every_combination(choices):
    questions = expanded("".join(f"{{{'|'.join(words)}}}" for words in choices) + "{x}")
    assert len(questions) == prod(map(len, choices))
    assert questions[0] == "".join(words[0] for words in choices) + "{x}"


@given(
    st.lists(st.sampled_from(["问：", "答：", "Q:", "问题", "答案", "包邮吗", *'\n\t,"{}[]|:-']))
)
def test_any_text_gives_entries_or_an_error(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_text("".join(pieces))
    with suppress(XiaodaError):
        assert all(entry.question and entry.answer for entry in read_sheet(path).entries)
