import pytest

from xiaoda.time.durations import find_durations


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("推迟半小时", {"半小时": 30}),
        ("再睡十分钟", {"十分钟": 10}),
        ("一刻钟后", {"一刻钟": 15}),
        ("晚一个半小时", {"一个半小时": 90}),
        ("1小时20分钟", {"1小时20分钟": 80}),
        ("一点五小时", {"一点五小时": 90}),
        ("两分半", {"两分半": 2.5}),
        ("延后两天", {"两天": 2880}),
        ("把7点10分的闹钟推迟5分钟", {"5分钟": 5}),
        ("周五十分钟", {"十分钟": 10}),
        ("差一刻八点", {}),
        ("2027年3月5日", {}),
        ("十分感谢", {}),
        ("4.5分", {}),
        ("99999999999小时", {}),
    ],
)
def test_durations(text, minutes):
    found = find_durations(text)
    assert {text[d.start : d.end]: d.length.total_seconds() / 60 for d in found} == minutes
