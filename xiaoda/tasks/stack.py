"""The open tasks of one conversation during one turn: starting, advancing and ending them."""

import logging
from collections.abc import Mapping
from datetime import datetime

from xiaoda.dialogue import wording
from xiaoda.dialogue.turn import Heard, Memory, Reply
from xiaoda.tasks.backends.contract import BackendError, OutcomeUnknownError
from xiaoda.tasks.forms.draft import CONFIRMATION, Draft, Topic
from xiaoda.tasks.forms.form import Ask, Case, Confirm, End, Step
from xiaoda.tasks.task import Task

logger = logging.getLogger(__name__)

_MAX_OPEN_TASKS = 3
_FAILURES_BEFORE_A_PERSON, _FAILURES_BEFORE_GIVING_UP = 3, 8

_YES_OR_NO = ("确认", "算了")
_HOW_TO_LEAVE = "不想继续的话，回复“算了”即可。"
_GIVEN_UP = "抱歉，我一直没弄明白，“{title}”就先不办了。"
_CANCELLED = "好的，“{title}”先不办了。"
_LEFT_TO_A_PERSON = "好的，“{title}”还没有提交，请人工客服接着为您办理。"
_BACK_TO = "我们接着办“{title}”。"
_NOTHING_DONE = "抱歉，系统暂时连不上，这次没有办理。您填的内容都还在，请稍后回复“重试”。"
_NOT_YET_KNOWN = (
    "“{title}”已经发给系统，但没有收到回应，暂时还不确定是否办成。"
    "您填的内容都还在，请稍后回复“重试”，我会核实结果，不会重复办理。"
)
_LEFT_UNKNOWN = "好的。不过刚才的“{title}”还不确定是否办成，请稍后查询或联系人工客服核实。"
#: Stands in `Draft.asking` after a look-up has failed.
RETRY = "retry"


class Stack:
    """The last draft is the one being talked about; those under it are suspended."""

    def __init__(
        self, tasks: Mapping[str, Task], heard: Heard, memory: Memory, now: datetime, person: str
    ) -> None:
        """`person` is the sentence that offers one."""
        self._tasks = tasks
        self._heard = heard
        self._memory = memory
        self._now = now
        self._person = person
        # A task that was switched off meanwhile, or begun on demo data, cannot go on.
        self._drafts = [
            draft
            for draft in (Draft(**each) for each in memory.tasks)
            if draft.task in tasks and tasks[draft.task].form.is_demo == draft.is_demo
        ]
        self._topics = {each["subject"]: Topic(**each) for each in memory.topics}
        self.replies: list[Reply] = []

    @property
    def top(self) -> Draft | None:
        return self._drafts[-1] if self._drafts else None

    def case(self, draft: Draft | None = None) -> Case:
        return Case(draft or Draft(""), self._heard, self._now, self._topics)

    def remember(self) -> None:
        self._memory.tasks = list(map(vars, self._drafts))
        self._memory.topics = list(map(vars, self._topics.values()))

    def push(self, task: Task) -> Draft:
        """A task that is open already comes to the top as it was left."""
        known = (draft for draft in self._drafts if draft.task == task.name)
        draft = next(known, None) or Draft(task.name, task.title, task.form.is_demo)
        others = [each for each in self._drafts if each is not draft]
        self._drafts = [*others, draft][-_MAX_OPEN_TASKS:]
        return draft

    def advance(
        self, case: Case, *, is_confirmed: bool = False, preface: str = "", has_failed: bool = False
    ) -> None:
        draft = case.draft
        try:
            step = self._step(case, is_confirmed)
        except BackendError as error:
            logger.error("The back end failed in %s: %s", draft.task, error)
            draft.is_unsettled |= isinstance(error, OutcomeUnknownError)
            draft.asking = CONFIRMATION if is_confirmed else RETRY
            text = _NOT_YET_KNOWN.format(title=draft.title) if draft.is_unsettled else _NOTHING_DONE
            self._say(case, f"{text}\n{self._person}", "failed", ("重试", "算了"))
            return
        if isinstance(step, End):
            self.end(case, step)
        else:
            self.ask(case, step, preface=preface, has_failed=has_failed)

    def ask(
        self, case: Case, step: Ask | Confirm, *, preface: str = "", has_failed: bool = False
    ) -> None:
        draft = case.draft
        ask = step if isinstance(step, Ask) else Ask(CONFIRMATION, step.text, _YES_OR_NO)
        if ask.slot != draft.asking or (case.changed and not (has_failed or ask.is_retry)):
            draft.failures = 0
        draft.asking = ask.slot
        draft.failures += has_failed or ask.is_retry
        if draft.failures >= _FAILURES_BEFORE_GIVING_UP:
            self.end(case, End(_GIVEN_UP.format(title=draft.title), "failed", offers_a_person=True))
            return
        text = ask.text if ask.is_retry else preface + ask.text
        if draft.failures >= _FAILURES_BEFORE_A_PERSON:
            text += f"\n{self._person}{_HOW_TO_LEAVE}"
        self._say(case, text, "asking", tuple(ask.choices))

    def cancel(self, draft: Draft, *, resumes: bool = True) -> None:
        text = _LEFT_UNKNOWN if draft.is_unsettled else _CANCELLED
        end = End(text.format(title=draft.title), "cancelled")
        self.end(self.case(draft), end, resumes=resumes)

    def leave_to_a_person(self) -> None:
        for draft in list(self._drafts):
            text = _LEFT_UNKNOWN if draft.is_unsettled else _LEFT_TO_A_PERSON
            self.end(
                self.case(draft), End(text.format(title=draft.title), "cancelled"), resumes=False
            )

    def end(self, case: Case, end: End, *, resumes: bool = True) -> None:
        self._drafts = [draft for draft in self._drafts if draft is not case.draft]
        offered = None if self._drafts else self._tasks.get(end.offer or "")
        self._memory.offered_task = offered.name if offered else None
        text = f"{end.text}\n{self._person}" if end.offers_a_person else end.text
        self._say(case, text, end.status, (offered.title,) if offered else ())
        if resumes and self.top:
            self.top.asking = None  # It may take up what was learned meanwhile, such as an order.
            self.advance(self.case(self.top), preface=_BACK_TO.format(title=self.top.title))

    def _step(self, case: Case, is_confirmed: bool) -> Step:
        task = self._tasks[case.draft.task]
        if case.draft.is_unsettled:  # Checking again would only trip over its own success.
            waiting = Ask(CONFIRMATION, _NOT_YET_KNOWN.format(title=task.title), ("重试", "算了"))
            return task.form.commit(case) if is_confirmed else waiting
        step = task.form.step(case)
        return task.form.commit(case) if is_confirmed and isinstance(step, Confirm) else step

    def _say(self, case: Case, text: str, status: str, choices: tuple[str, ...]) -> None:
        form = self._tasks[case.draft.task].form
        trace = {"task": case.draft.task, "status": status, "slots": form.shown(case)}
        self.replies.append(Reply(wording.DEMO_MARK * form.is_demo + text, "task", trace, choices))
