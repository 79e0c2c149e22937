"""The group robots of WeCom, DingTalk and Feishu, and an operator's webhook, on loopback."""

import hmac
import time
from base64 import b64encode

from tests.mocks.server import MockServer

PATHS = {
    "wecom": "/cgi-bin/webhook/send?key=robot-key",
    "dingtalk": "/robot/send?access_token=robot-key",
    "feishu": "/open-apis/bot/v2/hook/robot-key",
    "webhook": "/handoffs?key=robot-key",
}


class Robot(MockServer):
    """`received` holds each text that reached the group, or each event that the webhook took."""

    secret = "SEC0123456789"

    def __init__(self, kind):
        self.kind, self.received, self.calls = kind, [], []
        #: Given each call; what it returns, if anything, is the answer.
        self.interfere = lambda call: None

    @property
    def settings(self):
        return {"handoff_url": self.url + PATHS[self.kind], "handoff_secret": self.secret}

    def answer(self, call):
        self.calls.append(time.monotonic())
        assert "robot-key" in [*call.query.values(), call.path.rpartition("/")[2]]
        if answer := self.interfere(call):
            return answer
        if self.kind == "webhook":
            return self._take_event(call)
        code = self._code(call)
        return 200, {"code" if self.kind == "feishu" else "errcode": code}

    def _take_event(self, call):
        timestamp = call.headers["X-Xiaoda-Timestamp"]
        signed = hmac.new(self.secret.encode(), f"{timestamp}.".encode() + call.body, "sha256")
        is_fresh = abs(time.time() - int(timestamp)) < 300
        if not is_fresh or call.headers["X-Xiaoda-Signature"] != f"sha256={signed.hexdigest()}":
            return 401, b""
        self.received.append(call.fields())
        return 204, b""

    def _code(self, call):
        fields = call.fields()
        if self.kind == "feishu":
            text, timestamp = fields["content"]["text"], int(fields.get("timestamp", 0))
            expected = _signed(f"{timestamp}\n{self.secret}", "")
            if fields.get("sign") != expected or abs(time.time() - timestamp) > 3600:
                return 19021
        else:
            text, timestamp = fields["text"]["content"], int(call.query.get("timestamp", 0))
            is_signed = call.query.get("sign") == _signed(
                self.secret, f"{timestamp}\n{self.secret}"
            )
            is_fresh = abs(time.time() - timestamp / 1000) < 3600
            if self.kind == "dingtalk" and not (is_signed and is_fresh):
                return 310000
            if sum(time.monotonic() - at < 60 for at in self.calls) > 20:
                return 45009
            if len(text.encode()) > 2048:
                return 40058
        self.received.append(text)
        return 0


def _signed(key, text):
    return b64encode(hmac.new(key.encode(), text.encode(), "sha256").digest()).decode()
