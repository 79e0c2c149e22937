import asyncio

import pytest
from sqlalchemy import select

from xiaoda.clock import Clock
from xiaoda.desk.reception import Reception
from xiaoda.gateway.gateway import Gateway, Incoming
from xiaoda.settings import Settings
from xiaoda.store.schema import messages


class Echo:
    """Stands where Rasa does; tests/live runs the same gateway against the real one."""

    def __init__(self):
        self.heard = []

    async def __call__(self, incoming):
        text = incoming.text
        await asyncio.sleep(0.05 if text == "慢" else 0)
        self.heard.append(text)
        if text.startswith("坏"):
            raise ValueError(f"cannot read {text}")
        return [] if text == "哑" else [{"text": f"收到{text}"}]


@pytest.fixture
def echo():
    return Echo()


@pytest.fixture
def gateway(database, echo):
    return Gateway(database, Reception(database, Settings(), Clock("Asia/Shanghai")), echo)


def together(gateway, *incoming):
    async def send():
        return await asyncio.gather(*map(gateway.receive, incoming))

    return asyncio.run(send())


def test_a_conversation_is_answered_and_transcribed_in_order(gateway, database):
    together(gateway, Incoming("rest:a", "慢"), Incoming("rest:a", "快"))
    with database.reading() as connection:
        texts = connection.scalars(select(messages.c.text).order_by(messages.c.id)).all()
    assert texts == ["慢", "快", "收到慢", "收到快"]


def test_one_conversation_does_not_wait_for_another(gateway, echo):
    together(gateway, Incoming("rest:a", "慢"), Incoming("rest:b", "快"))
    assert echo.heard == ["快", "慢"]


def test_a_redelivery_gets_the_same_reply_and_no_second_turn(gateway, echo):
    first, again = together(gateway, *[Incoming("rest:a", "慢", "m1")] * 2)
    assert first == again == [{"text": "收到慢"}]
    assert echo.heard == ["慢"]


def test_neither_equal_text_nor_another_customers_id_is_a_redelivery(gateway, echo):
    same_text = [Incoming("rest:a", "好")] * 2
    together(gateway, *same_text, Incoming("rest:a", "好", "1"), Incoming("rest:b", "好", "1"))
    assert len(echo.heard) == 4


def test_the_reply_to_a_customer_who_hung_up_waits_in_the_outbox(gateway):
    async def hang_up():
        request = asyncio.create_task(gateway.receive(Incoming("rest:a", "慢")))
        await asyncio.sleep(0.01)
        request.cancel()
        await asyncio.gather(
            *asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True
        )

    asyncio.run(hang_up())
    assert gateway.collect("rest:b") == []
    assert gateway.collect("rest:a") == [{"text": "收到慢"}]
    assert gateway.collect("rest:a") == []


@pytest.mark.parametrize(
    ("text", "cause"), [("坏了 13912345678", "ValueError"), ("哑", "no reply")]
)
def test_a_failed_turn_gets_an_apology_and_a_log_without_the_text(gateway, caplog, text, cause):
    [[reply]] = together(gateway, Incoming("rest:a", text))
    assert reply["trace"] == {"source": "error"}
    assert cause in caplog.text
    assert not any(part in caplog.text for part in text.split())


def test_the_length_limit_is_two_thousand_characters(gateway, echo):
    _, [refusal] = together(gateway, *(Incoming("rest:a", "字" * n) for n in (2000, 2001)))
    assert "2000" in refusal["text"]
    assert echo.heard == ["字" * 2000]
