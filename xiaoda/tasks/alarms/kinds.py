"""The values in talk about alarms."""

import re
from collections.abc import Iterator
from dataclasses import replace

from xiaoda.tasks.forms.kinds import Time
from xiaoda.tasks.forms.said import CLAIMED, Said
from xiaoda.tasks.forms.slot import Kind, Mention
from xiaoda.tasks.forms.texts import MAX_TEXT_CHARACTERS
from xiaoda.time.durations import find_durations
from xiaoda.time.grammar import find_times
from xiaoda.time.when import When

#: The slot for the second time of 七点和八点.
MORE_TIMES = "more_times"

_NOTE_CUE = re.compile(
    r"(?:提醒|提示|通知|告诉|叫醒?|喊醒?|催)(?:一下|下)?我(?:一下|一声|下(?![班课楼单车午周个]))?|"
    r"(?:备注|内容|标签|事项|名字)(?:是|写|为|叫|改成|改为|:)*"
)
_CUED_NOTE = re.compile(rf"(?:{_NOTE_CUE.pattern})(?:在?{CLAIMED}+|[,:])*(?P<note>[^{CLAIMED}]+)")
_IS_TIMER = re.compile(r"计时|定时|睡|眯|休息|闹钟|闹铃|再")
_EARLIER = re.compile(r"提前|提早|早|往前[调挪推移]?|调早")
_LATER = re.compile(r"推迟|推后|延[后迟长]|晚|迟|往后[调挪推移延]?|顺延")
_FRAME = re.compile(r"闹钟|闹铃|提醒|[设定]置?一?个|谢谢|^(?:好吗|可以吗|行吗|好不好|别忘了|记得)$")


class AlarmTime(Time):
    def find(self, said: Said) -> Iterator[Mention]:
        """In 晚上九点提醒我明天要带伞, the second time is a part of the note."""
        mentions = list(super().find(said)) or list(self._timers(said))
        cue = _NOTE_CUE.search(said.unread)
        before = [each for each in mentions if cue and each.start < cue.start()]
        if any(each.problem or When.load(each.value).has_clock for each in before):
            mentions = before
        for mention in mentions:
            is_further = mention is not mentions[0] and said.text[mention.start - 1] in "和、跟及"
            yield replace(mention, slot=MORE_TIMES) if is_further else mention

    def answer(self, said: Said) -> Mention | None:
        """A bare 7 is an hour, and a bare 十分钟 counts from now."""
        text = said.leftover
        for completed in (f"{text}点", f"{text}后"):
            for found in find_times(completed, said.now):
                if found.when and found.end - found.start == len(completed):
                    return Mention(found.when.dump(), 0, len(said.text))
        return None

    def _timers(self, said: Said) -> Iterator[Mention]:
        if _IS_TIMER.search(said.unread):
            for duration in find_durations(said.unread)[:1]:
                when = When(moment=said.now + duration.length)
                yield Mention(when.dump(), duration.start, duration.end)


class Shift(Kind):
    """推迟半小时 or 提前十分钟, in seconds."""

    def find(self, said: Said) -> Iterator[Mention]:
        for duration in find_durations(said.unread):
            before = said.unread[max(duration.start - 4, 0) : duration.start].rstrip("个了")
            for sign, words in ((-1, _EARLIER), (1, _LATER)):
                if cue := re.search(f"(?:{words.pattern})$", before):
                    seconds = sign * duration.length.total_seconds()
                    yield Mention(seconds, duration.start - len(cue[0]), duration.end)


class Length(Kind):
    """Any duration, in seconds."""

    def find(self, said: Said) -> Iterator[Mention]:
        for duration in find_durations(said.unread):
            yield Mention(duration.length.total_seconds(), duration.start, duration.end)


class Note(Kind):
    """What follows 提醒我, or else what the slot tagger took for the note."""

    def find(self, said: Said) -> Iterator[Mention]:
        spans = [match.span("note") for match in _CUED_NOTE.finditer(said.unread)]
        spans += [(start, end) for _, start, end in said.entities("note")]
        for start, end in spans:
            if mention := _note(said, start, min(end, start + MAX_TEXT_CHARACTERS)):
                return iter([mention])
        return iter([])


def _note(said: Said, start: int, end: int) -> Mention | None:
    """The span, less its lead-in and the clauses that only go on with the request."""
    lead_in = re.compile("(?:记得|别忘了?|不要忘了?|记着|在$|该|的)*").match(said.text, start, end)
    start = lead_in.end() if lead_in else start
    for clause in re.compile(r"[^,。;!?]+").finditer(said.text, start, end):
        if _FRAME.search(clause[0]) and clause.start() > start:
            end = clause.start()
            break
    words = re.sub(
        r"(?:[,。;!?~吧啊呀哦吗]|好吗|可以吗|行吗|好不好|谢谢你?)*$", "", said.text[start:end]
    )
    words = re.sub(r"的?(?:闹钟|闹铃|提醒)$", "", words)
    if len(words) < 2 or _FRAME.search(words):
        return None
    return Mention(said.typed(start, start + len(words)), start, start + len(words))
