import json
import time
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path

import pytest
from dateutil.rrule import rrulestr
from hypothesis import given, settings
from hypothesis import strategies as st

from xiaoda.text.normalize import normalize
from xiaoda.time.grammar import find_times
from xiaoda.time.spoken import spoken, spoken_repeat
from xiaoda.time.when import When

NOW = datetime(2027, 3, 10, 14, 20)
WORDS = """
    今天 明 后天 昨 早 晚 早上 下午 凌晨 半夜 中午 下 上 这 周 周一 周五 周末 工作日
    每 每天 每月 每年 隔 月 年 号 日 底 点 半 分 刻 差 过 小时 分钟 天
    个 后 前 到 和 之间 开始 的 ( ) , : . - / 一 两 三 七
    十 十二 零 0 1 8 24 30 31 59 2027 9999 99999999999 初 正月 腊月 农历 闰 春节
    除夕 清明 母亲节 第 最后一 除了 次日 未来 这个时候 pm 起床
"""
jumbles = st.lists(st.sampled_from(WORDS.split()), max_size=9).map("".join)
nows = st.datetimes(datetime(2020, 1, 1), datetime(2040, 1, 1))


def readings():
    for line in Path(__file__).with_name("readings.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("@"):
            now = datetime.fromisoformat(line[2:])
        elif line and not line.startswith("#"):
            text, _, expected = line.partition(" =")
            yield pytest.param(text, now, expected.strip(), id=text)


def short(moment):
    written = str(moment).removeprefix("2027-")
    return written.removesuffix(":00") if isinstance(moment, datetime) else written


def described(when, now):
    start, end, repeat = when.resolve(now)
    words = [short(start), end and f"~ {short(end)}", repeat and repeat.removeprefix("FREQ=")]
    return " ".join(filter(None, words))


def whens(text, now):
    return [each.when for each in find_times(normalize(text).text, now) if each.when]


@pytest.mark.parametrize(("text", "now", "expected"), readings())
def test_readings(text, now, expected):
    assert " | ".join(described(when, now) for when in whens(text, now)) == expected


@pytest.mark.parametrize(
    "text",
    [
        *(
            "25点",
            "7点70分",
            "早上15点",
            "2月30号",
            "2月30号早上8点",
            "每年2月30日",
            "周五(3月13日)",
        ),
        *("每年中秋节", "每月初一", "三四天后", "8点到25点", "每天9点到18点每小时", "9999年春节"),
    ],
)
def test_an_impossible_time_is_one_expression_without_a_value(text):
    assert [(each.start, each.end, each.when) for each in find_times(text, NOW)] == [
        (0, len(text), None)
    ]


def test_spans_cover_the_time_and_nothing_else():
    text = "把周五(3月12日)下午两点的提醒改到明早七点半吧"
    spans = [text[each.start : each.end] for each in find_times(text, NOW)]
    assert spans == ["周五(3月12日)下午两点", "明早七点半"]


@settings(max_examples=400)
@given(jumbles | st.text(max_size=20), nows | st.datetimes())
def test_any_text_gives_ordered_spans_and_usable_times(text, now):
    found = find_times(text, now)
    assert all(0 <= each.start < each.end <= len(text) for each in found)
    assert all(first.end <= second.start for first, second in pairwise(found))
    for when in (each.when for each in found if each.when):
        assert isinstance(when.resolve(now).start, datetime) or not when.has_clock
        assert When.load(json.loads(json.dumps(when.dump()))) == when
        hours = when.hours()
        assert hours is None or hours[0] <= hours[1]


@given(st.integers(1, 60 * 24 * 600))
def test_a_time_that_is_read_back_reads_as_itself(minutes):
    moment = NOW + timedelta(minutes=minutes)
    assert [when.resolve(NOW).start for when in whens(spoken(moment, NOW), NOW)] == [moment]


@given(
    st.sampled_from(
        ["每天", "工作日", "每周二四", "每两周的周六", "每月31号", "每月底", "每年2月29日", "每3天"]
    ),
    st.sampled_from(["早上", "下午", "晚上"]),
    st.integers(1, 12),
    nows,
)
def test_a_repeat_starts_on_its_first_coming_occurrence(days, part, hour, now):
    [when] = whens(f"{days}{part}{hour}点", now)
    start, _, rule = when.resolve(now)
    assert now < start == rrulestr(rule, dtstart=start)[0]
    assert when.matches(start, rule, now)
    [read_back] = whens(spoken_repeat(rule, start), now)
    assert read_back.resolve(now).repeat == rule


@given(st.integers(0, 24), nows)
def test_a_bare_hour_is_within_a_day(hour, now):
    [when] = whens(f"{hour}点", now)
    start = when.resolve(now).start
    assert start.hour % 12 == hour % 12
    assert now < start <= now + timedelta(days=1)


@pytest.mark.parametrize(
    "unit", ["1", "一", "下", "周一", "1分", "8点到", "1-", "月1、", "a", "每"]
)
def test_a_long_message_takes_linear_time(unit):
    started = time.process_time()
    find_times(unit * (20_000 // len(unit)), NOW)
    assert time.process_time() - started < 3
