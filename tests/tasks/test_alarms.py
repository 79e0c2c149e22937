import pytest

from xiaoda.tasks.alarms.shelf import MAX_ALARMS_A_CUSTOMER, AlarmShelf


@pytest.fixture
def ring(shop):
    def ring(**wait):
        shop.wait(**wait)
        AlarmShelf(shop.assistant.database, "Asia/Shanghai").ring_due(shop.now)

    return ring


@pytest.fixture
def three(say):
    for text in ("每个工作日早上7点叫我起床", "明天下午3点提醒我开会", "20分钟后提醒我吃降压药"):
        say(text, "alarm_set")
    return say


@pytest.mark.parametrize(
    ("text", "time", "note"),
    [
        ("后天早上六点半叫我", "03-12T06:30", None),
        ("晚上九点提醒我明天要带伞", "03-10T21:00", "明天要带伞"),
        ("明天提醒我下午三点去3号仓库", "03-11T15:00", "去3号仓库"),
        ("提醒我后天上午十点给Amy打电话好吗", "03-12T10:00", "给Amy打电话"),
        ("八点提醒我多喝一点水，谢谢", "03-10T20:00", "多喝一点水"),
        ("明天下午3点的会，提前半小时提醒我", "03-11T14:30", None),
        ("定个10分钟的闹钟", "03-10T14:30", None),
    ],
)
def test_one_sentence_sets_it_and_the_time_is_read_back(say, text, time, note):
    answer = say(text, "alarm_set")
    assert answer.slots == {"time": f"2027-{time}", "repeat": None, "note": note}
    assert time[-5:] in answer.text


def test_a_time_said_in_pieces_is_put_together(say):
    assert [say(text, "alarm_set").status for text in ("定个闹钟", "每周五", "晚上")] == [
        "asking"
    ] * 3
    slots = say("8").slots
    assert (slots["time"], slots["repeat"]) == ("2027-03-12T20:00", "FREQ=WEEKLY;BYDAY=FR")


@pytest.mark.parametrize("time", ["25点", "今天早上8点", "2月30号9点"])
def test_an_impossible_or_past_time_is_asked_for_again_and_the_note_is_kept(say, time):
    assert say(f"{time}提醒我交水费", "alarm_set").status == "asking"
    assert say("明天9点").slots["note"] == "交水费"


def test_two_times_set_two_alarms_and_the_same_one_again_sets_none(say):
    say("定明天7点和8点的闹钟", "alarm_set")
    say("明天早上8点叫我", "alarm_set")
    assert say("查看闹钟").slots == {"count": 2}


@pytest.mark.parametrize(
    ("text", "note"),
    [("取消下午3点的闹钟", "开会"), ("把吃药的提醒删了", "吃降压药"), ("删除第二个闹钟", "起床")],
)
def test_one_is_picked_by_time_note_or_number(three, text, note):
    assert three(text, "alarm_cancel").slots["note"] == note
    assert note not in three("查看闹钟").text


@pytest.mark.parametrize(
    "text", ["取消闹钟", "取消浇花的提醒", "取消明天下午浇花的提醒", "取消第9个闹钟"]
)
def test_when_it_is_not_clear_which_nothing_goes_until_one_is_picked(three, text):
    assert three(text, "alarm_cancel").status == "asking"
    assert three("3").slots["note"] == "开会"


def test_a_number_means_what_it_meant_in_the_list_that_was_shown(three, ring):
    three("查看闹钟")
    ring(minutes=21)
    assert three("取消第二个闹钟", "alarm_cancel").slots["note"] == "起床"


def test_a_day_off_spares_a_repeating_alarm_one_ring(three):
    assert three("明天不用叫我起床了", "alarm_cancel").status == "done"
    assert "下一次是后天" in three("查看闹钟").text


def test_all_can_go_at_once_and_only_ones_own(three, shop):
    other = shop.customer()
    other("明天9点叫我", "alarm_set")
    assert three("删除所有闹钟", "alarm_cancel").slots["count"] == 3
    assert other("查看闹钟").slots == {"count": 1}


def test_a_change_keeps_what_it_does_not_name(three):
    assert three("把开会的提醒改到4点", "alarm_change").slots["time"] == "2027-03-11T16:00"
    assert three("改成后天").slots["time"] == "2027-03-12T16:00"
    assert three("提前一刻钟").slots == {"time": "2027-03-12T15:45", "repeat": None, "note": "开会"}
    assert "BYDAY=MO" in three("把7点的闹钟改到7点半", "alarm_change").slots["repeat"]


def test_it_rings_once_and_can_be_snoozed(say, ring):
    say("10分钟后提醒我关火", "alarm_set")
    ring(minutes=9)
    assert say.waiting() == []
    ring(minutes=1)
    ring(seconds=1)
    assert say.waiting() == ["⏰ 14:30 到了，您的闹钟响了：关火"]
    assert say("再等5分钟", "alarm_snooze").slots["time"] == "2027-03-10T14:35"
    ring(minutes=5)
    assert "关火" in say.waiting()[0]


def test_one_missed_for_days_arrives_once_says_so_and_repeats_on(say, ring):
    say("每天早上7点叫我", "alarm_set")
    ring(days=3)
    ring(days=1)
    [late] = say.waiting()
    assert "来晚了" in late
    assert "下一次是明天（3月15日" in say("查看闹钟").text


def test_silencing_a_ring_cancels_no_other_alarm(three, ring):
    ring(minutes=20)
    assert three("关掉闹钟", "alarm_cancel").status == "done"
    assert three("查看闹钟").slots == {"count": 2}


def test_there_is_a_limit(say):
    answers = [say(f"{n + 1}分钟后叫我", "alarm_set") for n in range(MAX_ALARMS_A_CUSTOMER + 1)]
    assert [answer.status for answer in answers[-2:]] == ["done", "failed"]
