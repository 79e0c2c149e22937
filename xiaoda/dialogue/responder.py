"""Answering a message: a rule, the graph, the FAQ, small talk, suggestions or ignorance."""

from collections.abc import Sequence
from dataclasses import replace

from xiaoda.dialogue import wording
from xiaoda.dialogue.chatter import Chatter
from xiaoda.dialogue.choices import declines_all, picked_number, picked_title
from xiaoda.dialogue.escalation import Escalation
from xiaoda.dialogue.turn import Heard, Memory, Reply
from xiaoda.faq.entry import Entry
from xiaoda.faq.follow_up import follow_up, is_a_fragment
from xiaoda.faq.index import Finding
from xiaoda.faq.search import FaqSearch
from xiaoda.graph.answer import Focus, GraphAnswer
from xiaoda.graph.graph import Graph
from xiaoda.graph.phrase import points_back
from xiaoda.settings import Settings

_MISSES_BEFORE_A_PERSON = 2
_CLOSE_SCORE = 0.45
_TITLE_CHARACTERS = 60
_REMEMBERED_CHARACTERS = 100


class Responder:
    def __init__(
        self, search: FaqSearch, graph: Graph, chatter: Chatter, settings: Settings
    ) -> None:
        self._search, self._graph, self.chatter = search, graph, chatter
        self._settings, self.escalation = settings, Escalation(settings)
        #: The sentence that offers one.
        self.person = wording.offer_of_a_person(settings)

    def respond(self, heard: Heard, memory: Memory) -> Reply:
        """The reply; `memory` is brought up to date with it."""
        entries, titles = self._offered(memory)
        before = replace(memory)
        memory.forget_offers()

        if fixed := self._fixed(heard):
            return fixed
        if heard.sure_intent == "ask_human" and heard.confidence == 1:  # A business rule's word.
            return self.escalation.request()
        if titles and (number := _pick(heard, titles)) is not None:
            if not 1 <= number <= len(titles):
                vars(memory).update(vars(before))
                return self._choices(wording.NOT_A_CHOICE, titles, memory)
            if entries:
                return self._answer(entries[number - 1], 1, memory)
            heard = replace(heard, text=titles[number - 1], intent=None)
        elif titles and (declines_all(heard.text) or heard.sure_intent == "deny"):
            memory.misses = before.misses + 1
            return Reply(wording.NONE_OF_THEM + self._offer(memory), "fallback")
        return self._reply(heard, memory, before.misses)

    def known_answer(self, heard: Heard, memory: Memory, *, demo_too: bool = True) -> Reply | None:
        """A fixed answer or a sure one, with no suggestions and no miss counted."""
        if fixed := self._fixed(heard):
            return fixed
        told = self._ask_graph(heard, memory)
        told = told if told and told.answers and (demo_too or not told.is_demo) else None
        return self._direct(heard, told, memory, demo_too=demo_too)[0]

    def is_a_pick(self, heard: Heard, memory: Memory) -> bool:
        _, titles = self._offered(memory)
        return bool(titles) and _pick(heard, titles) is not None

    def _reply(self, heard: Heard, memory: Memory, misses: int) -> Reply:
        told, previous = self._ask_graph(heard, memory), memory.question
        reply, finding = self._direct(heard, told, memory)
        # Alone, 要多久 is taken for whichever entry is about a length of time.
        if reply and not (
            reply.source == "faq" and finding.confidence < 1 and is_a_fragment(heard.text)
        ):
            return reply
        is_courtesy = self._is_courtesy(heard)
        if (
            previous
            and not is_courtesy
            and (followed := follow_up(self._search, previous, heard.text))
        ):
            if followed.decision == "answer":
                return self._answer(followed.candidates[0].entry, followed.confidence, memory)
            finding = followed
        elif reply:
            return reply
        elif is_courtesy:
            return self.chatter.courtesy(heard, memory) or self.escalation.request()
        elif not told and (chat := self._small_talk(heard, memory, finding)):
            return chat
        memory.question, memory.misses = None, misses + 1
        if told and not (finding.suggestions if told.is_demo else _has_own_suggestions(finding)):
            return self._tell(told, memory)
        if not finding.suggestions:
            return Reply(wording.NO_ANSWER + self._offer(memory), "fallback")
        memory.offered = [entry.id for entry in finding.suggestions]
        opening = wording.SUGGEST_SEVERAL if len(memory.offered) > 1 else wording.SUGGEST_ONE
        return self._choices(opening, list(map(_title, finding.suggestions)), memory)

    def _direct(
        self, heard: Heard, told: GraphAnswer | None, memory: Memory, *, demo_too: bool = True
    ) -> tuple[Reply | None, Finding]:
        """Knowledge changes without retraining, so its answer counts whatever the intent is.

        The operator's own comes before any of the demo's, unless 它 points back to a demo thing.
        Small talk comes before the demo's FAQ.
        """
        goes_on = told and told.focus.thing == memory.thing and points_back(heard.text)
        if told and told.standing == "sure" and (goes_on or not told.is_demo):
            return self._tell(told, memory), Finding()
        finding = self._search.find(heard.text, demo_too=demo_too)
        entry = finding.candidates[0].entry if finding.decision == "answer" else None
        is_told = told and told.standing in ("sure", "likely")
        if told and told.is_demo and not told.answers and _has_own_suggestions(finding):
            is_told = False
        if entry and not (entry.is_demo and (is_told or self._is_casual(heard))):
            return self._answer(entry, finding.confidence, memory), finding
        return (self._tell(told, memory) if told and is_told else None), finding

    def _is_courtesy(self, heard: Heard) -> bool:
        return heard.sure_intent == "ask_human" or self.chatter.is_courtesy(heard)

    def _is_casual(self, heard: Heard) -> bool:
        is_chat = heard.sure_intent == "chitchat" and self.chatter.is_chat(heard)
        return is_chat or self._is_courtesy(heard)

    def _small_talk(self, heard: Heard, memory: Memory, finding: Finding) -> Reply | None:
        """The operator's FAQ may be about anything, so what it comes close to is business."""
        is_close = _has_own_suggestions(finding) and finding.candidates[0].score >= _CLOSE_SCORE
        is_chat = (not is_close or heard.sure_intent == "chitchat") and self.chatter.is_chat(heard)
        return self.chatter.chat(heard, memory) if is_chat else None

    def _ask_graph(self, heard: Heard, memory: Memory) -> GraphAnswer | None:
        focus = Focus(memory.thing, memory.attribute, is_fresh=not memory.question)
        return self._graph.ask(heard.text, focus)

    def _tell(self, told: GraphAnswer, memory: Memory) -> Reply:
        memory.question, memory.options = None, list(told.options)
        if told.standing == "guess":
            return self._choices(wording.SUGGEST_ONE, told.options, memory)
        memory.thing, memory.attribute, memory.misses = told.focus.thing, told.focus.attribute, 0
        text = wording.DEMO_MARK * told.is_demo + _numbered(told.text, told.options)
        return Reply(text, "graph", {"answers": list(told.answers)}, tuple(told.options))

    def _fixed(self, heard: Heard) -> Reply | None:
        return (
            Reply(self._settings.fill(heard.fixed_answer), "rule") if heard.fixed_answer else None
        )

    def _offered(self, memory: Memory) -> tuple[list[Entry], list[str]]:
        """The entries that were suggested, and the titles of those or of the graph's options."""
        entries = [entry for key in memory.offered if (entry := self._search.entry(key))]
        # If an entry has gone since, the numbers no longer mean what the customer saw.
        if len(entries) < len(memory.offered):
            return [], []
        return entries, list(map(_title, entries)) or memory.options

    def _answer(self, entry: Entry, confidence: float, memory: Memory) -> Reply:
        memory.question, memory.attribute = entry.question[:_REMEMBERED_CHARACTERS], None
        text = wording.DEMO_MARK * entry.is_demo + self._settings.fill(entry.answer)
        return Reply(text, "faq", {"id": entry.id, "confidence": round(confidence, 3)})

    def _choices(self, opening: str, titles: Sequence[str], memory: Memory) -> Reply:
        text = _numbered(opening, titles) + self._offer(memory)
        return Reply(text, "suggest", {"ids": memory.offered}, tuple(titles))

    def _offer(self, memory: Memory) -> str:
        """A suggestion counts as a miss until it is picked."""
        return f"\n{self.person}" if memory.misses >= _MISSES_BEFORE_A_PERSON else ""


def _has_own_suggestions(finding: Finding) -> bool:
    return any(not entry.is_demo for entry in finding.suggestions)


def _pick(heard: Heard, titles: Sequence[str]) -> int | None:
    if len(titles) == 1 and heard.sure_intent == "affirm":
        return 1
    return picked_title(heard.text, titles) or picked_number(heard.text, len(titles))


def _numbered(opening: str, titles: Sequence[str]) -> str:
    return "\n".join([opening, *(f"{number}. {title}" for number, title in enumerate(titles, 1))])


def _title(entry: Entry) -> str:
    title = " ".join(entry.question.split())
    return title if len(title) <= _TITLE_CHARACTERS else f"{title[:_TITLE_CHARACTERS]}…"
