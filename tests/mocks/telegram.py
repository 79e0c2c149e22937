"""Telegram's Bot API on loopback, with its documented limits and errors.

with Telegram() as telegram:   # Give the assistant telegram.settings.
    customer = telegram.customer()
    customer.say("转人工")
    customer.wait_for("排在第")
    customer.press("退出排队")
"""

import io
import itertools
import json
import math
import threading
import time
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

import requests
from PIL import Image

from tests.mocks.server import Customer, MockServer


class Received(NamedTuple):
    #: The text or the caption.
    text: str
    #: Each button's callback data, by its title.
    buttons: dict
    #: An uploaded photo or document, or a photo's URL.
    picture: bytes | str | None
    method: str


class BotApiError(Exception):
    def __init__(self, code, description, **parameters):
        self.code = code
        self.answer = {"ok": False, "error_code": code, "description": description}
        self.answer |= {"parameters": parameters} if parameters else {}


class TelegramCustomer(Customer):
    """What they send waits at Telegram until the bot has confirmed it. Each gives its update."""

    def __init__(self, telegram, number):
        super().__init__()
        self._telegram, self.id, self.has_blocked = telegram, number, False
        self.conversation = f"telegram:{number}"
        self.chat = {"id": number, "type": "private"}

    def send(self, kind="message", **fields):
        message = {"message_id": self._telegram.next_number(), "date": int(time.time())}
        message |= {"chat": self.chat, "from": {"id": self.id, "is_bot": False}}
        return self._telegram.push({kind: message | fields})

    def say(self, text):
        return self.send(text=text)

    def press(self, title):
        offer = next(message for message in self.received[::-1] if title in message.buttons)
        return self.send_callback(offer.buttons[title])

    def send_callback(self, data):
        query = {"id": str(self._telegram.next_number()), "from": {"id": self.id}, "data": data}
        query["message"] = {"message_id": 1, "date": 0, "chat": self.chat}
        return self._telegram.push({"callback_query": query})

    def send_photo(self, picture, caption=None):
        sizes = [self._telegram.keep(b"a thumbnail"), self._telegram.keep(picture)]
        return self.send(photo=sizes, **({"caption": caption} if caption else {}))

    def send_voice(self, audio, seconds=2):
        return self.send(voice=self._telegram.keep(audio) | {"duration": seconds})


class Telegram(MockServer):
    token = "123456:ABC-DEF1234ghIkl-zyx57W2v1u123ew11"

    def __init__(self):
        self.unconfirmed, self.calls, self.toasts, self.webhook = [], [], [], None
        #: Errors for a method's next calls; None lets one pass.
        self.failures = defaultdict(list)
        #: Clear it to make downloads hang.
        self.downloads = threading.Event()
        self.downloads.set()
        #: Calls that came before a `retry_after` was over.
        self.too_early = 0
        self._customers, self._files, self._numbers = {}, {}, itertools.count(1001)
        self._news, self._poll, self._quiet_until = threading.Condition(), None, {}

    def __enter__(self):
        super().__enter__()
        threading.Thread(target=self._call_the_webhook, daemon=True).start()
        return self

    @property
    def settings(self):
        return {"telegram_token": self.token, "telegram_api_url": self.url}

    def customer(self):
        customer = TelegramCustomer(self, self.next_number())
        return self._customers.setdefault(str(customer.id), customer)

    def next_number(self):
        return next(self._numbers)

    def keep(self, content):
        self._files[name := f"file{self.next_number()}"] = content
        return {"file_id": name, "file_size": len(content)}

    def push(self, update):
        """An update that has its `update_id` already is delivered again."""
        with self._news:
            self.unconfirmed.append(update := {"update_id": self.next_number()} | update)
            self._news.notify_all()
        return update

    def answer(self, call):
        folder, _, name = call.path.rpartition("/")
        self.calls.append(name)
        try:
            if folder == f"/file/bot{self.token}/files":
                self.downloads.wait(60)
                return 200, self._files[name]
            if folder != f"/bot{self.token}":
                raise BotApiError(401, "Unauthorized")
            self._fail_if_told(name)
            return 200, {"ok": True, "result": self._result(name, call.fields())}
        except BotApiError as error:
            return error.code, error.answer

    def _fail_if_told(self, method):
        if (left := self._quiet_until.get(method, 0) - time.monotonic()) > 0:
            self.too_early += 1
            raise BotApiError(429, "Too Many Requests", retry_after=math.ceil(left))
        if self.failures[method] and (error := self.failures[method].pop(0)):
            seconds = error.answer.get("parameters", {}).get("retry_after", 0)
            self._quiet_until[method] = time.monotonic() + seconds
            raise error

    def _result(self, method, fields):
        match method:
            case "getUpdates":
                return self._updates(fields.get("offset", 0), fields.get("timeout", 0))
            case "setWebhook" | "deleteWebhook":
                self.webhook = fields if method == "setWebhook" else None
            case "getFile":
                _require(fields["file_id"] in self._files, "invalid file_id")
                return {"file_path": f"files/{fields['file_id']}"}
            case "answerCallbackQuery":
                _require(_units(fields.get("text", "")) <= 200, "MESSAGE_TOO_LONG")
                self.toasts.append(fields.get("text"))
            case "sendMessage" | "sendPhoto" | "sendDocument":
                return self._deliver(method, fields)
            case _:
                raise BotApiError(404, "Not Found")
        return True

    def _updates(self, offset, seconds):
        if self.webhook:
            raise BotApiError(409, "Conflict: can't use getUpdates method while webhook is active")
        with self._news:
            self.unconfirmed = [each for each in self.unconfirmed if each["update_id"] >= offset]
            self._poll = poll = object()
            self._news.notify_all()
            self._news.wait_for(lambda: self.unconfirmed or self._poll is not poll, seconds)
            if self._poll is not poll:
                raise BotApiError(409, "Conflict: terminated by other getUpdates request")
            return self.unconfirmed[:100]

    def _deliver(self, method, fields):
        _require(customer := self._customers.get(str(fields["chat_id"])), "chat not found")
        if customer.has_blocked:
            raise BotApiError(403, "Forbidden: bot was blocked by the user")
        picture = fields.get("photo") or fields.get("document")
        text = fields.get("caption" if picture else "text", "")
        _require(picture or text.strip(), "message text is empty")
        _require(_units(text) <= (1024 if picture else 4096), "message is too long")
        if method == "sendPhoto" and isinstance(picture, bytes):
            short, long = sorted(Image.open(io.BytesIO(picture)).size)
            _require(short + long <= 10_000 and long <= 20 * short, "PHOTO_INVALID_DIMENSIONS")
        markup = fields.get("reply_markup", {})
        rows = (json.loads(markup) if isinstance(markup, str) else markup).get("inline_keyboard")
        buttons = {button["text"]: button["callback_data"] for row in rows or [] for button in row}
        _require(all(0 < len(d.encode()) <= 64 for d in buttons.values()), "BUTTON_DATA_INVALID")
        customer.received.append(Received(text, buttons, picture, method))
        return {"message_id": self.next_number()}

    def _call_the_webhook(self):
        """Each update is posted until it gets a 2xx."""
        while not self.closed.wait(0.02):
            if (webhook := self.webhook) and self.unconfirmed:
                headers = {"X-Telegram-Bot-Api-Secret-Token": webhook.get("secret_token")}
                with suppress(requests.RequestException):
                    update = self.unconfirmed[0]
                    if requests.post(webhook["url"], json=update, headers=headers, timeout=60).ok:
                        self.unconfirmed.remove(update)


def _units(text):
    return len(text.encode("utf-16-le")) // 2


def _require(condition, description):
    if not condition:
        raise BotApiError(400, f"Bad Request: {description}")
