"""The talk with a customer who wants a person and has none yet: in the queue, or by a message."""

import time
from dataclasses import dataclass

from xiaoda.clock import Clock
from xiaoda.desk import reading, wording
from xiaoda.desk.handoff import Handoff
from xiaoda.desk.queue import Queue
from xiaoda.desk.wording import notice
from xiaoda.dialogue.turn import Reason
from xiaoda.dialogue.wording import offer_of_a_person
from xiaoda.settings import Settings
from xiaoda.store.database import Database
from xiaoda.store.messages import Outgoing, transcript

_TOPIC_CHARACTERS = 200
_LINES_LOOKED_BACK = 40
#: After so long, a customer who left a message has come back about something else.
_MESSAGE_SECONDS = 30 * 60


@dataclass(frozen=True)
class Turn:
    """A message, and what the assistant made of it."""

    text: str
    replies: list[Outgoing]
    #: Why the assistant wants a person to take over, if it does.
    reason: Reason | None

    @classmethod
    def of(cls, text: str, replies: list[Outgoing]) -> "Turn":
        requests = [r for r in replies if _source(r) == "handoff" and "reason" in r["trace"]]
        others = [reply for reply in replies if reply not in requests]
        return cls(text, others, requests[0]["trace"]["reason"] if requests else None)

    @property
    def is_in_a_task(self) -> bool:
        return "task" in map(_source, self.replies)


class WaitingRoom:
    def __init__(self, database: Database, settings: Settings, clock: Clock) -> None:
        self._database, self._settings, self._clock = database, settings, clock
        self._queue = Queue(database)

    def enter(self, conversation: str, customer: str | None, turn: Turn) -> list[Outgoing]:
        with self._database.reading() as connection:
            earlier = transcript(connection, conversation, count=_LINES_LOOKED_BACK)
        topic, task = reading.recent_business(earlier)
        if reading.says_what_about(turn.text) and (turn.reason == "asked" or not topic):
            topic = turn.text
        handoff = self._queue.add(
            conversation,
            customer=customer,
            reason=turn.reason,
            topic=topic[:_TOPIC_CHARACTERS],
            task=task,
            contact=reading.contact_in(turn.text),
            is_message=not self._is_open(),
            expecting=None if topic else "topic",
        )
        if handoff.is_message:
            call = wording.OR_CALL * bool(self._settings.shop_phone)
            text = wording.NOBODY_THERE + _about_the_message(handoff) + call
        else:
            text = wording.QUEUED + (wording.MEANWHILE if topic else wording.WHAT_ABOUT)
        apology = wording.SORRY * (turn.reason in ("anger", "complaint"))
        return [*turn.replies, self._news(handoff, apology + text)]

    def hear(self, handoff: Handoff, turn: Turn) -> list[Outgoing]:
        """Note what the agent should know, and keep those of the assistant's replies that help."""
        text, is_only_contact = turn.text, reading.is_only_contact(turn.text)
        contact = "" if turn.is_in_a_task and is_only_contact else reading.contact_in(text)
        is_old = handoff.is_message and time.time() - handoff.asked_at > _MESSAGE_SECONDS
        if is_old and turn.replies and not (turn.reason or contact):
            return turn.replies
        if reading.gives_up(text) and not turn.is_in_a_task:
            return self.leave(handoff)

        asks_the_place = reading.asks_the_place(text)
        is_topic = handoff.expecting == "topic" and reading.says_what_about(text)
        is_topic = is_topic and not (is_only_contact or asks_the_place)
        answers = self._helpful(turn, only_if_sure=bool(is_topic or contact or handoff.is_message))
        handoff = self._queue.amend(
            handoff.id,
            topic=text[:_TOPIC_CHARACTERS] if is_topic else handoff.topic,
            expecting=None if is_topic else handoff.expecting,
            contact=contact or handoff.contact,
            is_message=handoff.is_message and not self._is_open(),
        )
        if handoff.state != "waiting" or (answers and not (is_topic or contact or turn.reason)):
            return answers
        only_asks = not is_topic and (turn.reason == "asked" or asks_the_place)
        return [*answers, self._acknowledgement(handoff, bool(contact), only_asks)]

    def leave(self, handoff: Handoff) -> list[Outgoing]:
        return [notice(wording.LEFT, "bot")] if self._queue.leave(handoff.id) else []

    def close(self) -> None:
        text = wording.NOBODY_THERE + wording.MESSAGE_TAKEN + wording.LEAVE_CONTACT
        self._queue.take_messages(self._settings.fill(text))

    def _is_open(self) -> bool:
        return self._settings.is_working_time(self._clock.local()) and self._queue.is_staffed()

    def _helpful(self, turn: Turn, *, only_if_sure: bool) -> list[Outgoing]:
        """Without the offer of a person, who is on the way already."""
        offer = f"\n{offer_of_a_person(self._settings)}"
        useless = ("fallback", "suggest") if only_if_sure else ("fallback",)
        return [
            reply | {"text": reply.get("text", "").replace(offer, "\n").strip()}
            for reply in turn.replies
            if _source(reply) not in useless and not _is_idle_chat(reply)
        ]

    def _acknowledgement(self, handoff: Handoff, has_contact: bool, only_asks: bool) -> Outgoing:
        if handoff.is_message:
            opening, then = wording.NOBODY_THERE if only_asks else "", _about_the_message(handoff)
        else:
            opening, then = "" if only_asks else wording.NOTED, wording.STILL_QUEUED
        return self._news(handoff, (wording.CONTACT_NOTED if has_contact else opening) + then)

    def _news(self, handoff: Handoff, text: str) -> Outgoing:
        if handoff.is_message:
            return notice(self._settings.fill(text), "waiting", wording.WITHDRAW_THE_MESSAGE)
        place = self._queue.place(handoff)
        return notice(text.format(place=place), "waiting", wording.LEAVE_THE_QUEUE, place=place)


def _about_the_message(handoff: Handoff) -> str:
    taken = wording.MESSAGE_TAKEN if handoff.topic else wording.LEAVE_A_MESSAGE
    return taken + wording.LEAVE_CONTACT * (not handoff.contact)


def _source(reply: Outgoing) -> str | None:
    return reply.get("trace", {}).get("source")


def _is_idle_chat(reply: Outgoing) -> bool:
    return _source(reply) == "chitchat" and reply["trace"].get("method") != "template"
