"""The two ways out: in the answer to WeChat's request, or later as a customer-service message."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from sqlalchemy import func, select

from xiaoda.channels.wechat import wording
from xiaoda.channels.wechat.api import NO_SUCH_USER, AccountApi, WeChatError
from xiaoda.channels.wechat.parcels import Parcel, next_parcel
from xiaoda.channels.wechat.recent import Recent
from xiaoda.gateway.courier import Courier, NotNowError, UndeliverableError
from xiaoda.store.database import Database
from xiaoda.store.messages import Outgoing
from xiaoda.store.pictures import find_picture
from xiaoda.store.schema import messages

logger = logging.getLogger(__name__)

#: What each message of the customer's allows.
WINDOW_SECONDS, MESSAGES_IN_A_WINDOW = 48 * 3600, 5
#: For an answer, lest what follows it by the other way reach the customer first.
HEAD_START_SECONDS = 1
_WINDOW_OVER, _WINDOW_FULL = 45015, 45047
_TOO_OFTEN = {45009: 600, 45011: 60}
_GONE = {NO_SUCH_USER, 43004, 48002}


class Sender:
    def __init__(self, api: AccountApi, database: Database) -> None:
        self._api, self._database = api, database
        self.courier = Courier(database, "wechat", self._send)
        self._gone: dict[int, int] = {}
        self._on_the_way: set[int] = set()
        self._open_requests: Counter[str] = Counter()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._sent_in_window: Recent[list[float]] = Recent(WINDOW_SECONDS)

    @contextmanager
    def answering(self, conversation: str) -> Iterator[None]:
        """While a request is open, replies are kept for its answer, which uses up no quota."""
        self._open_requests[conversation] += 1
        self._sent_in_window.forget(conversation)
        try:
            yield
        finally:
            seconds = HEAD_START_SECONDS if self.courier.waiting(conversation) else 0
            asyncio.get_running_loop().call_later(seconds, self._release, conversation)

    async def take(self, conversation: str) -> tuple[str, str | None]:
        """The next text or media id, for an answer. If this is cancelled, nothing is taken."""
        async with self._lock(conversation):
            parcel, media_id = await self._packed(conversation)
            self._note_gone(parcel)
            return parcel.text, media_id

    def unseen(self, conversation: str) -> set[int]:
        """A reply may reach the customer, and be answered, before WeChat has confirmed it."""
        return self.courier.waiting(conversation).keys() - self._on_the_way

    def _release(self, conversation: str) -> None:
        self._open_requests -= Counter([conversation])
        self.courier.wake(conversation)

    async def _send(self, conversation: str, message: int, _reply: Outgoing) -> None:
        async with self._lock(conversation):
            while message in self.courier.waiting(conversation):
                if conversation in self._open_requests or not self._api.may_send:
                    raise NotNowError
                parcel, media_id = await self._packed(conversation)
                self._on_the_way.update(parcel.finished)
                try:
                    if parcel.text or media_id:
                        await self._push(conversation, parcel.text, media_id)
                finally:
                    self._on_the_way.difference_update(parcel.finished)
                self._note_gone(parcel)

    async def _push(self, conversation: str, text: str, media_id: str | None) -> None:
        sent = self._sent_in_window.setdefault(conversation, [])
        if len(sent) == MESSAGES_IN_A_WINDOW - 1:
            text += f"\n\n{wording.LAST_ALLOWED}"
        message = (
            {"msgtype": "image", "image": {"media_id": media_id}}
            if media_id
            else {"msgtype": "text", "text": {"content": text}}
        )
        try:
            await self._api.send(conversation.partition(":")[2], message)
        except WeChatError as error:
            if error.code in _GONE:
                raise UndeliverableError(wording.UNREACHABLE) from None
            if error.code not in (_WINDOW_OVER, _WINDOW_FULL) and self._api.may_send:
                logger.warning("A reply to %r has to wait. %s", conversation, error)
            raise NotNowError(_TOO_OFTEN.get(error.code)) from None
        sent.append(time.time())

    async def _packed(self, conversation: str) -> tuple[Parcel, str | None]:
        heard = select(func.max(messages.c.id))
        heard = heard.filter_by(conversation=conversation, author="customer")
        waiting = self.courier.waiting(conversation)
        with self._database.reading() as connection:
            parcel = next_parcel(waiting, self._gone, connection.scalar(heard) or 0)
        if not parcel.picture:
            return parcel, None
        try:
            picture = find_picture(self._database, parcel.picture) or b""
            return parcel, await self._api.upload(picture)
        except WeChatError as error:
            logger.warning("A picture for %r was not uploaded. %s", conversation, error)
            [message] = parcel.progress
            self.courier.mark_undelivered(message, waiting[message], wording.PICTURE_REFUSED)
            parcel.text = wording.NO_PICTURE
            return parcel, None

    def _note_gone(self, parcel: Parcel) -> None:
        self._gone |= parcel.progress
        for message in parcel.finished:
            self._gone.pop(message, None)
        if parcel.finished:
            self.courier.delivered(parcel.finished)

    def _lock(self, conversation: str) -> asyncio.Lock:
        """Whichever way holds it has the next parcel to itself, so none goes by both."""
        return self._locks.setdefault(conversation, asyncio.Lock())
