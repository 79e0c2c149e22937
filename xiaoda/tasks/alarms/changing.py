"""The forms that change, snooze and cancel an alarm that the customer picks."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from xiaoda.tasks.alarms.kinds import AlarmTime, Length, Shift
from xiaoda.tasks.alarms.setting import NO_ALARMS, SUBJECT, AlarmForm, alarm_at, note_result
from xiaoda.tasks.alarms.shelf import Alarm
from xiaoda.tasks.forms.form import Ask, Case, Confirm, End, Step
from xiaoda.tasks.forms.kinds import Choice, Time
from xiaoda.tasks.forms.picking import NUMBER_SLOT, mentions, numbered, pick
from xiaoda.tasks.forms.slot import Slot
from xiaoda.tasks.forms.texts import Text
from xiaoda.time.spoken import spoken
from xiaoda.time.when import When

_USUAL_SNOOZE = timedelta(minutes=10)
#: So soon after a ring, 关掉闹钟 and 推迟十分钟 are about the alarm that rang.
_STILL_RINGING = timedelta(minutes=5)
_NO_PART_OF_A_NOTE = re.compile(
    "闹钟|闹铃|警报|提醒|取消|删除?|关闭?|去掉|移除|清除|清空|撤销|停止?|修改|更改|调整?|设置|[设定]|"
    "推迟|延后|提前|叫醒?|不用|不需要|不|别|响|一?会儿?|稍后|等|睡|晚点|现在|之前|已经|一|到|成|为|有"
)


class _PickingForm(AlarmForm):
    def _picked(self, case: Case, question: str) -> Alarm | Ask | End:
        pending = {str(alarm.id): alarm for alarm in self._shelf.pending(case.heard.conversation)}
        if case.values.get("alarm") in pending:
            return pending[case.values["alarm"]]
        if not pending:
            return End(NO_ALARMS, "failed", offer="alarm_set")
        lines = {key: alarm.spoken(case.now) for key, alarm in pending.items()}
        fitting = self._fitting(case, list(pending.values()))
        keys = None if fitting is None else [str(alarm.id) for alarm in fitting]
        key = pick(case, SUBJECT, lines, keys, question)
        if isinstance(key, Ask):
            case.forget("which")
            return key
        case.values["alarm"] = key
        return pending[key]

    def _fitting(self, case: Case, pending: list[Alarm]) -> list[Alarm] | None:
        """The alarms that fit the time and the note that were said; None if neither was."""
        words = _NO_PART_OF_A_NOTE.sub("", case.leftover)
        named = [alarm for alarm in pending if alarm.note and mentions(words, alarm.note)]
        if "which" not in case.values:
            return named if named or len(words) >= 2 else None
        when = When.load(case.values["which"])
        timely = [alarm for alarm in pending if when.matches(alarm.due, alarm.repeat, case.now)]
        if named or len(words) >= 2:  # 明天不用叫我起床 is not about tomorrow's 开会.
            return [alarm for alarm in timely if alarm in named or not (named or alarm.note)]
        return timely

    def _ringing(self, case: Case, within: timedelta = _STILL_RINGING) -> Alarm | None:
        """The alarm that has just rung, unless the customer points at another."""
        rung = self._shelf.just_rung(case.heard.conversation, case.now)
        topic = case.topics.get(SUBJECT)
        is_pointing = case.draft.asking or case.values.keys() & {"which", NUMBER_SLOT.name}
        if not rung or is_pointing or case.now - rung.due > within:
            return None
        return None if topic and topic.spoken_at > rung.due.timestamp() + 1 else rung

    def _ring_again(self, case: Case, note: str, length: timedelta) -> End:
        return self._add(case, [Alarm(case.now + length, note)], "好的，闹钟已推迟到")

    def _keep(self, case: Case, alarm: Alarm, opening: str) -> End:
        self._shelf.update(alarm)
        case.speak_of(SUBJECT, str(alarm.id))
        note_result(case, alarm)
        note = f"，到时提醒您{alarm.note}" if alarm.note else ""
        return End(f"{opening}{alarm.spoken_time(case.now)}{note}。")


class ChangeAlarm(_PickingForm):
    _TIME = AlarmTime()
    _SLOTS = (
        NUMBER_SLOT,
        Slot("shift", Shift()),
        Slot("time", _TIME),
        Slot("which", _TIME, takes_old=True, also_answers=NUMBER_SLOT.name),
        Slot("note", Text(["备注", "内容", "改成提醒我", "改为提醒我"])),
    )

    def slots(self, case: Case) -> Sequence[Slot]:
        return self._SLOTS

    def step(self, case: Case) -> Step:
        values = case.values
        if values.get("shift", 0) > 0 and "time" not in values and (rung := self._ringing(case)):
            return self._ring_again(case, rung.note, timedelta(seconds=values["shift"]))
        if "time" in case.changed and self._names_the_alarm(case):
            values["which"] = values.pop("time")
        old = self._picked(case, "要修改哪一个闹钟？")
        if not isinstance(old, Alarm):
            return old
        if not values.keys() & {"time", "shift", "note"}:
            return Ask("time", f"这个闹钟现在是{old.spoken(case.now)}，要改到什么时间？")
        new = alarm_at(case, self._new_time(case, old), values.get("note", old.note))
        if isinstance(new, Ask):
            return new
        return self._keep(case, replace(new, id=old.id), "好的，闹钟已改到")

    def _names_the_alarm(self, case: Case) -> bool:
        """修改7点的闹钟 gives the old time, where 闹钟改到7点 gives the new one."""
        gives_a_target = re.search(
            "[改换调挪推延][一下回]*[成到为至]|不对|不是|错", case.heard.text
        )
        return not (
            case.draft.asking or case.refers_back or gives_a_target or "which" in case.values
        )

    def _new_time(self, case: Case, old: Alarm) -> When:
        earlier = When.of(old.due, old.repeat)
        return When.load(case.values["time"]).over(earlier) if "time" in case.values else earlier


class SnoozeAlarm(_PickingForm):
    _SLOTS = (NUMBER_SLOT, Slot("length", Length()), Slot("which", Time()))

    def slots(self, case: Case) -> Sequence[Slot]:
        return self._SLOTS

    def step(self, case: Case) -> Step:
        length = timedelta(seconds=case.values.get("length", _USUAL_SNOOZE.total_seconds()))
        if rung := self._ringing(case, within=timedelta.max):
            return self._ring_again(case, rung.note, length)
        if "length" in case.values and not self._shelf.pending(case.heard.conversation):
            return self._add(case, [Alarm(case.now + length)], "好的，闹钟已定在")
        alarm = self._picked(case, "要推迟哪一个闹钟？")
        if not isinstance(alarm, Alarm):
            return alarm
        return self._keep(case, replace(alarm, due=alarm.due + length), "好的，闹钟已推迟到")


class CancelAlarm(_PickingForm):
    _ALL = Choice({"all": ["所有", "全部", "全都", "都", "全删", "全关", "清空", "一切"]})
    _SLOTS = (NUMBER_SLOT, Slot("which", Time()), Slot("all", _ALL))

    def slots(self, case: Case) -> Sequence[Slot]:
        return self._SLOTS

    def step(self, case: Case) -> Step:
        pending = self._shelf.pending(case.heard.conversation)
        fitting = self._fitting(case, pending)
        if "all" in case.values and (doomed := self._all_that_are_meant(case, pending, fitting)):
            return self._cancel(case, doomed)
        if fitting is None and (rung := self._ringing(case)):
            note_result(case, rung)
            rest = f"您还有 {len(pending)} 个闹钟会照常响，要取消请告诉我是哪一个。" * bool(pending)
            return End(f"好的，这次提醒结束了。{rest}")
        case.forget("all")
        alarm = self._picked(case, "要取消哪一个闹钟？")
        return self._cancel(case, [alarm]) if isinstance(alarm, Alarm) else alarm

    def commit(self, case: Case) -> Step:
        case.forget("which")
        return self.step(case)

    def _all_that_are_meant(
        self, case: Case, pending: list[Alarm], fitting: list[Alarm] | None
    ) -> list[Alarm]:
        if re.search("除了|其他|其余|别的|保留|留着", case.heard.text):
            return []
        if fitting is None and case.draft.options:
            return [alarm for alarm in pending if str(alarm.id) in case.draft.options]
        return pending if fitting is None else fitting

    def _cancel(self, case: Case, doomed: list[Alarm]) -> Step:
        """明天不用叫我了 spares a repeating alarm its one ring, and no more."""
        when = When.load(case.values.get("which", {}))
        is_for_a_day = when.day and not when.repeat
        repeating = [alarm for alarm in doomed if is_for_a_day and alarm.after(alarm.due)]
        if later := [alarm for alarm in repeating if not when.matches(alarm.due, None, case.now)]:
            line = later[0].spoken(case.now)
            return Confirm(f"这是重复的闹钟（{line}），只能跳过下一次或整个取消。要整个取消吗？")
        lines = [alarm.spoken(case.now) for alarm in doomed]
        for alarm in repeating:
            again = alarm.after(alarm.due) or alarm.due
            self._shelf.update(replace(alarm, due=again))
            skipped = spoken(alarm.due, case.now)
            lines[doomed.index(alarm)] = f"{skipped} 这一次（{spoken(again, case.now)} 起照常响）"
        self._shelf.remove([alarm for alarm in doomed if alarm not in repeating])
        note_result(case, doomed[0])
        case.results["count"] = len(doomed)
        if len(lines) == 1:
            return End(f"好的，已取消闹钟：{lines[0]}。")
        return End(f"好的，已取消 {len(lines)} 个闹钟：\n{numbered(lines)}")
