from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xiaoda.time.plain import PlainTime, UnclearTimeError, read_time
from xiaoda.time.spoken import spoken

SHANGHAI = ZoneInfo("Asia/Shanghai")
NOW = datetime(2027, 3, 10, 14, 20, tzinfo=SHANGHAI)  # A Wednesday.


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("明早六点半喊我", "03-11 06:30"),
        ("後天下午４：０５", "03-12 16:05"),
        ("明晚八点一刻", "03-11 20:15"),
        ("明天早7点", "03-11 07:00"),
        ("今晚12点", "03-11 00:00"),
        ("今天夜里两点", "03-11 02:00"),
        ("凌晨一点十分", "03-11 01:10"),
        ("明天中午一点", "03-11 13:00"),
        ("八点", "03-10 20:00"),
        ("两点", "03-11 14:00"),
        ("08:00", "03-11 08:00"),
        ("明天八点", "03-11 08:00"),
        ("差十分五点", "03-10 16:50"),
        ("五点差一刻", "03-10 16:45"),
        ("周五上午十点", "03-12 10:00"),
        ("周3 9:00", "03-17 09:00"),
        ("下周一9点", "03-15 09:00"),
        ("下下周日晚上七点", "03-28 19:00"),
        ("4月2号上午九点", "04-02 09:00"),
        ("5号早上八点", "04-05 08:00"),
        ("三天后早上八点", "03-13 08:00"),
        ("二十分钟后", "03-10 14:40"),
        ("过半个小时叫我", "03-10 14:50"),
        ("两个半小时之后", "03-10 16:50"),
        ("1.5小时后", "03-10 15:50"),
        ("1小时20分钟后", "03-10 15:40"),
        ("定一个十分钟的闹钟", "03-10 14:30"),
        ("十分钟后天黑了叫我", "03-10 14:30"),
        ("明天六点提醒我买晚报", "03-11 06:00"),
        ("晚上九点提醒我明天要带伞", "03-10 21:00"),
        ("下午四点提醒我去3号仓库", "03-10 16:00"),
        ("八点提醒我多喝一点水", "03-10 20:00"),
        ("早点叫我，明天五点半", "03-11 05:30"),
    ],
)
def test_plain_times(text, expected):
    assert f"{read_time(text, NOW).moment:%m-%d %H:%M}" == expected


@pytest.mark.parametrize(
    "text", ["快一点", "有一点贵", "十分感谢", "二等座", "202703100001", "明天"]
)
def test_what_names_no_moment(text):
    assert read_time(text, NOW).moment is None


@pytest.mark.parametrize(
    "text",
    [
        "25点",
        "八点七十",
        "2月30号八点",
        "每天七点",
        "中秋节晚上八点",
        "九点开会，八点叫我",
        "3/12 八点",
    ],
)
def test_an_impossible_or_richer_time_is_not_guessed_at(text):
    with pytest.raises(UnclearTimeError):
        read_time(text, NOW)


def test_an_hour_completes_an_earlier_day():
    earlier = read_time("后天晚上", NOW)
    assert earlier == PlainTime(date(2027, 3, 12), "晚")
    assert read_time("七点", NOW, earlier).moment == NOW.replace(day=12, hour=19, minute=0)


def test_before_dawn_tomorrow_morning_is_the_coming_one():
    assert read_time("明早七点", NOW.replace(hour=1)).moment == NOW.replace(hour=7, minute=0)


def test_an_offset_is_real_time_when_the_clocks_change():
    now = datetime(2027, 3, 14, 1, 30, tzinfo=ZoneInfo("America/New_York"))
    assert read_time("一小时后", now).moment.timestamp() - now.timestamp() == 3600


@given(st.integers(1, 60 * 24 * 280))
def test_a_time_that_is_read_back_reads_as_itself(minutes):
    moment = NOW + timedelta(minutes=minutes)
    assert read_time(spoken(moment, NOW), NOW).moment == moment


@given(st.text("今明后天早晚上下午周点半分刻差小时钟月号过个一二三十两零0129:. ", max_size=14))
def test_any_text_gives_a_time_or_a_refusal(text):
    try:
        moment = read_time(text, NOW).moment
    except UnclearTimeError:
        return
    assert moment is None or moment.tzinfo == SHANGHAI
