"""Where handoffs are announced: a WeCom, DingTalk or Feishu group's robot, or a plain webhook."""

import hmac
import json
import string
import time
from base64 import b64encode
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from xiaoda.desk.handoff import Handoff

_REASONS = {"asked": "客户要求", "anger": "客户不满", "complaint": "投诉", "rule": "业务规则"}
_CHANNELS = {"web": "网页", "telegram": "Telegram", "wechat": "微信"}
_TOPIC_CHARACTERS = 60
#: Full-width punctuation reads the same, and makes no mention, tag, Markdown or link.
_INERT = {ord(mark): ord(mark) + 0xFEE0 for mark in string.punctuation}
_SHOWN = ("id", "conversation", "customer", "state", "reason", "topic", "contact", "is_message")


class Webhook:
    """The operator's own. It gets each handoff as JSON."""

    handoffs_at_once = 1
    seconds_between = 0.0

    def __init__(self, secret: str) -> None:
        self._secret = secret

    def request(self, handoffs: Sequence[Handoff]) -> dict[str, Any]:
        """The arguments for aiohttp's `post`."""
        [handoff] = handoffs
        event = {"event": "handoff"} | {name: getattr(handoff, name) for name in _SHOWN}
        body = json.dumps(event | {"asked_at": handoff.asked_at}, ensure_ascii=False).encode()
        now = str(int(time.time()))
        headers = {"Content-Type": "application/json", "X-Xiaoda-Timestamp": now}
        if self._secret:
            signed = hmac.digest(self._secret.encode(), f"{now}.".encode() + body, "sha256")
            headers["X-Xiaoda-Signature"] = f"sha256={signed.hex()}"
        return {"data": body, "headers": headers}

    def refusal(self, answer: bytes) -> str | None:
        """Why an answer with a good status is a failure all the same."""
        return None


class _Robot(Webhook):
    #: Five fit WeCom's 2,048 bytes.
    handoffs_at_once = 5
    #: WeCom and DingTalk allow 20 messages a minute; past that, DingTalk shuts for ten minutes.
    seconds_between = 3.5
    _code = "errcode"

    def request(self, handoffs: Sequence[Handoff]) -> dict[str, Any]:
        return self._saying("\n\n".join(map(_told, handoffs)))

    def refusal(self, answer: bytes) -> str | None:
        try:
            code = int(json.loads(answer)[self._code])
        except (ValueError, KeyError, TypeError):
            return "an answer that is not a robot's"
        return f"error {code}" if code else None

    def _saying(self, text: str) -> dict[str, Any]:
        return {"json": {"msgtype": "text", "text": {"content": text}}}


class _DingTalk(_Robot):
    def _saying(self, text: str) -> dict[str, Any]:
        now = str(int(time.time() * 1000))
        query = {"timestamp": now, "sign": _sign(self._secret, f"{now}\n{self._secret}")}
        return super()._saying(text) | ({"params": query} if self._secret else {})


class _Feishu(_Robot):
    _code = "code"

    def _saying(self, text: str) -> dict[str, Any]:
        now, message = str(int(time.time())), {"msg_type": "text", "content": {"text": text}}
        # Feishu makes the key of what DingTalk signs, and signs nothing.
        signed = {"timestamp": now, "sign": _sign(f"{now}\n{self._secret}", "")}
        return {"json": message | (signed if self._secret else {})}


def recipient_at(url: str, secret: str) -> Webhook:
    path = urlsplit(url).path
    if path.startswith("/open-apis/bot/v2/hook/"):
        return _Feishu(secret)
    return {"/cgi-bin/webhook/send": _Robot, "/robot/send": _DingTalk}.get(path, Webhook)(secret)


def _sign(key: str, text: str) -> str:
    return b64encode(hmac.digest(key.encode(), text.encode(), "sha256")).decode()


def _told(handoff: Handoff) -> str:
    channel = _CHANNELS.get(handoff.conversation.partition(":")[0], "其他渠道")
    news = "留了言" if handoff.is_message else "正在排队"
    line = f"【转人工】{handoff.id} 号：{channel}客户{news}（{_REASONS[handoff.reason]}）"
    topic = " ".join(handoff.topic.split()).translate(_INERT)
    cut = topic[:_TOPIC_CHARACTERS] + "…" * (len(topic) > _TOPIC_CHARACTERS)
    return f"{line}\n客户说：{cut}" if topic else line
