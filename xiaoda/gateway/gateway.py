"""The way of every message from a channel to the assistant or an agent, and back."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import NamedTuple
from weakref import WeakValueDictionary

from sqlalchemy import bindparam, select

from xiaoda.desk.reception import Reception
from xiaoda.dialogue import wording
from xiaoda.dialogue.turn import Reply
from xiaoda.errors import RefusedError
from xiaoda.gateway.private_log import log_failure
from xiaoda.gateway.rates import Rate
from xiaoda.store import messages, schema
from xiaoda.store.database import Database
from xiaoda.store.messages import Outgoing
from xiaoda.store.schema import inbox

logger = logging.getLogger(__name__)

MAX_MESSAGE_CHARACTERS = 2000
MAX_MESSAGES_A_MINUTE = 60
_TURN_SECONDS = 30
_TO_INBOX = inbox.insert()
_OUT_OF_INBOX = inbox.delete().where(inbox.c.message == bindparam("id"))
_IN_INBOX = select(inbox.c.message).where(inbox.c.message == bindparam("id"))


@dataclass(frozen=True)
class Incoming:
    #: The channel and the sender, as `rest:u1`, so that no channel reaches another's customers.
    conversation: str
    text: str
    #: The channel's own id of the message, by which a redelivery is known.
    message_id: str | None = None
    #: The account or phone number that the channel has verified.
    customer: str | None = None
    #: The name that `keep_picture` gave. `text` is then its caption, and may be empty.
    picture: str | None = None


class Accepted(NamedTuple):
    #: Its id in the transcript.
    message: int
    #: Ends once its replies, if it gets any, are in the outbox. Wait for it behind a shield.
    turn: "asyncio.Task[list[Outgoing]]"


#: Runs one turn: from a message to the replies.
RunTurn = Callable[[Incoming], Awaitable[list[Outgoing]]]


class Gateway:
    def __init__(self, database: Database, reception: Reception, run_turn: RunTurn) -> None:
        self._database, self.reception, self._run_turn = database, reception, run_turn
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._turns: set[asyncio.Task[list[Outgoing]]] = set()
        self._rate = Rate(MAX_MESSAGES_A_MINUTE, 60)

    async def receive(self, incoming: Incoming) -> list[Outgoing]:
        """For a trusted caller that waits: the replies, after any that were in the outbox."""
        try:
            turn = self._start(self._record(incoming), incoming, asyncio.current_task())
            # If the customer hangs up, the turn still ends, and its replies wait in the outbox.
            return await asyncio.shield(turn)
        except RefusedError as refusal:
            return [_error(str(refusal))]
        except Exception:
            log_failure(logger, f"A turn of {incoming.conversation!r}", incoming.text)
            return [_error(wording.APOLOGY)]

    def accept(self, incoming: Incoming) -> Accepted:
        """Store the message, which can then be acknowledged: it has its turn even after a crash.

        A redelivery is stored once and answered once. One past a limit raises `RefusedError`.
        """
        if not self._rate.allows(incoming.conversation):
            raise RefusedError(wording.TOO_FAST)
        message = self._record(incoming)
        return Accepted(message, self._start(message, incoming))

    def resume(self) -> None:
        """Give their turns to the messages that an earlier process accepted and never answered."""
        unanswered = select(inbox.c.customer, schema.messages).join_from(inbox, schema.messages)
        with self._database.reading() as connection:
            rows = connection.execute(unanswered.order_by(inbox.c.message)).all()
        for row in rows:
            picture = row.extras.get("picture")
            self._start(row.id, Incoming(row.conversation, row.text, None, row.customer, picture))

    def collect(self, conversation: str) -> list[Outgoing]:
        """Take what is waiting in the outbox."""
        with self._database.writing() as connection:
            return list(messages.take_waiting(connection, conversation).values())

    def _record(self, incoming: Incoming) -> int:
        conversation, message_id = incoming.conversation, incoming.message_id
        # JSON can carry half of a surrogate pair, as from a client that cut an emoji in two.
        text = incoming.text.encode(errors="ignore").decode()
        if not (text.strip() or incoming.picture):
            raise RefusedError(wording.EMPTY_MESSAGE)
        if len(text) > MAX_MESSAGE_CHARACTERS:
            raise RefusedError(wording.TOO_LONG.format(limit=MAX_MESSAGE_CHARACTERS))
        with self._database.writing() as connection:
            if message_id and (seen := messages.find_message(connection, conversation, message_id)):
                return seen
            extras = {"picture": incoming.picture} if incoming.picture else {}
            message = messages.record_message(connection, conversation, text, message_id, extras)
            connection.execute(_TO_INBOX, {"message": message, "customer": incoming.customer})
        return message

    def _start(
        self, message: int, incoming: Incoming, caller: asyncio.Task | None = None
    ) -> "asyncio.Task[list[Outgoing]]":
        turn = asyncio.create_task(self._in_order(message, incoming, caller))
        self._turns.add(turn)  # The event loop holds a task only weakly.
        turn.add_done_callback(self._turns.discard)
        return turn

    async def _in_order(
        self, message: int, incoming: Incoming, caller: asyncio.Task | None
    ) -> list[Outgoing]:
        conversation = incoming.conversation
        async with self._locks.setdefault(conversation, asyncio.Lock()):
            with self._database.reading() as connection:
                is_new = connection.scalar(_IN_INBOX, {"id": message}) is not None
                earlier = {} if is_new else messages.replies_to(connection, message)
            replies = await self._replies(incoming) if is_new else []
            with self._database.writing() as connection:
                connection.execute(_OUT_OF_INBOX, {"id": message})
                if not caller or caller.done():
                    messages.post_replies(connection, conversation, replies, to=message)
                    return []
                due = earlier | messages.take_waiting(connection, conversation)
                due |= messages.record_replies(connection, conversation, replies, to=message)
        return [due[key] for key in sorted(due)]

    async def _replies(self, incoming: Incoming) -> list[Outgoing]:
        text = incoming.text.encode(errors="ignore").decode().strip()

        async def ask_the_assistant() -> list[Outgoing]:
            # Rasa takes text that begins with a slash for an intent of the sender's choosing.
            disarmed = replace(incoming, text=f"／{text[1:]}" if text.startswith("/") else text)
            if replies := await asyncio.wait_for(self._run_turn(disarmed), _TURN_SECONDS):
                return replies
            logger.error("A turn of %r ended with no reply; see above.", incoming.conversation)
            return [_error(wording.APOLOGY)]

        try:
            conversation, customer = incoming.conversation, incoming.customer
            return await self.reception.replies(conversation, customer, text, ask_the_assistant)
        except Exception:
            log_failure(logger, f"A turn of {incoming.conversation!r}", text)
            return [_error(wording.APOLOGY)]


def _error(text: str) -> Outgoing:
    return Reply(text, "error").as_message()
