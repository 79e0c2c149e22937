import struct
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xiaoda.dictionaries.merging import merge_into
from xiaoda.dictionaries.word_file import read_word_file
from xiaoda.errors import XiaodaError
from xiaoda.text.lexicon import Lexicon
from xiaoda.text.segment import Segmenter

WORDS = ["云顶小青柑", "碧潭飘雪", "雀舌"]


def counted(content):
    return struct.pack("<H", len(content)) + content


def scel(words):
    header = bytearray(b"\x40\x15\x00\x00DCS\x01".ljust(0x1540, b"\0"))
    header[0x120:0x128] = struct.pack("<II", len(words), len(words))
    syllables = struct.pack("<IH", 1, 0) + counted("a".encode("utf-16-le"))
    entries = (
        b"\1\0"
        + counted(bytes(2 * len(word)))
        + counted(word.encode("utf-16-le"))
        + counted(bytes(10))
        for word in words
    )
    return bytes(header) + syllables + b"".join(entries)


def bdict(words):
    header = bytearray(b"biptbdsw".ljust(0x350, b"\0"))
    header[0x70:0x74] = struct.pack("<I", len(words))
    entries = (
        struct.pack("<I", len(word))
        + (word.encode() if word.isascii() else b"\3\5" * len(word) + word.encode("utf-16-le"))
        for word in words
    )
    return bytes(header) + b"".join(entries)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def read(content, name="teas"):
        path = tmp_path_factory.getbasetemp() / name
        path.write_bytes(content.encode("gbk") if isinstance(content, str) else content)
        return read_word_file(path)

    return read


@pytest.fixture
def add(read, tmp_path):
    def add(content, name="teas"):
        merge = merge_into(tmp_path, read(content, name), name)
        merge.save()
        return merge

    return add


@pytest.mark.parametrize("write", [scel, bdict])
@given(words=st.lists(st.text("茶叶龙井", min_size=1) | st.just("iPhone"), min_size=1))
def test_a_binary_dictionary_gives_its_words(read, write, words):
    assert read(write(words)).lines == [[word] for word in words]


@pytest.mark.parametrize(("write", "name"), [(scel, "a.scel"), (bdict, "a.bdict")])
def test_a_file_cut_anywhere_is_refused(read, write, name):
    whole = write(WORDS)
    for length in [*range(0, len(whole), 97), *range(len(whole) - 120, len(whole))]:
        with pytest.raises(XiaodaError, match=f"{name}: is (damaged|not a)"):
            read(whole[:length], name)


@pytest.mark.parametrize("write", [scel, bdict])
@given(
    st.dictionaries(
        st.integers(-140, -1) | st.sampled_from([0x70, 0x73, 0x120, 0x123]), st.integers(0, 255)
    )
)
def test_a_damaged_file_gives_words_or_an_error(read, write, damage):
    content = bytearray(write(WORDS))
    for place, value in damage.items():
        content[place] = value
    with suppress(XiaodaError):
        assert all(word.encode() for (word,) in read(bytes(content)).lines)


@pytest.mark.parametrize(
    "content",
    [
        b"PK\3\4\0\0",
        "<!DOCTYPE html>\n下载失败",
        "问题,答案\n怎么退货,在订单页申请\n",
        "绿茶要避光存放。\n红茶常温即可。\n",
    ],
)
def test_a_foreign_file_is_refused(read, content):
    with pytest.raises(XiaodaError, match="teas: is no"):
        read(content)


def test_dictionaries_merge_without_duplicates_and_reach_jieba(add, tmp_path):
    add(scel(WORDS))
    merge = add("# 茶\n雀舌 3 n\n'da'hong'pao 大红袍\n\n大红袍,da hong pao,1\n", "more")
    assert (merge.added, merge.known) == (["大红袍"], 2)
    assert (tmp_path / "dictionary/teas.txt").read_text().split() == WORDS
    assert add(bdict(WORDS)).added == []
    assert Segmenter(Lexicon.read(tmp_path)).cut("云顶小青柑") == ["云顶小青柑"]


def test_question_words_and_negations_are_never_stopped(add, tmp_path):
    merge = add("的\n了\n吧\n于是\n为什么\n哪里\n多少\n不\n没有\n取消\n——\n")
    assert (merge.target.name, merge.added) == ("stopwords.txt", ["于是"])
    (tmp_path / "stopwords.txt").write_text("于是\n怎么\n别\n")
    assert {"于是", "怎么", "别"} & {*Lexicon.read(tmp_path).stop_words} == {"于是"}


def test_cilin_gives_only_synonyms_of_one_sense(add):
    merge = add(
        "Ba01A01= 茶壶 茶铫 壶 家伙\nBa01A02# 红茶 绿茶\nBa01A03= 家伙 兵器\nBa01A04@ 茶宠\n"
    )
    assert merge.added == ["茶壶 茶铫"]


def test_synonyms_that_join_opposites_are_left_out(add):
    merge = add("茶具,茶器\n盖碗, 三才杯 => 茶碗\n开通 取消\n")
    assert (merge.added, merge.refused) == (["茶具 茶器", "茶碗 盖碗 三才杯"], ["开通 取消"])
    assert add("茶器 茶具\n").known == 1
