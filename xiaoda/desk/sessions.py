"""Who is logged in. Only a digest of each token is kept, so a copy of the database opens none."""

import hashlib
import secrets
import time
from dataclasses import dataclass

from sqlalchemy import bindparam, select

from xiaoda.desk.accounts import ACCOUNTS, Account
from xiaoda.store.database import Database
from xiaoda.store.schema import accounts, sessions

#: A session ends once it has gone unused for so long.
IDLE_SECONDS = 12 * 3600
_RENEW_SECONDS = 600
_SEEN_SECONDS = 5

_IS_ALIVE = sessions.c.expires_at > bindparam("now")
_ALIVE = select(sessions.c.digest).where(_IS_ALIVE)
_BY_DIGEST = ACCOUNTS.add_columns(sessions.c.expires_at).join_from(sessions, accounts)
_BY_DIGEST = _BY_DIGEST.where(
    sessions.c.digest == bindparam("digest"), _IS_ALIVE, ~accounts.c.is_disabled
)


@dataclass(frozen=True)
class Session:
    digest: str
    account: Account
    expires_at: float

    @property
    def needs_renewal(self) -> bool:
        return self.expires_at < time.time() + IDLE_SECONDS - _RENEW_SECONDS


class Sessions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def start(self, account: int) -> str:
        """The token."""
        token, now = new_token(), time.time()
        row = {"digest": _digest(token), "account": account, "expires_at": now + IDLE_SECONDS}
        with self._database.writing() as connection:
            connection.execute(sessions.delete().where(sessions.c.expires_at < now))
            connection.execute(sessions.insert(), row)
        return token

    def find(self, token: str) -> Session | None:
        digest = _digest(token)
        with self._database.reading() as connection:
            row = connection.execute(_BY_DIGEST, {"digest": digest, "now": time.time()}).first()
        return Session(digest, Account(*row[:-1]), row.expires_at) if row else None

    def digests(self) -> set[str]:
        with self._database.reading() as connection:
            return set(connection.scalars(_ALIVE, {"now": time.time()}))

    def renew(self, session: Session) -> None:
        renewing = sessions.update().filter_by(digest=session.digest)
        with self._database.writing() as connection:
            connection.execute(renewing.values(expires_at=time.time() + IDLE_SECONDS))

    def see(self, session: Session) -> None:
        """Note that its desk is open, unless it has logged out meanwhile."""
        if session.account.seen_at < time.time() - _SEEN_SECONDS:
            owner = select(sessions.c.account).filter_by(digest=session.digest)
            seeing = accounts.update().where(accounts.c.id.in_(owner))
            with self._database.writing() as connection:
                connection.execute(seeing.values(seen_at=time.time()))

    def end(self, session: Session, *, stays_present: bool = False) -> None:
        with self._database.writing() as connection:
            connection.execute(sessions.delete().filter_by(digest=session.digest))
            if not stays_present:
                leaving = accounts.update().filter_by(id=session.account.id)
                connection.execute(leaving.values(seen_at=0))


def new_token() -> str:
    return secrets.token_urlsafe(32)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
