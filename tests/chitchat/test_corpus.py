import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xiaoda.chitchat.cleaning import clean, tidy
from xiaoda.chitchat.corpus import read_corpus
from xiaoda.chitchat.pair import Pair
from xiaoda.chitchat.safety import Safety
from xiaoda.errors import XiaodaError

PAIRS = [("今天好热", "是啊，多喝水"), ("你困吗", "不困呀")]
FORMATS = {
    "plain.conv": "E\nM 今天好热\nM 是啊，多喝水\nE\nM 你困吗\nM 不困呀\n",
    "cut.conv": "E\nM 今/天/好/热/\nM 是啊/，/多/喝水\nE\nM 你/困/吗\nM 不/困/呀\nE\n",
    "pairs.tsv": "今天好热\t是啊,多喝水\n\n你困吗\t不困呀\n",
    "numbered.tsv": "1\t<b>今天好热</b>&nbsp;\t是啊,多喝水\n2\t你困吗\t不困呀\n",
    "spaced.tsv": "今 天 好 热\t是 啊 ， 多 喝 水\n你 困 吗\t不 困 呀\n",
    "qingyun.csv": "今天好热 | 是啊,多喝水{face:3}\n你困吗 | {r+}不困呀\n",
    "excel.csv": '闲聊语料\n序号,问题,回答\n1,今天好热,"是啊,多喝水"\n,,\n2,你困吗,不困呀\n',
    "semicolons.csv": "Q;A\n今天好热;是啊，多喝水\n你困吗;不困呀\n",
    "lccc.json": json.dumps({"train": [["今 天 好 热", "是 啊 ， 多 喝 水"]], "test": [PAIRS[1]]}),
    "lccc.jsonl": "\n".join(map(json.dumps, PAIRS)),
    "blocks.txt": "# 天气\n问：今天好热\n答：是啊，多喝水\n\nQ: 你困吗\nA: 不困呀\n",
}


def cleaned(*pairs):
    return clean([Pair(*pair) for pair in pairs], Safety())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_pairs(tmp_path, name, encoding):
    (tmp_path / name).write_text(FORMATS[name], encoding, newline="\r\n")
    assert clean(read_corpus(tmp_path / name), Safety()).pairs == [Pair(*pair) for pair in PAIRS]


def test_aligned_files(tmp_path):
    for name, lines in zip("qa", zip(*PAIRS, strict=True), strict=True):
        (tmp_path / name).write_text("\n".join(lines))
    assert list(read_corpus(tmp_path / "q", tmp_path / "a")) == [Pair(*pair) for pair in PAIRS]


def test_a_dialogue_gives_each_reply_its_earlier_turns(tmp_path):
    (tmp_path / "a.conv").write_text("E\nM 甲\nM 乙\nM 丙\nE\nM 丁\n")
    assert list(read_corpus(tmp_path / "a.conv")) == [Pair("甲", "乙"), Pair("乙", "丙", ("甲",))]


def test_a_block_pairs_each_prompt_with_each_reply(tmp_path):
    (tmp_path / "a.txt").write_text("问：甲|乙\n问：丙\n答：一\n答：二\n")
    assert {p.prompt + p.reply for p in read_corpus(tmp_path / "a.txt")} == {
        prompt + reply for prompt in "甲乙丙" for reply in "一二"
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("只有一列\n没有回答\n", "--answers"),
        ("E\nM 没人理\n", "no message with a reply"),
        ('[["好", "嗯"], {"a": 1}]', "item 2 is not a list of turns"),
        ("问：甲\n答：乙\n丙\n", "line 3"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, text, cause):
    (tmp_path / "bad.txt").write_text(text)
    with pytest.raises(XiaodaError, match=rf"bad\.txt: .*{cause}"):
        list(read_corpus(tmp_path / "bad.txt"))


@given(st.text('EM 问答：|\t,"[]{}/好\n#', max_size=60))
def test_any_text_is_read_or_refused(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "fuzzed.txt"
    path.write_text(text)
    try:
        pairs = clean(read_corpus(path), Safety()).pairs
    except XiaodaError as error:
        assert str(path) in str(error)
    else:
        assert all(pair.prompt and pair.reply and "\n" not in pair.reply for pair in pairs)


@pytest.mark.parametrize(
    ("raw", "tidied"),
    [
        ("打13812345678找我", "打〈数字〉找我"),
        ("看 http://t.example/a1 这个", "看〈链接〉这个"),
        ("好開心[哈哈]/::)(^_^)!!!", "好开心！"),
        ("我们快走吧 天要黑了", "我们快走吧，天要黑了"),
        ("666", "666"),
    ],
)
def test_tidying(raw, tidied):
    assert tidy(raw) == tidied


def test_cleaning_counts_what_it_drops():
    frequent = [(f"第{number}句", "哈哈") for number in range(23)]
    faulty = [("你好", "=。="), ("长" * 60, "短"), ("你好", "加我微信吧"), ("你个傻逼", "别这样")]
    result = cleaned(*PAIRS, PAIRS[0], *frequent, *faulty, ("电话是13812345678", "记住啦"))
    assert str(result) == (
        "31 pairs read, 1 masked, 23 kept; "
        "dropped: 1 empty, 1 too long, 2 unsafe, 1 duplicate, 3 over-frequent"
    )
