"""Answering a message: a business rule, then the FAQ, then courtesy, suggestions or ignorance."""

from collections.abc import Sequence

from xiaoda.dialogue import wording
from xiaoda.dialogue.choices import declines_all, picked_number, picked_title
from xiaoda.dialogue.turn import Heard, Memory, Reply
from xiaoda.faq.entry import Entry
from xiaoda.faq.index import Finding
from xiaoda.faq.search import FaqSearch
from xiaoda.settings import Settings

_MISSES_BEFORE_A_PERSON = 2
_TITLE_CHARACTERS = 60


class Responder:
    def __init__(self, search: FaqSearch, settings: Settings, tasks: Sequence[str] = ()) -> None:
        """`tasks` are the titles of what else the assistant can do."""
        self._search = search
        self._tasks = f"，也能帮您{'、'.join(tasks)}" if tasks else ""
        self._settings = settings

    def respond(self, heard: Heard, memory: Memory) -> Reply:
        """The reply; `memory` is brought up to date with it."""
        offered = self._offered(memory)
        misses, memory.offered, memory.misses = memory.misses, [], 0

        if fixed := self._fixed(heard):
            return fixed
        if offered and (number := _pick(heard, offered)) is not None:
            if 1 <= number <= len(offered):
                return self._answer(offered[number - 1], 1)
            memory.misses = misses
            return self._suggest(wording.NOT_A_CHOICE, offered, memory)
        if offered and (declines_all(heard.text) or heard.sure_intent == "deny"):
            memory.misses = misses + 1
            return Reply(wording.NONE_OF_THEM + self._offer(memory), "fallback")

        finding = self._search.find(heard.text)
        if reply := self._knowledge_or_courtesy(heard, finding):
            return reply
        memory.misses = misses + 1
        if finding.suggestions:
            several = len(finding.suggestions) > 1
            opening = wording.SUGGEST_SEVERAL if several else wording.SUGGEST_ONE
            return self._suggest(opening, finding.suggestions, memory)
        return Reply(wording.NO_ANSWER + self._offer(memory), "fallback")

    def known_answer(self, heard: Heard, *, demo_too: bool = True) -> Reply | None:
        """A fixed answer or a sure one from the FAQ, with no suggestions and no miss counted."""
        if fixed := self._fixed(heard):
            return fixed
        finding = self._search.find(heard.text, demo_too=demo_too)
        if finding.decision != "answer":
            return None
        return self._answer(finding.candidates[0].entry, finding.confidence)

    def is_a_pick(self, heard: Heard, memory: Memory) -> bool:
        offered = self._offered(memory)
        return bool(offered) and _pick(heard, offered) is not None

    def courtesy(self, heard: Heard) -> Reply | None:
        if heard.sure_intent == "ask_human":
            return self.person()
        text = wording.COURTESIES.get(heard.sure_intent or "", "").replace("{tasks}", self._tasks)
        return Reply(self._settings.fill(text), "chitchat") if text else None

    def person(self) -> Reply:
        return Reply(wording.offer_of_a_person(self._settings), "handoff")

    def _knowledge_or_courtesy(self, heard: Heard, finding: Finding) -> Reply | None:
        """The FAQ changes without retraining, so its answer counts whatever the intent is."""
        courtesy = self.courtesy(heard)
        if finding.decision != "answer" or (courtesy and finding.candidates[0].entry.is_demo):
            return courtesy
        return self._answer(finding.candidates[0].entry, finding.confidence)

    def _fixed(self, heard: Heard) -> Reply | None:
        return (
            Reply(self._settings.fill(heard.fixed_answer), "rule") if heard.fixed_answer else None
        )

    def _offered(self, memory: Memory) -> list[Entry]:
        offered = [entry for key in memory.offered if (entry := self._search.entry(key))]
        # If an entry has gone since, the numbers no longer mean what the customer saw.
        return offered if len(offered) == len(memory.offered) else []

    def _answer(self, entry: Entry, confidence: float) -> Reply:
        text = (wording.DEMO_MARK if entry.is_demo else "") + self._settings.fill(entry.answer)
        return Reply(text, "faq", {"id": entry.id, "confidence": round(confidence, 3)})

    def _suggest(self, opening: str, entries: Sequence[Entry], memory: Memory) -> Reply:
        memory.offered = [entry.id for entry in entries]
        titles = tuple(map(_title, entries))
        lines = [opening, *(f"{number}. {title}" for number, title in enumerate(titles, 1))]
        text = "\n".join(lines) + self._offer(memory)
        return Reply(text, "suggest", {"ids": memory.offered}, titles)

    def _offer(self, memory: Memory) -> str:
        """A suggestion counts as a miss until it is picked."""
        return f"\n{self.person().text}" if memory.misses >= _MISSES_BEFORE_A_PERSON else ""


def _pick(heard: Heard, offered: Sequence[Entry]) -> int | None:
    if len(offered) == 1 and heard.sure_intent == "affirm":
        return 1
    by_title = picked_title(heard.text, list(map(_title, offered)))
    return by_title or picked_number(heard.text, len(offered))


def _title(entry: Entry) -> str:
    title = " ".join(entry.question.split())
    return title if len(title) <= _TITLE_CHARACTERS else f"{title[:_TITLE_CHARACTERS]}…"
