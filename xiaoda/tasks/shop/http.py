"""Orders from a business's own system; docs/backends.md has the protocol."""

from typing import Any

from pydantic import BaseModel, Field

from xiaoda.tasks.backends.contract import Errand, Receipt
from xiaoda.tasks.backends.http import HttpService
from xiaoda.tasks.shop.backend import Order


class _Found(BaseModel):
    order: Order | None = Field(...)


class _Listed(BaseModel):
    orders: list[Order]


class HttpShop:
    is_demo = False

    def __init__(self, service: HttpService) -> None:
        self._service = service

    def order(self, number: str, owner: str) -> Order | None:
        return self._service.look_up("order", _Found, number=number).order

    def orders_of(self, customer: str, owner: str) -> list[Order]:
        return self._service.look_up("orders", _Listed, customer=customer).orders

    def submit(
        self, errand: Errand, call: str, order: str | None, values: dict[str, Any]
    ) -> Receipt:
        return self._service.submit(call, errand, order=order, values=values)
