"""The way of every message from a channel to the assistant and back."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

from xiaoda.dialogue import wording
from xiaoda.dialogue.turn import Reply
from xiaoda.gateway.private_log import log_failure
from xiaoda.store import messages
from xiaoda.store.database import Database
from xiaoda.store.messages import Outgoing

logger = logging.getLogger(__name__)

MAX_MESSAGE_CHARACTERS = 2000
_TURN_SECONDS = 30


@dataclass(frozen=True)
class Incoming:
    #: The channel and the sender, as `rest:u1`, so that no channel reaches another's customers.
    conversation: str
    text: str
    #: The channel's own id of the message, by which a redelivery is known.
    message_id: str | None = None
    #: The account or phone number that the channel has verified.
    customer: str | None = None


#: Runs one turn: from a message to the replies.
RunTurn = Callable[[Incoming], Awaitable[list[Outgoing]]]


class Gateway:
    def __init__(self, database: Database, run_turn: RunTurn) -> None:
        self._database = database
        self._run_turn = run_turn
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def receive(self, incoming: Incoming) -> list[Outgoing]:
        """The replies to this message, after any that were waiting. There is always one."""
        if not incoming.text.strip():
            return [_error(wording.EMPTY_MESSAGE)]
        if len(incoming.text) > MAX_MESSAGE_CHARACTERS:
            return [_error(wording.TOO_LONG.format(limit=MAX_MESSAGE_CHARACTERS))]
        caller = asyncio.current_task()
        try:
            # If the customer hangs up, the turn still ends, and its replies wait in the outbox.
            return await asyncio.shield(self._in_order(incoming, caller))
        except Exception:
            log_failure(logger, f"A turn of {incoming.conversation!r}", incoming.text)
            return [_error(wording.APOLOGY)]

    def collect(self, conversation: str) -> list[Outgoing]:
        """Take what is waiting in the outbox."""
        with self._database.writing() as connection:
            return list(messages.take_waiting(connection, conversation).values())

    async def _in_order(self, incoming: Incoming, caller: asyncio.Task | None) -> list[Outgoing]:
        conversation = incoming.conversation
        async with self._locks.setdefault(conversation, asyncio.Lock()):
            message, earlier_replies = self._record(incoming)
            replies = [] if earlier_replies else await self._replies(incoming)
            with self._database.writing() as connection:
                if caller and caller.done():
                    messages.post_replies(connection, conversation, replies, to=message)
                    return []
                due = earlier_replies | messages.take_waiting(connection, conversation)
                due |= messages.record_replies(connection, conversation, replies, to=message)
        return [due[key] for key in sorted(due)]

    def _record(self, incoming: Incoming) -> tuple[int, dict[int, Outgoing]]:
        """The message's id in the transcript, and the replies that it has had before."""
        conversation, message_id = incoming.conversation, incoming.message_id
        with self._database.writing() as connection:
            if message_id and (seen := messages.find_message(connection, conversation, message_id)):
                return seen, messages.replies_to(connection, seen)
            return messages.record_message(connection, conversation, incoming.text, message_id), {}

    async def _replies(self, incoming: Incoming) -> list[Outgoing]:
        # Rasa takes text that begins with a slash for an intent of the sender's choosing.
        text = incoming.text.strip()
        text = f"／{text[1:]}" if text.startswith("/") else text
        try:
            turn = self._run_turn(replace(incoming, text=text))
            if replies := await asyncio.wait_for(turn, _TURN_SECONDS):
                return replies
            logger.error("A turn of %r ended with no reply; see above.", incoming.conversation)
        except Exception:
            log_failure(logger, f"A turn of {incoming.conversation!r}", text)
        return [_error(wording.APOLOGY)]


def _error(text: str) -> Outgoing:
    return Reply(text, "error").as_message()
