from datetime import datetime, time

import pytest

from xiaoda.time.grammar import find_times
from xiaoda.time.when import When

NOW = datetime(2027, 3, 10, 10, 0)  # A Wednesday.
DAILY, WORKDAYS = "FREQ=DAILY", "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"


def said(text, now=NOW):
    [expression] = find_times(text, now)
    return expression.when


def at(written):
    return datetime.fromisoformat(f"2027-{written}")


@pytest.mark.parametrize(
    ("turns", "start", "repeat"),
    [
        ("后天早上 六点半", "03-12 06:30", None),
        ("后天晚上 六点半", "03-12 18:30", None),
        ("后天晚上 06:30", "03-12 06:30", None),
        ("每天 7点", "03-11 07:00", DAILY),
        ("晚上7点 每天", "03-10 19:00", DAILY),
        ("7点 后天", "03-12 07:00", None),
        ("7点 早上", "03-11 07:00", None),
        ("明天早上7点 晚上", "03-11 19:00", None),
        ("明天晚上7点 8点", "03-11 20:00", None),
        ("今晚11点 1点", "03-11 01:00", None),
        ("每天早上7点 后天", "03-12 07:00", None),
        ("每天早上7点 下周一开始", "03-15 07:00", DAILY),
        ("每天早上7点 半小时后", "03-10 10:30", None),
        ("半小时后 明天", "03-11 10:30", None),
        ("下周 周五 9点", "03-19 09:00", None),
        ("下个月 15号 9点", "04-15 09:00", None),
        ("周一到周五 7点", "03-11 07:00", WORKDAYS),
        ("每周 周五 9点", "03-12 09:00", "FREQ=WEEKLY"),
        ("每月 15号 9点", "03-15 09:00", "FREQ=MONTHLY"),
        ("周三 早上8点", "03-17 08:00", None),
        ("今天 早上8点", "03-10 08:00", None),
    ],
)
def test_later_turns_complete_and_correct_earlier_ones(turns, start, repeat):
    when = When()
    for turn in turns.split():
        when = said(turn).over(When.load(when.dump()))
    assert when.resolve(NOW) == (at(start), None, repeat)


@pytest.mark.parametrize(
    ("stored", "rule", "text", "start", "repeat"),
    [
        ("03-11 19:00", None, "8点", "03-11 20:00", None),
        ("03-11 07:00", None, "8点", "03-11 08:00", None),
        ("03-11 07:00", None, "2点", "03-11 14:00", None),
        ("03-11 11:00", None, "1点", "03-11 13:00", None),
        ("03-11 19:00", None, "早上", "03-11 07:00", None),
        ("03-11 07:00", None, "工作日", "03-11 07:00", WORKDAYS),
        ("03-11 07:00", DAILY, "晚上8点", "03-10 20:00", DAILY),
        ("03-11 07:00", DAILY, "周六", "03-13 07:00", None),
        ("03-12 07:00", "FREQ=DAILY;INTERVAL=2", "8点", "03-12 08:00", "FREQ=DAILY;INTERVAL=2"),
        ("03-10 10:40", "FREQ=HOURLY", "每两小时", "03-10 12:00", "FREQ=HOURLY;INTERVAL=2"),
    ],
)
def test_changing_a_stored_alarm(stored, rule, text, start, repeat):
    assert said(text).over(When.of(at(stored), rule)).resolve(NOW) == (at(start), None, repeat)


def test_an_hour_that_does_not_fit_a_new_day_part_is_dropped():
    when = said("下午").over(said("明天早上9点"))
    assert (when.day.day, when.has_clock, when.has_day_part) == (11, False, True)


def test_before_dawn_an_hour_turns_tomorrow_morning_into_the_coming_one():
    now = at("03-10 01:00")
    assert said("明早", now).day.day == 11
    assert said("七点", now).over(said("明早", now)).resolve(now).start == at("03-10 07:00")


@pytest.mark.parametrize(
    ("text", "stored", "rule", "fits"),
    [
        ("明天早上", "03-11 09:00", None, True),
        ("明天早上", "03-11 19:00", None, False),
        ("明天早上", "03-12 09:00", None, False),
        ("后天早上", "03-11 09:00", DAILY, True),
        ("周六", "03-11 09:00", WORKDAYS, False),
        ("7点", "03-11 07:00", None, True),
        ("7点", "03-10 19:00", None, True),
        ("7点", "03-11 07:30", None, False),
        ("晚上7点", "03-11 07:00", None, False),
        ("12点", "03-11 00:00", None, True),
        ("今晚12点", "03-11 00:00", None, True),
        ("今晚", "03-11 00:00", None, True),
        ("下周", "03-21 09:00", None, True),
        ("下周", "03-14 09:00", None, False),
        ("周三", "03-17 09:00", None, True),
        ("每天", "03-11 09:00", DAILY, True),
        ("每天", "03-11 09:00", WORKDAYS, False),
        ("每天", "03-11 09:00", None, False),
        ("工作日", "03-11 09:00", WORKDAYS, True),
        ("明天8点以后", "03-11 09:00", None, True),
        ("明天8点到10点", "03-11 10:30", None, False),
        ("周五之前", "03-11 09:00", None, True),
        ("半小时后", "03-10 10:30", None, True),
    ],
)
def test_matching_a_stored_alarm(text, stored, rule, fits):
    assert said(text).matches(at(stored), rule, NOW) is fits


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("明天下午", "12:00", "18:00"),
        ("晚上", "18:00", "23:59"),
        ("下午2点到5点", "14:00", "17:00"),
        ("8点以后", "08:00", "23:59"),
        ("晚上8点之前", "00:00", "20:00"),
        ("三点左右", "15:00", "15:00"),
        ("半夜两点", "02:00", "02:00"),
    ],
)
def test_the_hours_wanted(text, first, last):
    assert said(text).hours() == (time.fromisoformat(first), time.fromisoformat(last))


def test_a_day_alone_wants_no_hours():
    assert said("明天").hours() is None


def test_vague_spans_are_not_one_day():
    texts = ["明天", "月底", "7点", "下周", "下个月", "周末", "春节前"]
    assert [text for text in texts if said(text).is_one_day] == ["明天", "月底", "7点"]
