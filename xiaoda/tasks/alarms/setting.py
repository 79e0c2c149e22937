"""The forms that set and list alarms."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from xiaoda.tasks.alarms.kinds import MORE_TIMES, AlarmTime, Note, Shift
from xiaoda.tasks.alarms.shelf import MAX_ALARMS_A_CUSTOMER, Alarm, AlarmShelf
from xiaoda.tasks.forms.form import Ask, Case, End, Form, Step
from xiaoda.tasks.forms.kinds import Time
from xiaoda.tasks.forms.picking import numbered
from xiaoda.tasks.forms.slot import Slot
from xiaoda.time.spoken import spoken, spoken_day
from xiaoda.time.when import When

SUBJECT = "alarm"
NO_ALARMS = "您现在没有闹钟。"

_ASK_TIME = "请问闹钟定在什么时间？比如“明天早上7点”“20分钟后”或“每个工作日7点半”。"
_CANNOT_RING = "（这个窗口收不到提醒，请在 xiaoda shell 或其他聊天渠道里设置。）"
_TOO_MANY = f"您已经有 {MAX_ALARMS_A_CUSTOMER} 个闹钟了，请先取消一些再设置。"
_SHORTEST_REPEAT = timedelta(minutes=1)


class AlarmForm(Form):
    def __init__(self, shelf: AlarmShelf) -> None:
        self._shelf = shelf

    def shown(self, case: Case) -> dict[str, Any]:
        return {"time": None, "repeat": None, "note": case.values.get("note")} | case.results

    def _add(self, case: Case, wanted: Sequence[Alarm], opening: str) -> End:
        kept = []
        for alarm in wanted:
            if key := self._shelf.add(case.heard.conversation, alarm):
                kept.append(alarm)
                case.speak_of(SUBJECT, str(key))
        if not kept:
            return End(_TOO_MANY, "failed")
        note_result(case, kept[0])
        times = "和".join(alarm.spoken_time(case.now) for alarm in kept)
        note = f"，到时提醒您{kept[0].note}" if kept[0].note else ""
        remarks = _TOO_MANY * (len(kept) < len(wanted)) + _CANNOT_RING * (not case.heard.has_outbox)
        return End(f"{opening}{times}{note}。{remarks}")


def note_result(case: Case, alarm: Alarm) -> None:
    time = f"{alarm.due:%Y-%m-%dT%H:%M}"
    case.results |= {"time": time, "repeat": alarm.repeat, "note": alarm.note or None}


def alarm_at(case: Case, when: When, note: str) -> Alarm | Ask:
    """The alarm, moved by the slot `shift`, or the question that is still open."""
    if not when.is_one_day and not when.repeat and not when.repeat_if_timed:
        return Ask("time", "请问具体是哪一天？")
    resolved = when.resolve(case.now)
    if not isinstance(resolved.start, datetime) or not when.has_clock:
        day = spoken_day(when.day, case.now) if when.day and not when.repeat else ""
        return Ask("time", f"请问是{day}几点？")
    shift = timedelta(seconds=case.values.get("shift", 0))
    alarm = Alarm(resolved.start + shift, note, resolved.repeat)
    if alarm.due <= case.now:
        problem = f"{spoken(alarm.due, case.now)} 已经过去了，请换一个时间。"
    elif (again := alarm.after(alarm.due)) and again - alarm.due < _SHORTEST_REPEAT:
        problem = "重复的间隔至少要 1 分钟，请换一个时间。"
    elif alarm.repeat and alarm.due.date() != resolved.start.date():
        problem = "这样会跨到另一天，请直接告诉我新的时间。"
    else:
        return alarm
    case.forget("time", "shift", MORE_TIMES)
    return Ask("time", problem, is_retry=True)


class SetAlarm(AlarmForm):
    giving_up = re.compile("取消.{0,4}(?:闹钟|闹铃|提醒)|不用(?:叫|提醒)")
    _TIME = AlarmTime()
    _SLOTS = (
        Slot("shift", Shift()),
        Slot("time", _TIME, ("时间",)),
        Slot(MORE_TIMES, _TIME, is_named_only=True),
        Slot("note", Note()),
    )

    def slots(self, case: Case) -> Sequence[Slot]:
        return self._SLOTS

    def step(self, case: Case) -> Step:
        if "time" not in case.values:
            return Ask("time", _ASK_TIME)
        times = [When.load(case.values["time"])]
        times += [When.load(more).over(times[0]) for more in case.values.get(MORE_TIMES, [])]
        wanted = []
        for when in times:
            alarm = alarm_at(case, when, case.values.get("note", ""))
            if isinstance(alarm, Ask):
                return alarm
            wanted.append(alarm)
        return self._add(case, wanted, "好的，闹钟已定在")


class ListAlarms(AlarmForm):
    _SLOTS = (Slot("which", Time()),)

    def slots(self, case: Case) -> Sequence[Slot]:
        return self._SLOTS

    def step(self, case: Case) -> Step:
        listed = self._shelf.pending(case.heard.conversation)
        opening = f"您有 {len(listed)} 个闹钟："
        count = len(listed)
        if listed and "which" in case.values:
            when = When.load(case.values["which"])
            fitting = [each for each in listed if when.matches(each.due, each.repeat, case.now)]
            count = len(fitting)
            opening = f"那个时间有 {count} 个闹钟：" if fitting else f"那个时间没有闹钟。{opening}"
            listed = fitting or listed
        case.results["count"] = count
        if not listed:
            return End(NO_ALARMS, offer="alarm_set")
        keys = [str(alarm.id) for alarm in listed]
        case.speak_of(SUBJECT, keys[0] if len(keys) == 1 else None, options=keys)
        return End(f"{opening}\n{numbered([alarm.spoken(case.now) for alarm in listed])}")

    def shown(self, case: Case) -> dict[str, Any]:
        return case.results
