"""Taking in a messenger's messages: each once, and in order though some must first be fetched."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from weakref import WeakValueDictionary

from xiaoda.assistant import Assistant
from xiaoda.channels.wording import NOT_FETCHED, ONLY_TEXT_PICTURES_AND_VOICE, greeting
from xiaoda.dialogue.turn import Reply
from xiaoda.dialogue.wording import ONLY_TEXT_AND_PICTURES, TOO_FAST
from xiaoda.errors import RefusedError
from xiaoda.gateway.gateway import Accepted, Gateway, Incoming
from xiaoda.gateway.private_log import log_failure
from xiaoda.gateway.rates import Rate
from xiaoda.store.messages import find_message, post_keyed
from xiaoda.store.pictures import keep_picture
from xiaoda.voice.transcriber import transcriber_of

logger = logging.getLogger(__name__)

MAX_FILES_A_MINUTE = 20
#: How often one customer is told the same thing, so that a flood is not answered with a flood.
MAX_REPEATS_A_MINUTE = 3
_FETCH_TRIES = 3

Fetch = Callable[[], Awaitable[bytes]]
#: Ends once the message is stored, with None if there is no turn to wait for.
Taking = asyncio.Task[Accepted | None]


@dataclass(frozen=True)
class Picture:
    fetch: Fetch
    caption: str = ""


@dataclass(frozen=True)
class Voice:
    fetch: Fetch


@dataclass(frozen=True)
class Greeting:
    """The customer has opened the chat."""


@dataclass(frozen=True)
class Unusable:
    #: What the customer is told; by default, which kinds of message they can send.
    why: str = ""


Content = str | Picture | Voice | Greeting | Unusable


class Intake:
    def __init__(self, assistant: Assistant, gateway: Gateway) -> None:
        self._database, self._gateway = assistant.database, gateway
        self._greeting = greeting(assistant.settings)
        self._transcriber = transcriber_of(assistant.settings)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._takings: dict[tuple[str, str], Taking] = {}
        self._files, self._repeats = Rate(MAX_FILES_A_MINUTE, 60), Rate(MAX_REPEATS_A_MINUTE, 60)

    def take(self, conversation: str, message_id: str, content: Content) -> Taking:
        """Acknowledge the message when this has ended. It fails only if the database does."""
        key = conversation, message_id
        if key not in self._takings:
            self._takings[key] = asyncio.create_task(self._in_order(*key, content))
            self._takings[key].add_done_callback(lambda _: self._takings.pop(key))
        return self._takings[key]

    async def run(self) -> None:
        """Once this is cancelled, what is not yet stored is let go, for the messenger to resend.

        Otherwise a download that the stop cuts off would be taken for a file that cannot be had.
        """
        try:
            await asyncio.Future()
        finally:
            for taking in self._takings.values():
                taking.cancel()

    async def _in_order(self, conversation: str, message_id: str, sent: Content) -> Accepted | None:
        async with self._locks.setdefault(conversation, asyncio.Lock()):
            with self._database.reading() as connection:
                if find_message(connection, conversation, message_id):
                    return None
            if isinstance(sent, Greeting):
                self._tell(conversation, message_id, Reply(self._greeting, "rule"))
                return None
            try:
                text, picture = await self._read(conversation, sent)
                return self._gateway.accept(Incoming(conversation, text, message_id, None, picture))
            except RefusedError as refusal:
                self._tell(conversation, message_id, Reply(str(refusal), "error"))
                return None

    async def _read(self, conversation: str, sent: Content) -> tuple[str, str | None]:
        """The text, and the name of the picture."""
        if isinstance(sent, str):
            return sent, None
        if isinstance(sent, Unusable) and sent.why:
            raise RefusedError(sent.why)
        try:
            if isinstance(sent, Picture):
                file = await self._fetched(conversation, sent.fetch)
                name = await asyncio.to_thread(keep_picture, self._database, conversation, file)
                return sent.caption, name
            if isinstance(sent, Voice) and self._transcriber:
                file = await self._fetched(conversation, sent.fetch)
                return await self._transcriber.transcribe(file), None
        except RefusedError:
            raise
        except Exception:
            log_failure(logger, f"Reading a file from {conversation!r}", "")
            raise RefusedError(NOT_FETCHED) from None
        raise RefusedError(
            ONLY_TEXT_PICTURES_AND_VOICE if self._transcriber else ONLY_TEXT_AND_PICTURES
        )

    async def _fetched(self, conversation: str, fetch: Fetch) -> bytes:
        if not self._files.allows(conversation):
            raise RefusedError(TOO_FAST)
        for pause in range(_FETCH_TRIES - 1):
            try:
                return await fetch()
            except ConnectionError:
                await asyncio.sleep(pause)
        return await fetch()

    def _tell(self, conversation: str, message_id: str, reply: Reply) -> None:
        """The reply bears the id of the message that it answers, by which a redelivery is known."""
        if self._repeats.allows((conversation, reply.text)):
            with self._database.writing() as connection:
                post_keyed(connection, conversation, reply.as_message(), message_id)
