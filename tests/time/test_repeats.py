from datetime import date, datetime

import pytest

from xiaoda.time.repeats import next_occurrence
from xiaoda.time.spoken import spoken_day, spoken_repeat

FIRST = datetime(2027, 3, 31, 7, 0)  # A Wednesday.


@pytest.mark.parametrize(
    ("rule", "after", "expected"),
    [
        ("FREQ=DAILY", FIRST, datetime(2027, 4, 1, 7)),
        ("FREQ=DAILY", datetime(2027, 1, 1), FIRST),
        ("FREQ=MONTHLY;BYMONTHDAY=31", FIRST, datetime(2027, 5, 31, 7)),
        ("FREQ=MINUTELY;INTERVAL=30", datetime(2090, 1, 1, 0, 10), datetime(2090, 1, 1, 0, 30)),
        ("FREQ=DAILY;UNTIL=20270331T235959", FIRST, None),
    ],
)
def test_the_next_occurrence(rule, after, expected):
    assert next_occurrence(rule, FIRST, after) == expected


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("FREQ=DAILY", "每天 07:00"),
        ("FREQ=DAILY;UNTIL=20270405T235959", "每天 07:00（到4月5日）"),
        ("FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", "每个工作日 07:00"),
        ("FREQ=WEEKLY;BYDAY=MO,WE,FR", "每周一、三、五 07:00"),
        ("FREQ=WEEKLY;INTERVAL=2", "每2周的周三 07:00"),
        ("FREQ=MONTHLY;BYMONTHDAY=15", "每月15日 07:00"),
        ("FREQ=MONTHLY;BYMONTHDAY=-1", "每月最后一天 07:00"),
        ("FREQ=YEARLY;BYMONTH=5;BYDAY=SU;BYSETPOS=2", "每年5月第2个周日 07:00"),
        ("FREQ=HOURLY;INTERVAL=2", "每2小时"),
    ],
)
def test_a_repeat_is_read_back(rule, expected):
    assert spoken_repeat(rule, FIRST) == expected


def test_a_day_is_read_back():
    assert spoken_day(date(2027, 4, 1), FIRST) == "明天（4月1日 周四）"
    assert spoken_day(date(2028, 1, 1), FIRST) == "2028年1月1日（周六）"
