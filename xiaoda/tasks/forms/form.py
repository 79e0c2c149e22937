"""What a task has to say for itself. Repairing the conversation is not its business."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from xiaoda.dialogue.turn import Heard
from xiaoda.fingerprint import digest
from xiaoda.tasks.backends.contract import Errand, Receipt
from xiaoda.tasks.forms.draft import Draft, Topic
from xiaoda.tasks.forms.slot import Slot

_REQUESTED = (
    "已为您提交申请（编号 {reference}）：{summary}。这还需要工作人员处理，有结果后会通知您。"
)
_REFUSED = "抱歉，这次没有办成。"


@dataclass(frozen=True)
class Ask:
    slot: str
    text: str
    choices: Sequence[str] = ()
    #: The customer has answered, but with something that cannot be used.
    is_retry: bool = False


@dataclass(frozen=True)
class Confirm:
    text: str


@dataclass(frozen=True)
class End:
    text: str
    status: Literal["done", "cancelled", "failed"] = "done"
    #: The name of a task to offer next.
    offer: str | None = None
    offers_a_person: bool = False

    @classmethod
    def of(cls, receipt: Receipt, errand: Errand, done: str) -> "End":
        """Only what the back end calls done is told as done."""
        if receipt.outcome == "refused":
            return cls(_REFUSED + receipt.message, "failed", offers_a_person=True)
        if receipt.outcome == "requested":
            done = _REQUESTED.format(reference=receipt.reference, summary=errand.summary)
        return cls(done + receipt.message)


Step = Ask | Confirm | End


@dataclass
class Case:
    """One customer's task in one turn."""

    draft: Draft
    heard: Heard
    #: Local time, with no zone.
    now: datetime
    #: Shared with the conversation's other tasks, by subject; the latest is last.
    topics: dict[str, Topic]
    #: The slots to which this message gave a new value.
    changed: set[str] = field(default_factory=set)
    #: The words of this message that neither a slot nor the task's keywords account for.
    leftover: str = ""
    #: The message points at what was last spoken of, as 那取消吧 does.
    refers_back: bool = False
    #: What the task has worked out, for the trace.
    results: dict[str, Any] = field(default_factory=dict)

    @property
    def values(self) -> dict[str, Any]:
        return self.draft.values

    def forget(self, *slots: str) -> None:
        for slot in slots:
            self.values.pop(slot, None)

    def speak_of(self, subject: str, key: str | None = None, **details: Any) -> None:
        self.topics.pop(subject, None)
        self.topics[subject] = Topic(subject, self.now.timestamp(), key, **details)

    def errand(self, summary: str) -> Errand:
        """An edited draft is another errand; the same one, sent again, has the same key."""
        key = digest(self.draft.key, sorted(self.values.items()))[:32]
        heard, draft = self.heard, self.draft
        return Errand(key, heard.conversation, heard.customer, draft.task, draft.title, summary)


class Form(ABC):
    #: Its data are made up, which every reply must say.
    is_demo = False
    #: Words that give this task up, though elsewhere they would start another.
    giving_up: re.Pattern[str] | None = None

    @abstractmethod
    def slots(self, case: Case) -> Sequence[Slot]:
        """In the order in which they may claim words."""

    @abstractmethod
    def step(self, case: Case) -> Step:
        """What comes next, given the values so far."""

    def commit(self, case: Case) -> Step:
        """Do what the customer has confirmed."""
        raise NotImplementedError(f"{type(self).__name__} asks for no confirmation.")

    @abstractmethod
    def shown(self, case: Case) -> dict[str, Any]:
        """The `slots` of the reply's trace."""
