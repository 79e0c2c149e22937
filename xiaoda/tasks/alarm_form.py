"""The form that sets an alarm."""

from dataclasses import dataclass, field
from datetime import date

from xiaoda.clock import Clock
from xiaoda.dialogue.responder import Responder
from xiaoda.dialogue.turn import Heard, Memory, Reply
from xiaoda.tasks.alarms import MAX_ALARMS_A_CUSTOMER, Alarms
from xiaoda.time.plain import PlainTime, UnclearTimeError, read_time
from xiaoda.time.spoken import spoken

_ASK_TIME = "请问闹钟定在什么时间？比如“明天早上7点”或“20分钟后”。"
_ASK_HOUR = "请问具体是几点？"
_UNCLEAR = "这个时间我没看懂。目前只能设置单次闹钟，请给我一个确切的时间，比如“明天早上7点”。"
_PAST = "{time} 已经过去了，请换一个时间。"
_DONE = "好的，闹钟已定在{time}{note}。"
_CANNOT_RING = "（这个窗口收不到提醒，请在 xiaoda shell 或其他聊天渠道里设置。）"
_TOO_MANY = f"您已经有 {MAX_ALARMS_A_CUSTOMER} 个闹钟了，等它们响过之后再设置吧。"
_CANCELLED = "好的，这个闹钟不设了。"
_GIVEN_UP = "抱歉，我一直没弄清时间，这个闹钟先不设了。"

_MAX_FAILURES = 3
_ANSWERS = ("faq", "rule", "handoff")


@dataclass
class AlarmDraft:
    """What the customer has said so far. Each field is a slot in the domain."""

    alarm_day: str | None = None
    alarm_day_part: str | None = None
    alarm_note: str | None = None
    alarm_failures: int = 0

    @property
    def time(self) -> PlainTime:
        day = date.fromisoformat(self.alarm_day) if self.alarm_day else None
        return PlainTime(day, self.alarm_day_part)


@dataclass(frozen=True)
class Step:
    replies: list[Reply] = field(default_factory=list)
    #: None once the form has ended.
    draft: AlarmDraft | None = None


class AlarmForm:
    def __init__(self, alarms: Alarms, responder: Responder, clock: Clock) -> None:
        self._alarms = alarms
        self._responder = responder
        self._clock = clock

    def start(self, heard: Heard, memory: Memory) -> Step:
        """A guess of the NLU starts nothing, and nor does a question that only sounds like this."""
        reply = self._responder.respond(heard, memory)
        if heard.sure_intent != "alarm_set" or (
            reply.source in _ANSWERS and not self._names_a_moment(heard)
        ):
            return Step([reply])
        return self._fill(heard, memory, AlarmDraft())

    def go_on(self, heard: Heard, memory: Memory, draft: AlarmDraft) -> Step:
        is_an_answer = self._names_a_moment(heard) and heard.sure_intent != "ask_question"
        if is_an_answer:
            return self._fill(heard, memory, draft)
        if heard.sure_intent in ("cancel", "deny", "goodbye", "alarm_manage"):
            return Step([_status(_CANCELLED, "cancelled", draft)])

        aside = self._responder.respond(heard, memory)
        if aside.source == "handoff":
            return Step([_status(_CANCELLED, "cancelled", draft), aside])
        if aside.source in _ANSWERS or heard.sure_intent == "ask_question":
            return self._ask(_ASK_TIME, draft, after=aside)
        return self._fill(heard, memory, draft, is_retry=True)

    def _fill(
        self, heard: Heard, memory: Memory, draft: AlarmDraft, *, is_retry: bool = False
    ) -> Step:
        memory.offered, memory.misses = [], 0
        draft.alarm_note = heard.entities.get("note", draft.alarm_note)
        now = self._clock.now()
        try:
            found = read_time(heard.text, now, draft.time)
        except UnclearTimeError:
            return self._ask_again(_UNCLEAR, draft)
        if found.moment is None:
            has_progress = found != draft.time
            draft.alarm_day = found.day.isoformat() if found.day else None
            draft.alarm_day_part = found.day_part
            question = _ASK_HOUR if found.day or found.day_part else _ASK_TIME
            is_failure = is_retry and not has_progress
            return self._ask_again(question, draft) if is_failure else self._ask(question, draft)
        if found.moment <= now:
            draft.alarm_day = draft.alarm_day_part = None
            return self._ask_again(_PAST.format(time=spoken(found.moment, now)), draft)

        if not self._alarms.set(heard.conversation, found.moment, draft.alarm_note or ""):
            return Step([_status(_TOO_MANY, "failed", draft)])
        note = f"，到时提醒您{draft.alarm_note}" if draft.alarm_note else ""
        text = _DONE.format(time=spoken(found.moment, now), note=note)
        text += "" if heard.has_outbox else _CANNOT_RING
        return Step([_status(text, "done", draft, f"{found.moment:%Y-%m-%dT%H:%M}")])

    def _ask(self, question: str, draft: AlarmDraft, after: Reply | None = None) -> Step:
        asking = _status(question, "asking", draft)
        return Step([after, asking] if after else [asking], draft)

    def _ask_again(self, question: str, draft: AlarmDraft) -> Step:
        draft.alarm_failures += 1
        if draft.alarm_failures < _MAX_FAILURES:
            return self._ask(question, draft)
        return Step([_status(_GIVEN_UP + self._responder.person().text, "failed", draft)])

    def _names_a_moment(self, heard: Heard) -> bool:
        try:
            return read_time(heard.text, self._clock.now()).moment is not None
        except UnclearTimeError:
            return False


def _status(text: str, status: str, draft: AlarmDraft, time: str | None = None) -> Reply:
    slots = {"time": time, "note": draft.alarm_note}
    return Reply(text, "task", {"task": "alarm_set", "status": status, "slots": slots})
