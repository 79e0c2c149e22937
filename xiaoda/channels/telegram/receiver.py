"""From an update to a message for the gateway."""

import asyncio
import logging
import re
from contextlib import suppress
from functools import partial

from pydantic import ValidationError

from xiaoda.channels.intake import Content, Greeting, Intake, Picture, Unusable, Voice
from xiaoda.channels.telegram import buttons
from xiaoda.channels.telegram.api import BotApi, TelegramError
from xiaoda.channels.telegram.updates import Message, Press, Update
from xiaoda.store.database import Database
from xiaoda.store.pictures import MAX_PICTURE_BYTES, TOO_LARGE
from xiaoda.voice.limits import MAX_AUDIO_BYTES, MAX_AUDIO_SECONDS, TOO_LONG

logger = logging.getLogger(__name__)

EDITED = "修改后的内容我看不到，如需更正，请重新发一条消息。"
STALE_BUTTON = "这个按钮已经失效，请直接输入您的问题。"
_OPENING = re.compile(r"/(?:start|help)(?:@\w+)?(?:\s|$)")
_MAX_TOAST_CHARACTERS = 100


class Receiver:
    """Only private chats are heard: in a group, all would read one member's orders."""

    def __init__(self, api: BotApi, database: Database, intake: Intake) -> None:
        self._api, self._database, self._intake = api, database, intake
        self._toasts: set[asyncio.Task[None]] = set()

    async def receive(self, sent: object) -> None:
        """Returns once the update is stored, or is known to be of no use."""
        try:
            update = Update.parse_obj(sent)
        except ValidationError:
            logger.warning("An update from Telegram was not understood, and is left out.")
            return
        message = update.message or update.edited_message
        content: Content | None
        if press := update.callback_query:
            chat, content = press.user.id, self._pressed(press)
        elif message and message.chat.type == "private":
            chat = message.chat.id
            content = self._content(message) if update.message else _about_an_edit(message)
        else:
            return
        if content is not None:
            taking = self._intake.take(f"telegram:{chat}", str(update.update_id), content)
            await asyncio.shield(taking)

    def _content(self, message: Message) -> Content | None:
        if message.text is not None:
            return Greeting() if _OPENING.match(message.text) else message.text
        picture = message.photo[-1] if message.photo else message.document
        if picture and (message.photo or picture.mime_type.startswith("image/")):
            if picture.file_size > MAX_PICTURE_BYTES:
                return Unusable(TOO_LARGE)
            return Picture(partial(self._api.download, picture.file_id), message.caption)
        if voice := message.voice:
            if voice.duration > MAX_AUDIO_SECONDS or voice.file_size > MAX_AUDIO_BYTES:
                return Unusable(TOO_LONG)
            return Voice(partial(self._api.download, voice.file_id))
        return None if message.is_service_message else Unusable()

    def _pressed(self, press: Press) -> str | None:
        button = None
        if press.message and press.message.chat.id == press.user.id:
            button = buttons.pressed(self._database, f"telegram:{press.user.id}", press.data)
        toast = asyncio.create_task(self._toast(press, button["title"] if button else STALE_BUTTON))
        self._toasts.add(toast)
        toast.add_done_callback(self._toasts.discard)
        return button.get("payload", button["title"]) if button else None

    async def _toast(self, press: Press, text: str) -> None:
        """It stops the button's spinner. Telegram refuses it for a press that has waited long."""
        with suppress(TelegramError, ConnectionError):
            await self._api.call(
                "answerCallbackQuery", callback_query_id=press.id, text=text[:_MAX_TOAST_CHARACTERS]
            )


def _about_an_edit(message: Message) -> Unusable | None:
    """The first version has been acted on. A live location edits itself, and needs no word."""
    return Unusable(EDITED) if message.text else None
