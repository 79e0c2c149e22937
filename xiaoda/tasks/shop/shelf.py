"""The imported orders in the database."""

from collections.abc import Sequence

from sqlalchemy import bindparam, func, select

from xiaoda.store.database import Database
from xiaoda.store.schema import orders
from xiaoda.tasks.shop.backend import Order

_MAX_LISTED = 20
_HAS_NUMBER = orders.c.number == bindparam("key")


class OrderShelf:
    def __init__(self, database: Database) -> None:
        self._database = database

    def order(self, number: str) -> Order | None:
        with self._database.reading() as connection:
            details = connection.scalar(
                select(orders.c.details).where(_HAS_NUMBER), {"key": number}
            )
        return details and Order(**details)

    def orders_of(self, customer: str) -> list[Order]:
        """Order numbers usually begin with the date, so the highest are the newest."""
        is_theirs = (orders.c.phone == customer) | (orders.c.customer == customer)
        query = select(orders.c.details).where(is_theirs).order_by(orders.c.number.desc())
        with self._database.reading() as connection:
            return [Order(**details) for details in connection.scalars(query.limit(_MAX_LISTED))]

    def put(self, imported: Sequence[Order], *, alone: bool = False) -> int:
        """Add or replace by number, all or nothing; return how many orders there are now."""
        rows = [
            order.dict(include={"number", "phone", "customer"})
            | {"details": order.dict(exclude_defaults=True)}
            for order in imported
        ]
        with self._database.writing() as connection:
            if alone:
                connection.execute(orders.delete())
            else:
                keys = [{"key": order.number} for order in imported]
                connection.execute(orders.delete().where(_HAS_NUMBER), keys)
            connection.execute(orders.insert(), rows)
            return connection.scalar(select(func.count()).select_from(orders))
