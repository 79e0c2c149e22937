import asyncio
import io

import pytest
from PIL import Image

from xiaoda.clock import Clock
from xiaoda.desk.reception import Reception
from xiaoda.errors import RefusedError
from xiaoda.gateway import courier
from xiaoda.gateway.courier import Courier, NotNowError, UndeliverableError
from xiaoda.gateway.gateway import MAX_MESSAGES_A_MINUTE, Gateway, Incoming
from xiaoda.settings import Settings
from xiaoda.store.messages import post_replies, transcript
from xiaoda.store.pictures import find_picture, keep_picture


@pytest.fixture
def make_gateway(database, parrot):
    reception = Reception(database, Settings(), Clock("Asia/Shanghai"))
    return lambda: Gateway(database, reception, parrot)


async def settled():
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})


def test_accepted_messages_are_answered_once_and_in_order_after_a_crash(make_gateway, parrot):
    sent = [Incoming("web:a", text, text, "138") for text in "甲乙"]

    async def accept_and_die():
        for incoming in sent:
            make_gateway().accept(incoming).turn.cancel()

    async def restart():
        gateway = make_gateway()
        gateway.resume()
        gateway.accept(sent[0])
        await settled()
        return gateway.collect("web:a")

    asyncio.run(accept_and_die())
    assert [reply["text"] for reply in asyncio.run(restart())] == ["收到甲", "收到乙"]
    assert [each.customer for each in parrot.heard] == ["138", "138"]


def test_a_flood_is_refused_for_its_sender_alone(make_gateway):
    async def flood(gateway):
        with pytest.raises(RefusedError, match="太快"):
            for _ in range(2 * MAX_MESSAGES_A_MINUTE):
                gateway.accept(Incoming("web:a", "好"))
        gateway.accept(Incoming("web:b", "好"))
        await settled()
        return len(gateway.collect("web:a"))

    assert asyncio.run(flood(make_gateway())) >= MAX_MESSAGES_A_MINUTE


def test_the_courier_keeps_the_order_through_every_kind_of_failure(database, monkeypatch):
    monkeypatch.setattr(courier, "_FIRST_PAUSE_SECONDS", 0.01)
    failures = {"甲": OSError(), "乙": NotNowError(0.01), "丙": UndeliverableError("已拉黑")}
    failures["丁"] = NotNowError()
    sent = []

    async def send(conversation, _, reply):
        if reply["text"] in failures:
            raise failures.pop(reply["text"])
        sent.append(reply["text"])

    async def deliver():
        carrier = Courier(database, "chat", send)
        running = asyncio.create_task(carrier.run())
        while failures:
            await asyncio.sleep(0.01)
        assert sent == ["甲", "乙"]
        carrier.wake("chat:a")
        while carrier.waiting("chat:a"):
            await asyncio.sleep(0.01)
        running.cancel()

    with database.writing() as connection:
        post_replies(connection, "other:a", [{"text": "别人的"}])
        post_replies(connection, "chat:a", [{"text": text} for text in "甲乙丙丁戊"])
    asyncio.run(asyncio.wait_for(deliver(), 30))
    assert sent == ["甲", "乙", "丁", "戊"]
    with database.reading() as connection:
        assert transcript(connection, "chat:a")[2].extras == {"undelivered": "已拉黑"}


def test_a_picture_is_kept_upright_and_without_its_metadata(database):
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112], exif[0x010F] = 6, "a camera's maker"
    Image.new("RGB", (40, 20), "red").save(file, "JPEG", exif=exif)
    kept = find_picture(database, keep_picture(database, "web:a", file.getvalue()))
    assert Image.open(io.BytesIO(kept)).size == (20, 40) and b"camera" not in kept


@pytest.mark.parametrize("sent", [b"", b"<svg onload='alert(1)'/>", b"\x89PNG\r\n\x1a\n broken"])
def test_what_is_no_picture_is_refused(database, sent):
    with pytest.raises(RefusedError, match="打不开"):
        keep_picture(database, "web:a", sent)
