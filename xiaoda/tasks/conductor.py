"""One turn of a conversation: a task begins, goes on or is repaired, or a question is answered."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from xiaoda.dialogue import wording
from xiaoda.dialogue.responder import Responder
from xiaoda.dialogue.turn import Heard, Memory, Reply
from xiaoda.tasks.forms import signals
from xiaoda.tasks.forms.draft import CONFIRMATION, Draft
from xiaoda.tasks.forms.filling import Filling, read_filling
from xiaoda.tasks.forms.form import Ask, Case
from xiaoda.tasks.forms.picking import NUMBER_SLOT
from xiaoda.tasks.forms.said import Said
from xiaoda.tasks.routing import Route, Router
from xiaoda.tasks.stack import RETRY, Stack
from xiaoda.tasks.task import Task

_NOT_UNDERSTOOD = "抱歉，我没看明白。"
_WHAT_IS_WRONG = "请问哪里不对？直接告诉我正确的内容就行。"
_SAY_IT_AGAIN = "请再说一次。"
#: Words with one of these intents are no reason, name or place, though they have the shape.
_SMALL_TALK = ("greet", "thank", "ask_abilities", "chitchat", "goodbye", "out_of_scope")


class Conductor:
    def __init__(self, tasks: Mapping[str, Task], responder: Responder) -> None:
        self.tasks = tasks
        self.responder = responder
        self.router = Router(tasks)

    def take_turn(self, heard: Heard, memory: Memory, now: datetime) -> list[Reply]:
        """The replies; `memory` is brought up to date with them."""
        return _Turn(self, heard, memory, now).take()


class _Turn:
    def __init__(self, conductor: Conductor, heard: Heard, memory: Memory, now: datetime) -> None:
        self._tasks, self._router = conductor.tasks, conductor.router
        self._responder = conductor.responder
        self._heard, self._memory = heard, memory
        self._said = Said(heard, now)
        self._text = self._said.text
        self._stack = Stack(self._tasks, heard, memory, now, self._responder.person().text)
        self._offered = self._tasks.get(memory.offered_task or "")
        memory.offered_task = None

    def take(self) -> list[Reply]:
        if draft := self._stack.top:
            self._go_on(draft)
        else:
            self._begin()
        self._stack.remember()
        return self._stack.replies

    def _begin(self) -> None:
        if self._offered and signals.says_yes(self._text) and not self._memory.offered:
            route: Route | None = Route(self._offered, is_certain=True, refers_back=True)
        else:
            route = self._router.followed_up(self._said, self._stack.case())
            route = route or self._router.named(self._said)
        is_taken = self._heard.fixed_answer or self._responder.is_a_pick(self._heard, self._memory)
        if route is None or is_taken:
            self._answer(self._responder.respond(self._heard, self._memory))
        elif answer := self._answer_instead_of(route):
            self._answer(answer, route.task)
        else:
            self._start(route)

    def _answer_instead_of(self, route: Route) -> Reply | None:
        """The FAQ's answer to a question that only sounds like a task."""
        is_about_rules = signals.asks_about_the_rules(self._text)
        names_a_case = any(each.name in ("order", "phone") for each in self._heard.entities)
        is_wanted = route.is_certain or signals.is_a_request(self._text)
        if names_a_case or (is_wanted and not is_about_rules):
            return None
        return self._responder.known_answer(self._heard, demo_too=is_about_rules)

    def _answer(self, reply: Reply, related: Task | None = None) -> None:
        if reply.source == "faq":
            self._memory.offered, self._memory.misses = [], 0
        if reply.source in ("faq", "suggest", "fallback"):
            related = related or self._router.related(self._text)
        if related:
            reply = replace(reply, choices=(*reply.choices, related.title))
        self._stack.replies.append(reply)

    def _start(self, route: Route) -> None:
        self._memory.offered, self._memory.misses = [], 0
        case = self._stack.case(self._stack.push(route.task))
        case.refers_back = route.refers_back or signals.refers_back(self._text)
        asking, case.draft.asking = case.draft.asking, None
        filling = self._read(case)
        case.draft.asking = asking
        self._fill(case, filling)

    def _go_on(self, draft: Draft) -> None:
        stack, text = self._stack, self._text
        case, task = stack.case(draft), self._tasks[draft.task]
        filling = self._read(case)
        route = None if filling.is_plain else self._router.named(self._said)
        if filling.is_a_guess and route and not (route.is_certain or signals.is_a_request(text)):
            route = None
        gives_up = signals.gives_up(text) or (
            task.form.giving_up and task.form.giving_up.search(text)
        )

        if filling.is_plain and not draft.is_unsettled and not self._agrees(case, filling):
            self._fill(case, filling)
        elif self._heard.sure_intent == "ask_human":
            stack.cancel_all()
            stack.replies.append(self._responder.person())
        elif route and route.task is not task and not self._is_only_giving_up(route, task):
            self._switch(route, draft)
        elif gives_up and (filling.is_a_guess or not filling):
            stack.cancel(draft)
        elif draft.asking in (CONFIRMATION, RETRY) and self._agrees(case, filling):
            stack.advance(case, is_confirmed=draft.asking == CONFIRMATION)
        elif (
            len(draft.options) == 1
            and draft.asking == NUMBER_SLOT.name
            and self._agrees(case, filling)
        ):
            self._fill(case, Filling({NUMBER_SLOT.name: 1}))
        elif aside := self._aside(filling, is_on_topic=bool(route)):
            stack.replies.append(aside)
            stack.advance(case)
        elif filling and not draft.is_unsettled and not self._is_small_talk(filling):
            self._fill(case, filling)
        else:
            self._without_an_answer(case, is_on_topic=bool(route))

    def _agrees(self, case: Case, filling: Filling) -> bool:
        """A yes that changes nothing, though it may repeat a value, as 确认退货 does."""
        is_new = any(case.values.get(name) != value for name, value in filling.values.items())
        return signals.says_yes(self._text) and not (is_new and not filling.is_a_guess)

    def _is_only_giving_up(self, route: Route, task: Task) -> bool:
        """不订票了 and 确认取消 answer the open task, whichever task they resemble."""
        own_words = task.form.giving_up and task.form.giving_up.search(self._text)
        asks_for_more = route.task.keywords.search(signals.after_giving_up(self._text))
        is_an_answer = signals.says_yes(self._text) or signals.gives_up(self._text)
        return bool(own_words or (is_an_answer and not asks_for_more))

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
            return self._responder.known_answer(self._heard)
        is_a_question = signals.is_a_question(self._text)
        if (filling or is_on_topic) and not is_a_question:
            return None
        if answer := self._responder.known_answer(self._heard):
            return answer
        if self._heard.sure_intent in ("greet", "ask_abilities"):
            return self._responder.courtesy(self._heard)
        is_elsewhere = self._heard.sure_intent == "ask_question" and not is_on_topic
        if is_a_question and (is_elsewhere or filling.is_a_guess):
            return Reply(wording.NO_ANSWER_FOR_NOW, "fallback")
        return None

    def _is_small_talk(self, filling: Filling) -> bool:
        """今天好累 names a day, but does not choose one."""
        return self._heard.sure_intent in _SMALL_TALK and self._heard.confidence > 0.85

    def _without_an_answer(self, case: Case, *, is_on_topic: bool) -> None:
        draft, intent = case.draft, self._heard.sure_intent
        is_yes_or_no = draft.asking in (CONFIRMATION, RETRY) or len(draft.options) == 1
        if signals.says_it_is_wrong(self._text) and draft.asking == CONFIRMATION:
            self._stack.ask(case, Ask(CONFIRMATION, _WHAT_IS_WRONG))
        elif intent in ("cancel", "goodbye") or (is_yes_or_no and signals.says_no(self._text)):
            self._stack.cancel(draft)
        elif is_on_topic or signals.says_yes(self._text) or intent == "thank":
            self._stack.advance(case)
        else:
            self._stack.advance(case, preface=_NOT_UNDERSTOOD, has_failed=True)

    def _read(self, case: Case) -> Filling:
        said, task = Said(self._heard, case.now), self._tasks[case.draft.task]
        filling = read_filling(said, task.form.slots(case), case.draft)
        case.leftover = said.leftover
        return filling

    def _fill(self, case: Case, filling: Filling) -> None:
        if not case.draft.is_unsettled:
            case.changed = filling.apply_to(case.draft)
        for slot, problem in filling.problems.items():
            self._stack.ask(case, Ask(slot, problem + _SAY_IT_AGAIN, is_retry=True))
            return
        self._stack.advance(case)
