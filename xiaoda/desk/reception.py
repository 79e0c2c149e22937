"""Who answers a message: the assistant, the queue beside it, or nobody but the agent."""

import time
from collections.abc import Awaitable, Callable

from xiaoda.clock import Clock
from xiaoda.desk import reading, wording
from xiaoda.desk.handoff import Handoff
from xiaoda.desk.queue import PRESENCE_SECONDS, Queue
from xiaoda.desk.waiting_room import Turn, WaitingRoom
from xiaoda.desk.wording import notice
from xiaoda.dialogue.wording import ASK_FOR_A_PERSON
from xiaoda.settings import Settings
from xiaoda.store.database import Database
from xiaoda.store.messages import Outgoing

AskTheAssistant = Callable[[], Awaitable[list[Outgoing]]]

_RATING_SECONDS = 24 * 3600


class Reception:
    def __init__(self, database: Database, settings: Settings, clock: Clock) -> None:
        self.queue = Queue(database)
        self._room = WaitingRoom(database, settings, clock)
        self._started_at = time.monotonic()

    async def replies(
        self, conversation: str, customer: str | None, text: str, assistant: AskTheAssistant
    ) -> list[Outgoing]:
        """`text` is empty for a picture alone."""
        handoff = self.queue.latest(conversation)
        if handoff and handoff.state == "agent":
            return []
        if handoff and handoff.state == "waiting":
            if reading.leaves(text):
                return self._room.leave(handoff)
            is_for_the_queue = not text or reading.asks_the_place(text)
            turn = Turn.of(text, [] if is_for_the_queue else await assistant())
            return self._room.hear(handoff, turn)
        if handoff and handoff.expecting == "rating" and self._takes_rating(handoff, text):
            return [notice(wording.THANKS_FOR_RATING, "bot")]
        if not text:
            return [notice(wording.PICTURE_FOR_NOBODY, "bot", ASK_FOR_A_PERSON)]
        turn = Turn.of(text, await assistant())
        return self._room.enter(conversation, customer, turn) if turn.reason else turn.replies

    def status(self, conversation: str) -> dict[str, object]:
        """Who has the conversation; with `place` while its customer is in the queue."""
        handoff = self.queue.latest(conversation)
        if not handoff or handoff.state == "closed":
            return {"state": "bot"}
        place = {"place": self.queue.place(handoff)} if handoff.is_queued else {}
        return {"state": handoff.state, **place}

    def sweep(self) -> None:
        """Call this every few seconds, so that nobody waits for an agent who has gone."""
        # After a restart, agents need a while to be seen again.
        if time.monotonic() - self._started_at > PRESENCE_SECONDS:
            self.queue.recall_abandoned()
            if not self.queue.is_staffed():
                self._room.close()

    def _takes_rating(self, handoff: Handoff, text: str) -> bool:
        """Only the next message can be one, since 2 and 一般 may mean other things later."""
        if time.time() - (handoff.closed_at or 0) > _RATING_SECONDS:
            return False
        rating = reading.rating_in(text)
        self.queue.amend(handoff.id, rating=rating, expecting=None)
        return rating is not None
