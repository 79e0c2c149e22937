from datetime import timedelta

import pytest

from xiaoda.clock import Clock
from xiaoda.dialogue.responder import Responder
from xiaoda.dialogue.turn import Heard, Memory
from xiaoda.store.messages import take_waiting
from xiaoda.tasks.alarm_form import AlarmForm
from xiaoda.tasks.alarms import MAX_ALARMS_A_CUSTOMER, Alarms


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setenv("XIAODA_NOW", "2027-03-10T14:20")
    return Clock("Asia/Shanghai")


@pytest.fixture
def form(small_shop, database, clock):
    return AlarmForm(Alarms(database), Responder(small_shop.search, small_shop.settings), clock)


def talk(form, *turns, confidence=0.9):
    """Each turn's replies, as their task status or else their source; and the last reply."""
    outcomes, draft, memory = [], None, Memory()
    for text, intent in turns:
        heard = Heard("rest:a", text, intent, confidence)
        step = form.go_on(heard, memory, draft) if draft else form.start(heard, memory)
        outcomes.append(" ".join(r.details.get("status", r.source) for r in step.replies))
        draft = step.draft
    return outcomes, step.replies[-1]


OPEN = ("定个闹钟", "alarm_set")


def test_the_day_and_the_hour_may_come_apart_around_a_question(form):
    turns = [OPEN, ("后天晚上", "inform"), ("绿茶怎么保存", "ask_question"), ("八点", "inform")]
    outcomes, last = talk(form, *turns)
    assert outcomes == ["asking", "asking", "faq asking", "done"]
    assert last.details["slots"]["time"] == "2027-03-12T20:00"
    assert "20:00" in last.text


@pytest.mark.parametrize(
    ("turns", "last"),
    [
        ([("算了", "cancel")], "cancelled"),
        ([("转人工", "ask_human")], "cancelled handoff"),
        ([("今天上午九点", "inform")], "asking"),
        ([("明天三点能送到吗", "ask_question")], "fallback asking"),
        ([("随便", "inform"), ("25点", "inform"), ("呃", "inform")], "failed"),
    ],
)
def test_what_sets_no_alarm(form, turns, last):
    assert talk(form, OPEN, *turns)[0][-1] == last


def test_a_guess_or_a_faq_question_starts_no_form(form):
    assert talk(form, ("明天八点见", "alarm_set"), confidence=0.4)[0] == ["fallback"]
    assert talk(form, ("怎么开启到货短信提醒", "alarm_set"))[0] == ["faq"]


def rung(database, now):
    Alarms(database).ring_due(now)
    with database.writing() as connection:
        return [reply["text"] for reply in take_waiting(connection, "rest:a").values()]


def test_an_alarm_rings_once_and_not_early(database, clock):
    due = clock.now() + timedelta(minutes=10)
    for _ in range(2):
        Alarms(database).set("rest:a", due, "关火")
    assert rung(database, due - timedelta(seconds=1)) == []
    assert rung(database, due) == ["⏰ 14:30 到了，您的闹钟响了：关火"]
    assert rung(database, due) == []


def test_an_alarm_missed_while_down_says_that_it_is_late(database, clock):
    Alarms(database).set("rest:a", clock.now(), "")
    assert "来晚了" in rung(database, clock.now() + timedelta(hours=1))[0]


def test_one_customer_cannot_fill_the_table(database, clock):
    notes = map(str, range(MAX_ALARMS_A_CUSTOMER + 1))
    accepted = [Alarms(database).set("rest:a", clock.now(), note) for note in notes]
    assert accepted == [True] * MAX_ALARMS_A_CUSTOMER + [False]
