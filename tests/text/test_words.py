import pytest
from hypothesis import given
from hypothesis import strategies as st

from xiaoda.text.decode import read_text
from xiaoda.text.lexicon import Lexicon
from xiaoda.text.numerals import number_value
from xiaoda.text.segment import Segmenter


def test_words_have_offsets_tags_and_stop_marks(segmenter):
    words = segmenter.words("请问北京的k200 pro")
    assert [(w.text, w.start, w.part_of_speech, w.is_stop) for w in words[1:]] == [
        ("北京", 2, "ns", False),
        ("的", 4, "uj", True),
        ("k200", 5, "eng", False),
        ("pro", 10, "eng", False),
    ]


def test_a_user_dictionary_reaches_only_its_own_segmenter(segmenter, tmp_path):
    (tmp_path / "dictionary").mkdir()
    (tmp_path / "dictionary/tea.txt").write_text("# 茶\n雲頂小青柑 9 n\n", encoding="gbk")
    own = Segmenter(Lexicon.read(tmp_path))
    assert [(w.text, w.part_of_speech) for w in own.words("云顶小青柑")] == [("云顶小青柑", "n")]
    assert len(segmenter.cut("云顶小青柑")) > 1


def test_no_question_word_or_negation_is_a_stop_word():
    assert not {"怎么", "什么", "哪", "几", "多少", "不", "没", "别"} & {*Lexicon.read().stop_words}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("text", ["问题,答案\n包邮吗,包邮\n", "问,答\n图片,目录\n", "shop: 小店\n"])
def test_short_files_decode_in_any_usual_encoding(tmp_path, encoding, text):
    (tmp_path / "file").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "file") == text


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("十", 10),
        ("十五", 15),
        ("两", 2),
        ("零五", 5),
        ("一百五", 150),
        ("二〇二七", 2027),
        ("07", 7),
    ],
)
def test_numerals(written, value):
    assert number_value(written) == value


@given(st.integers(1, 9999))
def test_any_number_reads_back_from_its_full_spelling(value):
    places = zip(f"{value:04}", ["千", "百", "十", ""], strict=True)
    parts = ["零一二三四五六七八九"[int(digit)] + unit * (digit != "0") for digit, unit in places]
    assert number_value("".join(parts).strip("零").replace("零零", "零")) == value
