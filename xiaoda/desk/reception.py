"""Who answers a message: the assistant, the queue beside it, or nobody but the agent."""

import time
from collections.abc import Awaitable, Callable

from xiaoda.clock import Clock
from xiaoda.desk import reading, wording
from xiaoda.desk.handoff import Handoff
from xiaoda.desk.queue import PRESENCE_SECONDS, Queue
from xiaoda.desk.wording import notice
from xiaoda.dialogue.turn import Reason
from xiaoda.dialogue.wording import ASK_FOR_A_PERSON, offer_of_a_person
from xiaoda.settings import Settings
from xiaoda.store.database import Database
from xiaoda.store.messages import Outgoing, transcript

AskTheAssistant = Callable[[], Awaitable[list[Outgoing]]]

_TOPIC_CHARACTERS = 200
_LINES_LOOKED_BACK = 40
#: After so long, a customer who left a message has come back about something else.
_MESSAGE_SECONDS = 30 * 60
_RATING_SECONDS = 24 * 3600


class Reception:
    def __init__(self, database: Database, settings: Settings, clock: Clock) -> None:
        self._database, self._settings, self._clock = database, settings, clock
        self.queue = Queue(database)
        self._started_at = time.monotonic()

    async def replies(
        self, conversation: str, customer: str | None, text: str, assistant: AskTheAssistant
    ) -> list[Outgoing]:
        """`text` is empty for a picture alone."""
        handoff = self.queue.latest(conversation)
        if handoff and handoff.state == "agent":
            return []
        if handoff and handoff.state == "waiting":
            return await self._while_waiting(handoff, text, assistant)
        if handoff and handoff.expecting == "rating" and self._takes_rating(handoff, text):
            return [notice(wording.THANKS_FOR_RATING, "bot")]
        if not text:
            return [notice(wording.PICTURE_FOR_NOBODY, "bot", ASK_FOR_A_PERSON)]
        replies, reason = _without_the_request(await assistant())
        return [*replies, self._begin(conversation, customer, text, reason)] if reason else replies

    def status(self, conversation: str) -> dict[str, object]:
        """Who has the conversation; with `place` while its customer is in the queue."""
        handoff = self.queue.latest(conversation)
        if not handoff or handoff.state == "closed":
            return {"state": "bot"}
        is_queued = handoff.state == "waiting" and not handoff.is_message
        return {"state": handoff.state} | (
            {"place": self.queue.place(handoff)} if is_queued else {}
        )

    def sweep(self) -> None:
        """Call this every few seconds, so that nobody waits for an agent who has gone."""
        # After a restart, agents need a while to be seen again.
        if time.monotonic() - self._started_at > PRESENCE_SECONDS:
            self.queue.recall_abandoned()
            if not self.queue.is_staffed():
                text = wording.NOBODY_THERE + wording.MESSAGE_TAKEN + wording.LEAVE_CONTACT
                self.queue.take_messages(self._settings.fill(text))

    def _begin(self, conversation: str, customer: str | None, text: str, why: Reason) -> Outgoing:
        with self._database.reading() as connection:
            earlier = transcript(connection, conversation, count=_LINES_LOOKED_BACK)
        topic, task = reading.recent_business(earlier)
        if reading.says_what_about(text) and (why == "asked" or not topic):
            topic = text
        handoff = self.queue.add(
            conversation,
            customer=customer,
            reason=why,
            topic=topic[:_TOPIC_CHARACTERS],
            task=task,
            contact=reading.contact_in(text),
            is_message=not self._is_open(),
            expecting=None if topic else "topic",
        )
        apology = wording.SORRY * (why in ("anger", "complaint"))
        if handoff.is_message:
            asks = _about_the_message(handoff)
            call = wording.OR_CALL * bool(self._settings.shop_phone)
            return self._news(handoff, apology + wording.NOBODY_THERE + asks + call)
        then = wording.MEANWHILE if topic else wording.WHAT_ABOUT
        return self._news(handoff, apology + wording.QUEUED + then)

    async def _while_waiting(
        self, handoff: Handoff, text: str, assistant: AskTheAssistant
    ) -> list[Outgoing]:
        if reading.leaves(text):
            return self._leave(handoff)
        is_for_the_queue = not text or reading.asks_the_place(text)
        replies, reason = (
            ([], None) if is_for_the_queue else _without_the_request(await assistant())
        )
        is_old = handoff.is_message and time.time() - handoff.asked_at > _MESSAGE_SECONDS
        if is_old and replies and not (reason or reading.contact_in(text)):
            return replies
        if reading.gives_up(text) and "task" not in map(_source, replies):
            return self._leave(handoff)
        return self._for_the_agent(handoff, text, replies, reason)

    def _leave(self, handoff: Handoff) -> list[Outgoing]:
        return [notice(wording.LEFT, "bot")] if self.queue.leave(handoff.id) else []

    def _for_the_agent(
        self, handoff: Handoff, text: str, replies: list[Outgoing], reason: Reason | None
    ) -> list[Outgoing]:
        """Note what the agent should know, and keep those of the assistant's replies that help."""
        is_for_the_queue = not (replies or reason)
        is_a_slot = any(_source(reply) == "task" for reply in replies)
        contact = "" if is_a_slot and reading.is_only_contact(text) else reading.contact_in(text)
        is_topic = not (is_for_the_queue or reading.is_only_contact(text))
        is_topic = is_topic and handoff.expecting == "topic" and reading.says_what_about(text)
        # What was asked for is for the agent; the assistant adds to it only what it is sure of.
        is_for_staff = is_topic or contact or handoff.is_message
        answers = [self._without_the_offer(r) for r in replies if _helps(r, bool(is_for_staff))]

        handoff = self.queue.amend(
            handoff.id,
            topic=text[:_TOPIC_CHARACTERS] if is_topic else handoff.topic,
            expecting=None if is_topic else handoff.expecting,
            contact=contact or handoff.contact,
            is_message=handoff.is_message and not self._is_open(),
        )
        if handoff.state != "waiting" or (answers and not (is_topic or contact or reason)):
            return answers
        only_asks = not is_topic and (reason == "asked" or reading.asks_the_place(text))
        return [*answers, self._acknowledgement(handoff, bool(contact), only_asks)]

    def _acknowledgement(self, handoff: Handoff, has_contact: bool, only_asks: bool) -> Outgoing:
        if handoff.is_message:
            opening = wording.NOBODY_THERE if only_asks else ""
            then = _about_the_message(handoff)
        else:
            opening, then = "" if only_asks else wording.NOTED, wording.STILL_QUEUED
        return self._news(handoff, (wording.CONTACT_NOTED if has_contact else opening) + then)

    def _takes_rating(self, handoff: Handoff, text: str) -> bool:
        """Only the next message can be one, since 2 and 一般 may mean other things later."""
        if time.time() - (handoff.closed_at or 0) > _RATING_SECONDS:
            return False
        rating = reading.rating_in(text)
        self.queue.amend(handoff.id, rating=rating, expecting=None)
        return rating is not None

    def _is_open(self) -> bool:
        return self._settings.is_working_time(self._clock.local()) and self.queue.is_staffed()

    def _news(self, handoff: Handoff, text: str) -> Outgoing:
        if handoff.is_message:
            return notice(self._settings.fill(text), "waiting", wording.WITHDRAW_THE_MESSAGE)
        place = self.queue.place(handoff)
        return notice(text.format(place=place), "waiting", wording.LEAVE_THE_QUEUE, place=place)

    def _without_the_offer(self, reply: Outgoing) -> Outgoing:
        offer = f"\n{offer_of_a_person(self._settings)}"
        return (
            reply | {"text": reply["text"].replace(offer, "\n").strip()}
            if "text" in reply
            else reply
        )


def _about_the_message(handoff: Handoff) -> str:
    taken = wording.MESSAGE_TAKEN if handoff.topic else wording.LEAVE_A_MESSAGE
    return taken + wording.LEAVE_CONTACT * (not handoff.contact)


def _without_the_request(replies: list[Outgoing]) -> tuple[list[Outgoing], Reason | None]:
    """The assistant asks for a handoff by a reply that has a `reason`."""
    reasons = [r["trace"].get("reason") if _source(r) == "handoff" else None for r in replies]
    others = [reply for reply, reason in zip(replies, reasons, strict=True) if not reason]
    return others, next(filter(None, reasons), None)


def _source(reply: Outgoing) -> str | None:
    return reply.get("trace", {}).get("source")


def _helps(reply: Outgoing, only_if_sure: bool) -> bool:
    if _source(reply) == "chitchat":
        return reply["trace"].get("method") == "template"
    return _source(reply) != "fallback" and not (only_if_sure and _source(reply) == "suggest")
