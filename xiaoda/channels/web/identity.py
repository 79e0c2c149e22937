"""Who a visitor is: a guest whose id the server signed, or a customer whom the site vouches for."""

import hmac
import math
import re
import secrets
import time
from dataclasses import dataclass
from hashlib import sha256

from itsdangerous import BadData, Signer, TimestampSigner
from sqlalchemy import select

from xiaoda.errors import RefusedError
from xiaoda.store.database import Database, record_fact
from xiaoda.store.schema import facts

CHANNEL = "web"
LOGIN_EXPIRED = "登录已过期，请刷新页面后继续。"
LOGIN_UNPROVEN = "无法确认您的登录状态，请刷新页面后再试。"

_KEY_FACT = "web_signing_key"
#: A token cannot be revoked, so one that lasts longer is taken for a mistake.
_LONGEST_VOUCHING_SECONDS = 30 * 24 * 3600
_PICTURE_LINK_SECONDS = 24 * 3600
_CUSTOMER_TOKEN = re.compile(r"(?P<claim>(?P<id>.{1,200}):(?P<end>[0-9]{1,12})):(?P<mac>[0-9a-f]+)")


@dataclass(frozen=True)
class Visitor:
    conversation: str
    #: What the client is told, and presents when it comes back.
    session_id: str
    customer: str | None = None
    expires_at: float = math.inf


class Identities:
    def __init__(self, database: Database, identity_secret: str) -> None:
        key, self._site_secret = _signing_key(database), identity_secret.encode()
        self._guests = Signer(key, salt="guest", digest_method=sha256)
        self._customers = Signer(key, salt="customer", digest_method=sha256)
        self._pictures = TimestampSigner(key, salt="picture", digest_method=sha256)

    def new_guest(self) -> Visitor:
        name = secrets.token_hex(12)
        return Visitor(f"{CHANNEL}:{name}", self._guests.sign(name).decode())

    def guest(self, session_id: object) -> Visitor | None:
        """None unless this server signed the id."""
        if not (isinstance(session_id, str) and session_id.isascii()):
            return None
        try:
            return Visitor(f"{CHANNEL}:{self._guests.unsign(session_id).decode()}", session_id)
        except BadData:
            return None

    def customer(self, token: object) -> Visitor:
        """The same conversation on every device. Its session id opens nothing without a token."""
        match = isinstance(token, str) and token.isprintable() and _CUSTOMER_TOKEN.fullmatch(token)
        if not (match and self._site_secret):
            raise RefusedError(LOGIN_UNPROVEN)
        expected = hmac.new(self._site_secret, match["claim"].encode(), sha256).hexdigest()
        left = int(match["end"]) - time.time()
        if not hmac.compare_digest(match["mac"], expected) or left > _LONGEST_VOUCHING_SECONDS:
            raise RefusedError(LOGIN_UNPROVEN)
        if left <= 0:
            raise RefusedError(LOGIN_EXPIRED)
        # Conversations are named in logs, where a phone number does not belong.
        name = f"customer-{self._customers.get_signature(match['id']).decode()[:24]}"
        return Visitor(f"{CHANNEL}:{name}", name, match["id"], int(match["end"]))

    def picture_path(self, name: str) -> str:
        """A link that only the picture's own conversation is given."""
        return f"chat/pictures/{self._pictures.sign(name).decode()}"

    def picture_name(self, signed: str) -> str | None:
        try:
            return self._pictures.unsign(signed, _PICTURE_LINK_SECONDS).decode()
        except (BadData, UnicodeError):
            return None


def _signing_key(database: Database) -> str:
    with database.writing() as connection:
        key = connection.scalar(select(facts.c.value).filter_by(name=_KEY_FACT))
        if key is None:
            record_fact(connection, _KEY_FACT, key := secrets.token_urlsafe(32))
    return key
