"""The limit on guessing which phone number an order belongs to."""

from sqlalchemy import func, select

from xiaoda.store.database import Database
from xiaoda.store.schema import wrong_tries

#: Wrong pairs in a day. The second limit stops a guesser who changes conversations.
TRIES_A_CONVERSATION, TRIES_AN_ORDER = 5, 15
_DAY_SECONDS = 24 * 3600


class Tries:
    def __init__(self, database: Database) -> None:
        self._database = database

    def are_used_up(self, conversation: str, order: str, now: float) -> bool:
        recent = select(func.count()).where(wrong_tries.c.tried_at > now - _DAY_SECONDS)
        phones = recent.with_only_columns(func.count(wrong_tries.c.phone.distinct()))
        with self._database.reading() as connection:
            own = connection.scalar(recent.where(wrong_tries.c.conversation == conversation))
            all_ = connection.scalar(phones.where(wrong_tries.c.order == order))
        return own >= TRIES_A_CONVERSATION or all_ >= TRIES_AN_ORDER

    def count(self, conversation: str, order: str, phone: str, now: float) -> None:
        pair = {"conversation": conversation, "order": order, "phone": phone}
        with self._database.writing() as connection:
            is_old = wrong_tries.c.tried_at <= now - _DAY_SECONDS
            connection.execute(wrong_tries.delete().where(is_old))
            connection.execute(wrong_tries.insert(), pair | {"tried_at": now})
