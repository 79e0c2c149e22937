import pytest

from xiaoda.errors import XiaodaError
from xiaoda.replies import reading
from xiaoda.replies.dialogue import examples_of
from xiaoda.replies.reading import read_dialogues, read_transcripts
from xiaoda.store.schema import messages

TURN_LISTS = '["请问包邮吗", "满五十元包邮"]\n\n["有黑色的吗", "黑色还有货"]\n'
SESSIONS = (
    "a\tu1\t0\t0\t0\tnan\t请问包邮吗\n"
    "b\tu2\t0\t0\t0\tnan\t有黑色的吗\n"
    "\t\t\t\t\t\t\n"
    "a\tu1\t1\t0\t0\tnan\t满五十元包邮\n"
    "b\tu2\t1.0\t0\t0\t\t黑色还有货\n"
)
HEADER = "session_id\tuser_id\twaiter_send\tis_transfer\tis_repeat\tsku\tcontent\n"
EXAMPLES = [(("请问包邮吗",), "满五十元包邮"), (("有黑色的吗",), "黑色还有货")]


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "past.txt").write_bytes(text.encode(encoding))
        return examples_of(read_dialogues(tmp_path / "past.txt"))

    return read


@pytest.mark.parametrize("text", [TURN_LISTS, SESSIONS, HEADER + SESSIONS])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_both_forms_are_read_however_they_were_saved(read, text, encoding, ending):
    assert read(text.replace("\n", ending), encoding) == EXAMPLES


def test_a_file_of_one_line_is_one_dialogue(read):
    assert read(TURN_LISTS.splitlines()[0]) == EXAMPLES[:1]


def test_an_empty_turn_does_not_swap_the_speakers(read):
    assert read('["在吗", "", "有人吗", "来了"]') == [(("在吗", "有人吗"), "来了")]


def test_a_stray_quote_is_only_a_quote(read):
    assert read(SESSIONS.replace("有黑", '"有黑'))[1] == (('"有黑色的吗',), "黑色还有货")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (TURN_LISTS + '["断了', r"is not valid JSON \(line 4\)"),
        (TURN_LISTS + '{"q": "在吗"}', "line 4 is not a list of texts. Write"),
        (SESSIONS + "c\tu3\t0\n", "row 6 has 3 of the 7 columns. Give"),
        (SESSIONS + "c\tu3\t2\t0\t0\t\t好\n", "row 6 has neither 0 nor 1"),
        ('["在吗"]\n["有人吗"]', "holds no reply of an agent"),
        ("问题,答案\n在吗,在的\n", "holds no reply of an agent.*JDDC"),
        ("\n", "is empty"),
    ],
)
def test_a_fault_names_the_file_the_row_and_the_remedy(read, text, fault):
    with pytest.raises(XiaodaError, match=f"past.txt: {fault}"):
        read(text)


def test_a_file_over_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(reading, "MAX_FILE_MB", 1)
    with pytest.raises(XiaodaError, match="larger than 1 MB"):
        read(TURN_LISTS * 20_000)


def test_of_the_transcripts_only_what_agents_replied_is_learned(database):
    said = [
        ("rest:a", "customer", "转人工"),
        ("rest:b", "customer", "你好"),
        ("rest:a", "assistant", "正在转接"),
        ("rest:b", "assistant", "您好"),
        ("rest:a", "agent", "我来为您处理"),
    ]
    with database.writing() as connection:
        for conversation, author, text in said:
            row = {"conversation": conversation, "author": author, "text": text}
            connection.execute(messages.insert(), row | {"extras": {}, "sent_at": 0})
    assert examples_of(read_transcripts(database)) == [(("转人工", "正在转接"), "我来为您处理")]
