"""One turn of a conversation: a task begins, goes on or is repaired, or a question is answered."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from xiaoda.dialogue import wording
from xiaoda.dialogue.escalation import reconsidered
from xiaoda.dialogue.responder import Responder
from xiaoda.dialogue.turn import Heard, Memory, Reply
from xiaoda.tasks.forms import signals
from xiaoda.tasks.forms.draft import CONFIRMATION, Draft
from xiaoda.tasks.forms.filling import Filling, read_filling
from xiaoda.tasks.forms.form import Ask, Case
from xiaoda.tasks.forms.picking import NUMBER_SLOT
from xiaoda.tasks.forms.said import Said, meaningful
from xiaoda.tasks.routing import Route, Router
from xiaoda.tasks.stack import RETRY, Stack
from xiaoda.tasks.task import Task

_NOT_UNDERSTOOD = "抱歉，我没看明白。"
_CANNOT_DO_WITHOUT = "不着急，有了这一项才能继续。"
_WHAT_IS_WRONG = "请问哪里不对？直接告诉我正确的内容就行。"
_VERY_SURE = 0.8
_LONGEST_SHRUG = 10
#: Words with one of these intents are no reason, name or place, though they have the shape.
_COURTESIES = ("greet", "thank", "ask_abilities", "goodbye")
_SMALL_TALK = (*_COURTESIES, "chitchat", "out_of_scope")


class Conductor:
    def __init__(self, tasks: Mapping[str, Task], responder: Responder) -> None:
        self.tasks = tasks
        self.responder = responder
        self.router = Router(tasks)

    def take_turn(self, heard: Heard, memory: Memory, now: datetime) -> list[Reply]:
        """The replies; `memory` is brought up to date with them."""
        return _Turn(self, reconsidered(heard), memory, now).take()


class _Turn:
    def __init__(self, conductor: Conductor, heard: Heard, memory: Memory, now: datetime) -> None:
        self._tasks, self._router = conductor.tasks, conductor.router
        self._responder = conductor.responder
        self._heard, self._memory = heard, memory
        self._said = Said(heard, now)
        self._text = self._said.text
        self._stack = Stack(self._tasks, heard, memory, now, self._responder.person)
        self._offered = self._tasks.get(memory.offered_task or "")
        self._related = self._tasks.get(memory.related_task or "")
        memory.offered_task = memory.related_task = None

    def take(self) -> list[Reply]:
        if urgent := self._responder.chatter.courtesy(self._heard, self._memory, only_urgent=True):
            return [urgent]
        if draft := self._stack.top:
            self._go_on(draft)
        else:
            self._begin()
        self._stack.remember()
        return self._responder.escalation.review(
            self._heard, self._memory, self._stack.replies, was_in_a_task=bool(draft)
        )

    def _begin(self) -> None:
        route = self._router.requested(self._said, self._stack.case())
        for task, is_wanted in ((self._offered, signals.says_yes), (self._related, signals.urges)):
            if task and is_wanted(self._text, task.own_words):
                route = Route(task, is_certain=True, refers_back=True)
        is_taken = self._heard.fixed_answer or self._responder.is_a_pick(self._heard, self._memory)
        if route is None or is_taken:
            self._answer(self._responder.respond(self._heard, self._memory))
        elif answer := self._answer_instead_of(route):
            self._memory.forget_offers()
            self._answer(answer, route.task if answer.source != "graph" else None)
        else:
            self._start(route)

    def _answer_instead_of(self, route: Route) -> Reply | None:
        """The answer to a question that only sounds like a task."""
        is_about_rules = signals.asks_about_the_rules(self._text)
        names_a_case = any(each.name in ("order", "phone") for each in self._heard.entities)
        is_wanted = route.is_certain or signals.is_a_request(self._text)
        is_sure = self._heard.sure_intent == route.task.name
        if (names_a_case and is_sure) or (is_wanted and not is_about_rules):
            return None
        return self._responder.known_answer(
            self._heard, self._memory, demo_too=is_about_rules and not names_a_case
        )

    def _answer(self, reply: Reply, related: Task | None = None) -> None:
        if reply.source in ("faq", "suggest", "fallback"):
            related = related or self._router.related(self._text)
        if related:
            self._memory.related_task = related.name
            reply = replace(reply, choices=(*reply.choices, related.title))
        self._stack.replies.append(reply)

    def _start(self, route: Route) -> None:
        self._memory.forget_offers()
        self._memory.question = self._memory.thing = self._memory.attribute = None
        case = self._stack.case(self._stack.push(route.task))
        case.refers_back = route.refers_back or signals.refers_back(self._text)
        asking, case.draft.asking = case.draft.asking, None
        filling = self._read(case)
        case.draft.asking = asking
        self._fill(case, filling)

    def _go_on(self, draft: Draft) -> None:
        stack, task = self._stack, self._tasks[draft.task]
        case = stack.case(draft)
        filling = self._read(case)
        route = None if filling.is_plain else self._router.named(self._said)

        if self._agrees(case, filling, task):
            self._take_yes(case)
        elif filling.is_plain:
            self._fill(case, filling)
        elif self._heard.sure_intent == "ask_human":
            stack.leave_to_a_person()
            stack.replies.append(self._responder.escalation.request())
        elif route and self._interrupts(route, task, filling):
            self._switch(route, draft)
        elif task.is_given_up_by(self._text) and (filling.is_a_guess or not filling):
            stack.cancel(draft)
        elif aside := self._aside(filling, is_on_topic=bool(route)):
            stack.replies.append(aside)
            stack.advance(case)
        elif filling and not self._is_small_talk(filling):
            self._fill(case, filling)
        else:
            self._without_an_answer(case, is_on_topic=bool(route and route.task is task))

    def _agrees(self, case: Case, filling: Filling, task: Task) -> bool:
        """A yes that changes nothing, though it may repeat a value, as 确认退货 does."""
        is_new = any(case.values.get(name) != value for name, value in filling.values.items())
        is_a_yes = signals.says_yes(self._text, task.own_words)
        return is_a_yes and _takes_yes_or_no(case.draft) and (filling.is_a_guess or not is_new)

    def _take_yes(self, case: Case) -> None:
        if case.draft.asking == NUMBER_SLOT.name:
            self._fill(case, Filling({NUMBER_SLOT.name: 1}))
        else:
            self._stack.advance(case, is_confirmed=case.draft.asking == CONFIRMATION)

    def _interrupts(self, route: Route, task: Task, filling: Filling) -> bool:
        """不订票了 and 快递太慢了 may answer the open task, whichever other they resemble."""
        if route.task is task or self._shrugs():
            return False
        if task.is_given_up_by(self._text):
            return len(meaningful(signals.after_giving_up(self._text))) >= 2
        is_explicit = route.is_certain or signals.is_a_request(self._text)
        return is_explicit or not (filling.is_a_guess or self._heard.confidence < _VERY_SURE)

    def _switch(self, route: Route, draft: Draft) -> None:
        if answer := self._answer_instead_of(route):
            self._stack.replies.append(answer)
            self._stack.advance(self._stack.case(draft))
            return
        if signals.turns_away(self._text):
            self._stack.cancel(draft, resumes=False)
        self._start(route)

    def _aside(self, filling: Filling, *, is_on_topic: bool) -> Reply | None:
        """The reply to a question in the middle of a task."""
        if self._heard.fixed_answer:
            return self._responder.known_answer(self._heard, self._memory)
        if self._heard.sure_intent in ("greet", "ask_abilities") and not filling:
            return self._responder.chatter.courtesy(self._heard, self._memory)
        is_a_question = signals.is_a_question(self._text)
        is_elsewhere = self._heard.sure_intent == "ask_question" and not is_on_topic
        if not is_a_question and (filling or self._shrugs() or not is_elsewhere):
            return None
        if answer := self._responder.known_answer(self._heard, self._memory):
            return answer
        if is_a_question and (is_elsewhere or filling.is_a_guess):
            return Reply(wording.NO_ANSWER_FOR_NOW, "fallback")
        return None

    def _shrugs(self) -> bool:
        is_short = len(self._text) <= _LONGEST_SHRUG
        return is_short and signals.shrugs(self._text) and not signals.is_a_question(self._text)

    def _is_small_talk(self, filling: Filling) -> bool:
        """今天好累 names a day, but does not choose one."""
        intents = _COURTESIES if filling.is_a_remark else _SMALL_TALK
        return self._heard.intent in intents and self._heard.confidence > _VERY_SURE

    def _without_an_answer(self, case: Case, *, is_on_topic: bool) -> None:
        draft, intent = case.draft, self._heard.sure_intent
        if signals.says_it_is_wrong(self._text) and draft.asking == CONFIRMATION:
            self._stack.ask(case, Ask(CONFIRMATION, _WHAT_IS_WRONG))
        elif intent in ("cancel", "goodbye") or (
            _takes_yes_or_no(draft) and signals.says_no(self._text)
        ):
            self._stack.cancel(draft)
        elif is_on_topic or signals.says_yes(self._text) or intent == "thank":
            self._stack.advance(case)
        else:
            preface = _CANNOT_DO_WITHOUT if self._shrugs() else _NOT_UNDERSTOOD
            self._stack.advance(case, preface=preface, has_failed=True)

    def _read(self, case: Case) -> Filling:
        said, task = Said(self._heard, case.now), self._tasks[case.draft.task]
        said.claim_all(signals.NOT_DOING_IT)
        filling = read_filling(said, task.form.slots(case), case.draft)
        case.leftover = said.leftover
        return filling

    def _fill(self, case: Case, filling: Filling) -> None:
        if case.draft.is_unsettled:
            filling = Filling()
        case.changed = filling.apply_to(case.draft)
        for slot, problem in filling.problems.items():
            self._stack.ask(case, Ask(slot, problem, is_retry=True))
            return
        self._stack.advance(case)


def _takes_yes_or_no(draft: Draft) -> bool:
    is_the_only_option = draft.asking == NUMBER_SLOT.name and len(draft.options) == 1
    return is_the_only_option or draft.asking in (CONFIRMATION, RETRY)
