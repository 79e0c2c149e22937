"""Proving that a request comes from WeChat, and wrapping the answer to match."""

import hashlib
import hmac
import re
import secrets
import time
from collections.abc import Mapping
from typing import Any

from xiaoda.channels.wechat.cipher import MessageCipher, signature
from xiaoda.channels.wechat.documents import read_xml, write_xml
from xiaoda.channels.wechat.recent import Recent
from xiaoda.settings import Settings

FRESH_SECONDS = 300
#: WeChat's tries span 15 seconds, so one that meets a new process was signed no earlier than this.
_BEFORE_START_SECONDS = 30


class UntrustedError(Exception):
    """Its message is for the operator, since a wrong setting is the usual cause."""


class Envelope:
    def __init__(self, settings: Settings) -> None:
        self._token, key = settings.wechat_token, settings.wechat_aes_key
        self._cipher = MessageCipher(key, settings.wechat_app_id) if key else None
        self._bodies: Recent[bytes] = Recent(2 * FRESH_SECONDS)
        self._started_at = time.time()

    def echo(self, query: Mapping[str, str]) -> str:
        """The answer that proves this server to WeChat when its URL is saved."""
        self._check(query, "signature")
        self._spend(query["signature"], b"")
        return query.get("echostr", "")

    def open(self, query: Mapping[str, str], body: bytes) -> dict[str, str]:
        self._check(query, "signature")
        fields = _read(body)
        if not self._cipher:
            if "MsgType" not in fields and "Encrypt" in fields:
                raise UntrustedError("it is encrypted. Set wechat_aes_key.")
            if int(query["timestamp"]) < self._started_at - _BEFORE_START_SECONDS:
                raise UntrustedError("it was signed before this server started.")
            self._spend(query["signature"], body)
            return fields
        # In compatible mode the plain fields come too, but no signature covers them.
        if "Encrypt" not in fields:
            raise UntrustedError("it is not encrypted. Choose safe mode, or empty wechat_aes_key.")
        self._check(query, "msg_signature", fields["Encrypt"])
        try:
            return _read(self._cipher.decrypt(fields["Encrypt"]))
        except ValueError:
            raise UntrustedError("it does not fit wechat_aes_key and wechat_app_id.") from None

    def seal(self, fields: Mapping[str, Any]) -> bytes:
        if not self._cipher:
            return write_xml(fields)
        encrypted = self._cipher.encrypt(write_xml(fields))
        now, nonce = int(time.time()), secrets.token_hex(8)
        signed = signature(self._token, str(now), nonce, encrypted)
        return write_xml(
            {"Encrypt": encrypted, "MsgSignature": signed, "TimeStamp": now, "Nonce": nonce}
        )

    def _check(self, query: Mapping[str, str], name: str, *covered: str) -> None:
        timestamp, given = query.get("timestamp", ""), query.get(name, "")
        expected = signature(self._token, timestamp, query.get("nonce", ""), *covered)
        if not (given.isascii() and hmac.compare_digest(given, expected)):
            raise UntrustedError("its signature does not fit wechat_token.")
        is_a_time = re.fullmatch("[0-9]{1,12}", timestamp)
        if not is_a_time or abs(time.time() - int(timestamp)) > FRESH_SECONDS:
            raise UntrustedError("its time is over five minutes off. Check this machine's clock.")

    def _spend(self, signed: str, body: bytes) -> None:
        """A plain signature covers no body, so a URL in an access log would do for any message.

        It is therefore good only for the body that it first came with.
        """
        digest = hashlib.sha256(body).digest()
        if self._bodies.setdefault(signed, digest) != digest:
            raise UntrustedError("its signature has been used for another message.")


def _read(document: bytes) -> dict[str, str]:
    try:
        return read_xml(document)
    except ValueError:
        raise UntrustedError("it is not XML. Choose XML as the data format.") from None
