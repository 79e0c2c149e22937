"""What goes into one turn of a conversation, and what comes out."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

Source = Literal[
    "task",
    "rule",
    "faq",
    "graph",
    "suggest",
    "chitchat",
    "handoff",
    "fallback",
    "alarm",
    "agent",
    "error",
]
#: Why a conversation goes to a person.
Reason = Literal["asked", "anger", "complaint", "rule"]

#: Below this confidence an intent is taken for a guess, and nothing is done because of it.
_SURE = 0.6
#: How the operator's answer carries a picture, as in Markdown. A customer's words never do.
_PICTURE = re.compile(r"!\[(?P<title>[^\[\]]*)\]\((?P<url>https?://[^\s()]+)\)")


@dataclass(frozen=True)
class Entity:
    """Offsets are in the text as it was typed."""

    name: str
    value: str
    start: int
    end: int


@dataclass(frozen=True)
class Heard:
    """A customer's message, as the NLU understood it."""

    conversation: str
    text: str
    intent: str | None = None
    confidence: float = 0.0
    entities: tuple[Entity, ...] = ()
    #: The pinned answer or promotion that a business rule found.
    fixed_answer: str | None = None
    #: That rule also hands the conversation to a person.
    rule_hands_off: bool = False
    #: False in plain `rasa shell`, where nothing can be sent to the customer later.
    has_outbox: bool = True
    #: The account or phone number that the channel has verified.
    customer: str | None = None

    @property
    def sure_intent(self) -> str | None:
        return self.intent if self.confidence >= _SURE else None


@dataclass(frozen=True)
class Reply:
    text: str
    source: Source
    #: What else the trace tells of why this was said.
    details: dict[str, Any] = field(default_factory=dict)
    #: Texts that the customer can send with one tap.
    choices: tuple[str, ...] = ()

    def as_message(self) -> dict[str, Any]:
        message = {"text": self.text, "trace": {"source": self.source, **self.details}}
        if self.source in ("faq", "rule") and (picture := _PICTURE.search(self.text)):
            rest = _PICTURE.sub("", self.text, 1).strip()
            message |= {"text": rest or picture["title"] or "请看图片：", "image": picture["url"]}
        # A button sends its own words, so an old one still means what it says. `rasa shell`
        # misreads a payload with ASCII brackets.
        brackets = str.maketrans("()", "（）")
        buttons = [{"title": each, "payload": each.translate(brackets)} for each in self.choices]
        return message | ({"buttons": buttons} if buttons else {})


@dataclass
class Memory:
    """What is remembered between turns. It is JSON, and waits in a Rasa slot."""

    #: The ids of the entries that the last reply suggested.
    offered: list[str] = field(default_factory=list)
    #: The questions that the graph's last reply offered.
    options: list[str] = field(default_factory=list)
    #: The stored question that the FAQ last answered, while a follow-up may go on from it.
    question: str | None = None
    #: What the graph last told of.
    thing: str | None = None
    attribute: str | None = None
    #: How many messages in a row have gone without an answer.
    misses: int = 0
    #: The keys of the small talk that has been said, and its last few turns.
    said: list[int] = field(default_factory=list)
    chat: list[str] = field(default_factory=list)
    #: The drafts of the open tasks, the current one last.
    tasks: list[dict[str, Any]] = field(default_factory=list)
    #: The order, booking and alarm that were last spoken of.
    topics: list[dict[str, Any]] = field(default_factory=list)
    #: The task that the last reply proposed, which a yes starts.
    offered_task: str | None = None
    #: The task on the button beside the last answer, which 那帮我开吧 starts and a mere 好的 not.
    related_task: str | None = None

    def forget_offers(self) -> None:
        self.offered, self.options, self.misses = [], [], 0
