"""Sending a reply as Telegram messages. They are plain text, so nothing in them is markup."""

import logging
from typing import Any

from xiaoda.channels.splitting import split, utf16_units
from xiaoda.channels.telegram.api import BotApi, TelegramError
from xiaoda.channels.telegram.buttons import keyboard
from xiaoda.channels.wording import signed_text
from xiaoda.gateway.courier import NotNowError, UndeliverableError
from xiaoda.store.database import Database
from xiaoda.store.messages import Outgoing
from xiaoda.store.pictures import find_picture

logger = logging.getLogger(__name__)

MAX_TEXT_UNITS, MAX_CAPTION_UNITS = 4096, 1024
BLOCKED = "客户已屏蔽这个 Telegram 机器人，或者已注销账号。"
REFUSED = "Telegram 拒收了这条消息。"
_CHOOSE = "请选择："
_WRONG_TOKEN_PAUSE_SECONDS = 60

#: The parameters of one call: `text`, or `photo` and perhaps `caption`; the last has the buttons.
_Part = dict[str, Any]


class Sender:
    def __init__(self, api: BotApi, database: Database) -> None:
        self._api, self._database = api, database
        #: What is left of each reply that is under way, so that a retry repeats none of it.
        self._unsent: dict[int, list[_Part]] = {}

    async def send(self, conversation: str, message: int, reply: Outgoing) -> None:
        chat = conversation.partition(":")[2]
        if message not in self._unsent:
            self._unsent[message] = self._parts(message, reply)
        parts = self._unsent[message]
        try:
            while parts:
                await self._send_first(chat, parts)
        except TelegramError as error:
            if error.code == 429:
                raise NotNowError(error.retry_after or 1) from None
            if error.is_wrong_token:
                logger.warning("A reply has to wait. %s Check telegram_token.", error)
                raise NotNowError(_WRONG_TOKEN_PAUSE_SECONDS) from None
            if error.code not in (400, 403):
                raise
            del self._unsent[message]
            raise UndeliverableError(BLOCKED if error.code == 403 else REFUSED) from None
        del self._unsent[message]

    def _parts(self, message: int, reply: Outgoing) -> list[_Part]:
        text, buttons = signed_text(reply), keyboard(message, reply)
        picture = find_picture(self._database, reply["picture"]) if "picture" in reply else None
        photo = picture or reply.get("image")
        parts: list[_Part] = [{"photo": photo}] if photo else []
        if photo and utf16_units(text) <= MAX_CAPTION_UNITS:
            parts[0]["caption"] = text
        else:
            parts += _texts(text or _CHOOSE * bool(buttons))
        if parts:
            parts[-1]["reply_markup"] = buttons
        return parts

    async def _send_first(self, chat: str, parts: list[_Part]) -> None:
        part = parts[0]
        kind = next(kind for kind in ("photo", "document", "text") if kind in part)
        method = {"photo": "sendPhoto", "document": "sendDocument", "text": "sendMessage"}[kind]
        try:
            await self._api.call(method, chat_id=chat, **part)
        except TelegramError as error:
            if kind != "photo" or error.code != 400:
                raise
            parts[:1] = _in_place_of_a_photo(**part)
        else:
            del parts[0]


def _texts(text: str) -> list[_Part]:
    return [{"text": piece} for piece in split(text, MAX_TEXT_UNITS, utf16_units)]


def _in_place_of_a_photo(photo: bytes | str, caption: str = "", **rest: Any) -> list[_Part]:
    """Telegram takes no long screenshot as a photo, and cannot fetch every address."""
    if isinstance(photo, bytes):
        return [{"document": photo, "caption": caption, **rest}]
    *first, last = _texts(f"{caption}\n{photo}")
    return [*first, last | rest]
