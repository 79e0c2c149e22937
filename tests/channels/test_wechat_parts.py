import time
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xiaoda.channels.wechat import wording
from xiaoda.channels.wechat.choices import choices_text, chosen
from xiaoda.channels.wechat.cipher import MessageCipher, signature
from xiaoda.channels.wechat.documents import read_xml, write_xml
from xiaoda.channels.wechat.parcels import MAX_TEXT_BYTES, next_parcel
from xiaoda.desk.wording import RATINGS, notice
from xiaoda.dialogue.turn import Reply
from xiaoda.store.messages import Said

# The example in Tencent's documentation of this scheme, which WeCom shares.
CIPHER = MessageCipher("jWmYm7qr5nMoAUwZRjGtBxmz3KA1tkAj3ykkR6q2B2C", "wx5823bf96d3bd56c7")
EXAMPLE = "P9nAzCzyDtyTWESHep1vC5X9xho/qYX3Zpb4yKa9SKld1DsH3Iyt3tP3zNdtp+4RPcs8TgAE7OaBO+FZXvnaqQ=="


def offer(text, *choices):
    return Reply(text, "task", choices=choices).as_message()


def said(reply, author="assistant", age=0):
    extras = {key: value for key, value in reply.items() if key != "text"}
    return Said(id(reply), author, reply["text"], extras, time.time() - age, None)


def test_the_cipher_and_the_signature_agree_with_tencents_example():
    assert CIPHER.decrypt(EXAMPLE) == b"1616140317555161061"
    signed = signature("QDG6eK", "1409659589", "263014780", EXAMPLE)
    assert signed == "5c45ff5e21c57e6ad56bac8758b79b1d9ac89fd3"


@given(st.binary())
def test_any_message_survives_encryption(message):
    assert CIPHER.decrypt(CIPHER.encrypt(message)) == message


@given(st.text() | st.text("AB=+", min_size=40))
def test_anything_else_fails_to_decrypt(text):
    with pytest.raises(ValueError):
        CIPHER.decrypt(text)


@given(st.lists(st.sampled_from(["]]>", "]", "<", "&", "好", "\n", "\x00", "😀"])).map("".join))
def test_any_text_stays_text_in_xml(text):
    assert read_xml(write_xml({"Content": text})) == {"Content": text.replace("\x00", "")}


@given(st.binary() | st.text("<>/xml&;![]?").map(str.encode))
def test_any_body_is_read_or_refused(body):
    with suppress(ValueError):
        assert all(isinstance(text, str) for text in read_xml(body).values())


@pytest.mark.parametrize(
    ("reply", "shown", "one_means"),
    [
        (offer("对吗？", "确认", "取消"), "请回复序号：\n1. 确认\n2. 取消", "确认"),
        (offer("请选：\n1. 运费\n2. 发票", "运费", "发票"), "", "1"),
        (offer("哪一班？\n1. G1\n2. G3", "第1个", "第2个"), "", "1"),
        (offer("步骤：\n1. 打开订单\n2. 点退货", "申请退货"), "您可以回复“申请退货”。", "1"),
        (offer("充值金额？", "30元", "50元"), "您可以回复“30元”、“50元”。", "1"),
        (offer("要几张？", "算了"), "您可以回复“算了”。", "1"),
        (offer("如需人工，请回复“转人工”。", "转人工"), "", "1"),
        (notice("排队中", "waiting", "退出排队"), "您可以回复“退出排队”。", "1"),
        (
            notice("满意吗？", "bot", *RATINGS),
            "请回复序号：\n5. 非常满意\n4. 满意\n3. 一般\n2. 不满意\n1. 很不满意",
            "很不满意",
        ),
    ],
)
def test_buttons_are_numbered_unless_a_number_may_mean_something_else(reply, shown, one_means):
    assert choices_text(reply, is_current=True) == shown
    assert chosen("1", [said(reply)], ()) == one_means


def test_a_number_counts_only_for_choices_that_are_fresh_and_have_been_seen():
    reply = offer("对吗？", "确认", "取消")
    assert chosen("1", [said(reply), said(notice("排队中", "waiting"))], ()) == "确认"
    assert chosen("3", [said(reply)], ()) == "3"
    assert chosen("1", [said(reply)], [id(reply)]) == "1"
    assert chosen("1", [said(reply, age=3600)], ()) == "1"
    for author in ["assistant", "agent", "customer"]:
        assert chosen("1", [said(reply), said({"text": "别的话"}, author)], ()) == "1"
    assert choices_text(reply, is_current=False) == "您可以回复“确认”、“取消”。"


@given(st.lists(st.tuples(st.integers(0, 1500), st.booleans()), max_size=5))
def test_parcels_carry_everything_once_in_order_and_leave_room_for_a_hint(shapes):
    waiting, expected, gone, carried = {}, "", {}, ""
    for message, (length, has_picture) in enumerate(shapes):
        text = "甲乙丙丁戊"[message] * length
        waiting[message] = {"text": text} | ({"picture": "图"} if has_picture else {})
        expected += text + "图" * has_picture
    while waiting:
        parcel = next_parcel(waiting, gone, 0)
        for hint in [wording.LAST_ALLOWED, wording.ASK_LATER, wording.MORE_WAITING]:
            assert len(f"{parcel.text}\n\n{hint}".encode()) <= MAX_TEXT_BYTES
        carried += parcel.text.replace("\n", "") + (parcel.picture or "")
        gone |= parcel.progress
        waiting = {key: reply for key, reply in waiting.items() if key not in parcel.finished}
    assert carried == expected
