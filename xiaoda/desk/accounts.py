"""The staff's accounts. Whatever takes a password spends a tenth of a second on its hash."""

import re
import secrets
import time
from dataclasses import dataclass
from functools import cache
from typing import Literal

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from sqlalchemy import select
from sqlalchemy.engine import Connection

from xiaoda.desk.queue import PRESENCE_SECONDS
from xiaoda.errors import RefusedError
from xiaoda.store.database import Database
from xiaoda.store.schema import accounts, sessions

Role = Literal["admin", "agent"]

FIRST_LOGIN = "admin"
MIN_PASSWORD_CHARACTERS, MAX_PASSWORD_CHARACTERS = 10, 200
MAX_NAME_CHARACTERS = 20
_LOGIN = re.compile("[a-z0-9][a-z0-9._@-]{0,63}")
#: No two of these look alike, as a password may be read off a screen.
_LEGIBLE = "abcdefghjkmnpqrstuvwxyz23456789"
_HASHER = PasswordHasher()


class AccountError(RefusedError):
    """Staff read it in the console, and the operator in a terminal."""

    def __init__(self, chinese: str, english: str) -> None:
        super().__init__(chinese)
        self.english = english


@dataclass(frozen=True)
class Account:
    id: int
    login: str
    #: What customers and colleagues see.
    name: str
    role: Role
    is_disabled: bool
    is_away: bool
    seen_at: float

    @property
    def status(self) -> Literal["online", "away", "offline"]:
        if self.is_disabled or self.seen_at <= time.time() - PRESENCE_SECONDS:
            return "offline"
        return "away" if self.is_away else "online"


ACCOUNTS = select(*(accounts.c[name] for name in Account.__annotations__)).order_by(accounts.c.id)


class Accounts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def listed(self) -> list[Account]:
        with self._database.reading() as connection:
            return [Account(*row) for row in connection.execute(ACCOUNTS)]

    def named(self, login: str) -> Account | None:
        return next((each for each in self.listed() if each.login == usual_form(login)), None)

    def add(self, login: str, name: str, role: Role, password: str) -> Account:
        login = _checked_login(login)
        row = {"login": login, "name": _checked_name(name), "role": role, "seen_at": 0}
        row |= {"password_hash": _hashed(password), "is_disabled": False, "is_away": False}
        with self._database.writing() as connection:
            if connection.execute(ACCOUNTS.filter_by(login=login)).first():
                raise AccountError("这个账号已经有人用了。", f"'{login}' is taken. Choose another.")
            added = connection.execute(accounts.insert(), row)
            return _found(connection, added.inserted_primary_key[0])

    def add_first_admin(self) -> str | None:
        """Its password, or None if there was no need of one."""
        if any(each.role == "admin" or each.login == FIRST_LOGIN for each in self.listed()):
            return None
        self.add(FIRST_LOGIN, "店长", "admin", password := new_password())
        return password

    def verified(self, login: str, password: str) -> Account | None:
        """It takes as long for a login that does not exist, and so tells nobody which do."""
        query = ACCOUNTS.add_columns(accounts.c.password_hash).filter_by(login=usual_form(login))
        with self._database.reading() as connection:
            row = connection.execute(query).first()
        try:
            _HASHER.verify(row.password_hash if row else _decoy_hash(), password)
        except (VerificationError, InvalidHashError):
            return None
        return Account(*row[:-1]) if row and not row.is_disabled else None

    def set_password(self, account: int, password: str) -> None:
        """It logs the account out everywhere."""
        password_hash = _hashed(password)
        with self._database.writing() as connection:
            _update(connection, account, password_hash=password_hash)
            connection.execute(sessions.delete().filter_by(account=account))

    def edit(self, account: int, name: str, role: Role) -> Account:
        with self._database.writing() as connection:
            if role != "admin":
                _require_another_admin(connection, account)
            return _update(connection, account, name=_checked_name(name), role=role)

    def set_disabled(self, account: int, is_disabled: bool) -> Account:
        with self._database.writing() as connection:
            if is_disabled:
                _require_another_admin(connection, account)
                connection.execute(sessions.delete().filter_by(account=account))
                _update(connection, account, seen_at=0)
            return _update(connection, account, is_disabled=is_disabled)

    def set_away(self, account: int, is_away: bool) -> None:
        with self._database.writing() as connection:
            _update(connection, account, is_away=is_away)


def new_password() -> str:
    return "-".join("".join(secrets.choice(_LEGIBLE) for _ in range(4)) for _ in range(4))


def usual_form(login: str) -> str:
    return login.strip().lower()


def _checked_login(login: str) -> str:
    if not _LOGIN.fullmatch(usual_form(login)):
        raise AccountError(
            "账号请用字母或数字开头，只含字母、数字和 . _ @ -，最多 64 位。",
            f"{login!r} cannot be a login. Use up to 64 Latin letters, digits and . _ @ -",
        )
    return usual_form(login)


def _checked_name(name: str) -> str:
    if not (0 < len(name := name.strip()) <= MAX_NAME_CHARACTERS and name.isprintable()):
        raise AccountError(
            f"请填写称呼，最多 {MAX_NAME_CHARACTERS} 字。",
            f"Give a --name of 1 to {MAX_NAME_CHARACTERS} characters; customers will see it.",
        )
    return name


def _hashed(password: str) -> str:
    least, most = MIN_PASSWORD_CHARACTERS, MAX_PASSWORD_CHARACTERS
    if not least <= len(password) <= most:
        raise AccountError(
            f"密码需要 {least} 到 {most} 位。", f"A password has {least} to {most} characters."
        )
    return _HASHER.hash(password)


@cache
def _decoy_hash() -> str:
    return _hashed(new_password())


def _found(connection: Connection, account: int) -> Account:
    if row := connection.execute(ACCOUNTS.filter_by(id=account)).first():
        return Account(*row)
    raise AccountError("找不到这个账号。", "There is no such account.")


def _update(connection: Connection, account: int, **fields: object) -> Account:
    connection.execute(accounts.update().filter_by(id=account).values(**fields))
    return _found(connection, account)


def _require_another_admin(connection: Connection, account: int) -> None:
    admins = select(accounts.c.id).filter_by(role="admin", is_disabled=False)
    if list(connection.scalars(admins)) == [account]:
        raise AccountError(
            "至少要保留一位管理员。",
            "That is the only admin. Add another first: xiaoda accounts add LOGIN --admin",
        )
