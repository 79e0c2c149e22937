"""A WeChat official account on loopback, with its documented limits and errors.

with WeChat(mode="safe") as wechat:   # Give the assistant wechat.settings.
    wechat.connect(base_url)
    customer = wechat.customer()
    customer.say("转人工")
    customer.wait_for("排在第")
    customer.press("退出排队")
"""

import hashlib
import itertools
import os
import re
import secrets
import struct
import time
from base64 import b64decode, b64encode
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple
from xml.etree.ElementTree import fromstring
from xml.sax.saxutils import escape

import requests
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from tests.mocks.server import Customer, MockServer

#: What WeChat shows a customer when no try got a proper answer.
OUT_OF_SERVICE = "该公众号提供的服务出现故障，请稍后再试"


class Received(NamedTuple):
    text: str
    picture: bytes | None
    #: It came in the answer to a push, and not as a customer-service message.
    is_passive: bool


class WeChatCustomer(Customer):
    """Sending returns, with the push's fields, when it is answered or WeChat has given up."""

    def __init__(self, wechat):
        super().__init__()
        self._wechat, self.id = wechat, "o" + secrets.token_urlsafe(20)
        self.conversation = f"wechat:{self.id}"
        self.is_subscribed, self.allowance, self.window_ends = True, 0, 0

    def fields(self, kind, **fields):
        header = {"ToUserName": self._wechat.account, "FromUserName": self.id, "MsgType": kind}
        header |= {"CreateTime": int(time.time())}
        return header | ({} if kind == "event" else {"MsgId": next(self._wechat.numbers)}) | fields

    def send(self, kind, **fields):
        if kind != "event":
            self.allowance, self.window_ends = 5, time.time() + 48 * 3600
        elif fields["Event"] in ("subscribe", "CLICK", "SCAN") and self.window_ends < time.time():
            self.allowance, self.window_ends = 3, time.time() + 60
        self._wechat.push(self, fields := self.fields(kind, **fields))
        return fields

    def say(self, text):
        return self.send("text", Content=text)

    def press(self, title):
        """Answer with the choice's number, or with its words where it was offered so."""
        offer = re.compile(rf"^(\d+)\. {re.escape(title)}$|“{re.escape(title)}”", re.M)
        found = next(filter(None, map(offer.search, self.texts[::-1])))
        return self.say(found[1] or title)

    def send_photo(self, picture):
        link = f"{self._wechat.url}/pic-url"
        return self.send("image", MediaId=self._wechat.keep(picture), PicUrl=link)

    def send_voice(self, audio):
        return self.send("voice", MediaId=self._wechat.keep(audio), Format="amr")


class WeChat(MockServer):
    account, app_id, app_secret, token = "gh_0123456789ab", "wx0123456789abcdef", "s3cret", "t0ken"
    aes_key = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFG"

    def __init__(self, mode="plain", *, is_verified=True, patience=5):
        """`mode` is plain, compatible or safe. A try lasts `patience` seconds."""
        self.mode, self.is_verified, self.patience = mode, is_verified, patience
        self.calls, self.tries, self.numbers = [], 0, itertools.count(2**53)
        #: Error codes for the next calls of a path, such as `message/custom/send`.
        self.failures = defaultdict(list)
        #: Set it to None to end the token early.
        self.access_token = None
        #: So many of the next answers never reach WeChat.
        self.lost_answers = 0
        self._customers, self._media = {}, {}
        key = b64decode(self.aes_key + "=")
        self._aes = Cipher(algorithms.AES(key), modes.CBC(key[:16]))

    @property
    def settings(self):
        return {
            "wechat_app_id": self.app_id,
            "wechat_app_secret": self.app_secret,
            "wechat_token": self.token,
            "wechat_aes_key": "" if self.mode == "plain" else self.aes_key,
            "wechat_api_url": self.url,
        }

    def connect(self, base_url):
        """Save the server's URL, which WeChat first verifies."""
        self.webhook, echo = f"{base_url}/webhooks/wechat", secrets.token_hex(8)
        query = self.signed_query() | {"echostr": echo}
        assert requests.get(self.webhook, query, timeout=30).text == echo

    def customer(self):
        customer = WeChatCustomer(self)
        return self._customers.setdefault(customer.id, customer)

    def keep(self, content):
        self._media[media_id := secrets.token_urlsafe()] = content
        return media_id

    def signed_query(self, age=0):
        timestamp, nonce = str(int(time.time() - age)), str(secrets.randbelow(2**31))
        return {"signature": self._sign(timestamp, nonce), "timestamp": timestamp, "nonce": nonce}

    def request(self, fields, age=0):
        """The query and the body of a push."""
        query = self.signed_query(age) | {"openid": fields["FromUserName"]}
        if self.mode != "plain":
            encrypted = self._encrypt(_xml(fields))
            signed = self._sign(query["timestamp"], query["nonce"], encrypted)
            query |= {"encrypt_type": "aes", "msg_signature": signed}
            shown = fields if self.mode == "compatible" else {"ToUserName": self.account}
            fields = shown | {"Encrypt": encrypted}
        return query, _xml(fields)

    def push(self, customer, fields):
        query, body = self.request(fields)
        for _ in range(3):
            self.tries, ends = self.tries + 1, time.monotonic() + self.patience
            with suppress(requests.RequestException):
                answer = requests.post(self.webhook, body, params=query, timeout=self.patience)
                if self.lost_answers:
                    self.lost_answers -= 1
                    continue
                if answer.status_code == 200:
                    return self._show(customer, answer.content)
                break
            time.sleep(max(0, ends - time.monotonic()))
        return customer.received.append(Received(OUT_OF_SERVICE, None, True))

    def answer(self, call):
        path = call.path.removeprefix("/cgi-bin/")
        answer = self.failures[path].pop(0) if self.failures[path] else self._result(path, call)
        self.calls.append(path)
        return 200, {"errcode": answer, "errmsg": ""} if isinstance(answer, int) else answer

    def _result(self, path, call):
        if path == "stable_token":
            given = call.fields()
            if (given["appid"], given["secret"]) != (self.app_id, self.app_secret):
                return 40125
            self.access_token = self.access_token or secrets.token_urlsafe()
            return {"access_token": self.access_token, "expires_in": 7200}
        if call.query.get("access_token", "") != self.access_token:
            return 42001
        if path == "media/get":
            return self._media.get(call.query["media_id"], 40007)
        if path == "media/upload":
            return {"type": "image", "media_id": self.keep(call.fields()["media"])}
        return self._send(call) if path == "message/custom/send" else 40066

    def _send(self, call):
        message = call.fields()
        customer, text = self._customers.get(message["touser"]), message.get("text", {})
        if not self.is_verified or not customer or not customer.is_subscribed:
            return 48001 if not self.is_verified else 43004 if customer else 40003
        if customer.window_ends < time.time() or not customer.allowance:
            return 45015 if customer.window_ends < time.time() else 45047
        if len(text.get("content", "").encode()) > 2048:
            return 45002
        customer.allowance -= 1
        picture = self._media[message["image"]["media_id"]] if "image" in message else None
        # WeChat does not undo JSON's escapes.
        shown = call.body.decode() if rb"\u" in call.body else text.get("content", "")
        customer.received.append(Received(shown, picture, False))
        return 0

    def _show(self, customer, answer):
        if answer in (b"", b"success"):
            return
        reply = fromstring(answer)
        if self.mode != "plain":
            covered = [reply.findtext(name) for name in ("TimeStamp", "Nonce", "Encrypt")]
            assert reply.findtext("MsgSignature") == self._sign(*covered)
            reply = fromstring(self._decrypt(covered[-1]))
        assert reply.findtext("ToUserName") == customer.id
        assert reply.findtext("FromUserName") == self.account
        text, picture = reply.findtext("Content", ""), reply.findtext("Image/MediaId")
        is_valid = picture or 0 < len(text.encode()) <= 2048
        shown = Received(text if is_valid else OUT_OF_SERVICE, self._media.get(picture), True)
        customer.received.append(shown)

    def _sign(self, *parts):
        return hashlib.sha1("".join(sorted([self.token, *parts])).encode()).hexdigest()

    def _encrypt(self, message):
        plain = os.urandom(16) + struct.pack("!I", len(message)) + message + self.app_id.encode()
        missing = 32 - len(plain) % 32
        return b64encode(self._aes.encryptor().update(plain + bytes([missing]) * missing)).decode()

    def _decrypt(self, encrypted):
        padded = self._aes.decryptor().update(b64decode(encrypted))
        [length] = struct.unpack("!I", padded[16:20])
        assert len(padded) % 32 == 0 and padded[20 + length : -padded[-1]] == self.app_id.encode()
        return padded[20 : 20 + length]


def _xml(fields):
    inner = "".join(f"<{name}>{escape(str(value))}</{name}>" for name, value in fields.items())
    return f"<xml>{inner}</xml>".encode()
