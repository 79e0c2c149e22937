"""When a conversation gets small talk, and what it remembers of it."""

import re
from collections.abc import Sequence

from xiaoda.chitchat.pair import MAX_CONTEXT
from xiaoda.chitchat.small_talk import BUSINESS_CHANCE, Chat, Remark, SmallTalk
from xiaoda.chitchat.templates import Template
from xiaoda.dialogue.turn import Heard, Memory, Reply

_DOUBTFUL_CHANCE = 0.15
#: The NLU's intent is a second opinion, which moves the bar for taking a message as business.
_BUSINESS_CHANCES = {"chitchat": 0.7, "ask_question": _DOUBTFUL_CHANCE}
_ASKS_HOW = re.compile("(?:怎么|咋|如何)[办弄整退取操处]")
_REMEMBERED_REPLIES, _REMEMBERED_CHARACTERS = 100, 50


class Chatter:
    def __init__(self, small_talk: SmallTalk, tasks: Sequence[str] = ()) -> None:
        """`tasks` are the titles of what else the assistant can do."""
        self._small_talk, self._tasks = small_talk, tasks

    def is_courtesy(self, heard: Heard) -> bool:
        return self._template(heard) is not None

    def courtesy(self, heard: Heard, memory: Memory, *, only_urgent: bool = False) -> Reply | None:
        template = self._template(heard)
        if not template or (only_urgent and not template.urgent):
            return None
        return _said(self._small_talk.from_template(template, self._chat(memory)), heard, memory)

    def is_chat(self, heard: Heard) -> bool:
        bar = _BUSINESS_CHANCES.get(heard.sure_intent or "", BUSINESS_CHANCE)
        return self._small_talk.business_chance(heard.text) < bar

    def chat(self, heard: Heard, memory: Memory) -> Reply | None:
        """None if there is only a safe line, and the message may have been business after all."""
        remark = self._small_talk.chat(heard.text, self._chat(memory))
        is_doubtful = self._small_talk.business_chance(heard.text) >= _DOUBTFUL_CHANCE
        is_doubtful |= heard.sure_intent in ("ask_question", "inform")
        if remark.method == "safe" and is_doubtful and heard.sure_intent != "chitchat":
            return None
        return _said(remark, heard, memory)

    def _template(self, heard: Heard) -> Template | None:
        """不想要了怎么办 sounds like calling something off, but it is a question."""
        templates = self._small_talk.templates
        intent = None if _ASKS_HOW.search(heard.text) else heard.sure_intent
        return templates.for_text(heard.text) or templates.for_intent(intent)

    def _chat(self, memory: Memory) -> Chat:
        return Chat(memory.chat, memory.said, self._tasks)


def _said(remark: Remark, heard: Heard, memory: Memory) -> Reply:
    memory.said = [*memory.said, remark.key][-_REMEMBERED_REPLIES:]
    if remark.method != "template":
        turns = [*memory.chat, heard.text[:_REMEMBERED_CHARACTERS], remark.text]
        memory.chat = turns[-MAX_CONTEXT:]
    return Reply(remark.text, "chitchat", {"method": remark.method})
