"""A FAQ entry."""

from dataclasses import dataclass
from functools import cached_property

from xiaoda.text.normalize import bare


@dataclass(frozen=True)
class Entry:
    id: str
    question: str
    answer: str
    similar: tuple[str, ...] = ()
    category: str = ""
    is_demo: bool = False

    @property
    def questions(self) -> tuple[str, ...]:
        return (self.question, *self.similar)

    @cached_property
    def bare_question(self) -> str:
        return bare(self.question)

    def asks(self, bare_text: str) -> bool:
        return bare_text in map(bare, self.questions)
