"""Which task a message asks for, given the turns before it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from xiaoda.tasks.forms.draft import Draft
from xiaoda.tasks.forms.filling import Filling, read_filling
from xiaoda.tasks.forms.form import Case
from xiaoda.tasks.forms.said import Said
from xiaoda.tasks.forms.signals import is_a_question
from xiaoda.tasks.task import Task
from xiaoda.text.normalize import bare

#: For so long, 那帮我退了吧 is about what was last spoken of.
_TOPIC_SECONDS = 15 * 60
_LONGEST_BARE = 50
_NEGATED = re.compile("(?:不|别|不用|不要|不想|没)再?$")


@dataclass(frozen=True)
class Route:
    task: Task
    #: It is a button's text or a follow-up, so that there is no doubt of what is wanted.
    is_certain: bool = False
    refers_back: bool = False


class Router:
    def __init__(self, tasks: Mapping[str, Task]) -> None:
        self._tasks = tasks
        self._by_title = {bare(task.title): task for task in tasks.values()}

    def requested(self, said: Said, case: Case) -> Route | None:
        """The task that a message asks for when none is open."""
        named, followed_up = self.named(said), self._followed_up(said, case)
        if named and followed_up and named.task.subject == followed_up.task.subject:
            return replace(followed_up, task=named.task)
        return followed_up or named or self._for_a_route(said) or self._for_an_order(said)

    def named(self, said: Said) -> Route | None:
        """The task that the message asks for by itself."""
        if task := self._by_title.get("".join(filter(str.isalnum, said.text))):
            return Route(task, is_certain=True)
        task = self._tasks.get(said.heard.sure_intent or "")
        return Route(task) if task and task.may_be_meant_by(said.text) else None

    def _followed_up(self, said: Said, case: Case) -> Route | None:
        """The task that a verb alone asks for, with the last topic as its object."""
        topic = next(reversed(case.topics.values()), None)
        if not topic or case.now.timestamp() - topic.spoken_at > _TOPIC_SECONDS:
            return None
        found = [
            (verb, task)
            for task in self._tasks.values()
            if task.subject == topic.subject and (verb := task.follow_ups.search(said.text))
        ]
        for verb, task in sorted(found, key=lambda pair: -len(pair[0][0])):
            rest, _ = _read_as(task, said)
            rest.claim_all(task.follow_ups)
            is_alone = len(rest.leftover) <= 1 and not is_a_question(rest.leftover)
            if is_alone and not _NEGATED.search(said.text, 0, verb.start()):
                return Route(task, is_certain=True, refers_back=True)
        return None

    def _for_a_route(self, said: Said) -> Route | None:
        """Two cities and nothing but a trip's details ask for a ticket."""
        task = self._tasks.get("ticket")
        if not task or said.heard.sure_intent == "ask_question" or len(said.text) > _LONGEST_BARE:
            return None
        rest, filling = _read_as(task, said)
        is_a_route = {"origin", "destination"} <= filling.values.keys() and not rest.leftover
        return Route(task, is_certain=True) if is_a_route else None

    def _for_an_order(self, said: Said) -> Route | None:
        """Whoever gives an order number wants something of that order, however it is worded."""
        if not any(said.entities("order")) or said.heard.sure_intent == "ask_human":
            return None
        tasks = [task for task in self._tasks.values() if task.subject == "order"]
        verbs = [(verb[0], task) for task in tasks if (verb := task.follow_ups.search(said.text))]
        task = max(verbs, key=lambda pair: len(pair[0]))[1] if verbs else None
        task = task or self._tasks.get("order_status")
        return Route(task) if task else None

    def related(self, text: str) -> Task | None:
        """The task to offer beside the answer to a question: 申请退货 for 退货要几天."""
        found = [
            (len(keyword[0]), task)
            for task in self._tasks.values()
            if (keyword := task.offered_on.search(text))
        ]
        return max(found, key=lambda pair: pair[0])[1] if found else None


def _read_as(task: Task, said: Said) -> tuple[Said, Filling]:
    """What a new draft of the task would leave of the message, and what it would take."""
    rest, draft = Said(said.heard, said.now), Draft(task.name)
    return rest, read_filling(rest, task.form.slots(Case(draft, said.heard, said.now, {})), draft)
