"""What a form wants to know, and how a value for it is recognised."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from xiaoda.tasks.forms.said import Said


@dataclass(frozen=True)
class Mention:
    """A value in a message. Values are JSON, since they wait in a Rasa slot."""

    value: Any
    start: int
    end: int
    #: The slot that the words around it name, as 从 names the origin.
    slot: str | None = None
    #: What to tell the customer if the value cannot be used.
    problem: str | None = None


class Kind:
    """A type of value. Slots that share one instance share out its mentions."""

    #: Whether nearly any words pass for an answer, so that their fitting proves nothing.
    is_free_text = False
    #: Whether its values are remarks, which the NLU cannot tell from small talk: 左边没声音.
    is_a_remark = False

    def find(self, said: Said) -> Iterable[Mention]:
        """Values that are known for what they are, anywhere in `said.unread`."""
        return ()

    def answer(self, said: Said) -> Mention | None:
        """A value that only the open question makes one, such as a bare number or name."""
        return None

    def merge(self, value: Any, earlier: Any) -> Any:
        return value


@dataclass(frozen=True)
class Slot:
    name: str
    kind: Kind
    #: What customers call it, as in 日期不对.
    labels: tuple[str, ...] = ()
    #: It takes the value that is named as the one to change: 7点 in 把7点的改到8点.
    takes_old: bool = False
    #: It takes only the mentions that name it, and keeps all of them in a list.
    is_named_only: bool = False
    #: Another slot whose question this one can answer as well.
    also_answers: str | None = None

    @property
    def is_usual(self) -> bool:
        return not (self.takes_old or self.is_named_only)
