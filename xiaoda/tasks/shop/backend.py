"""What the declared tasks need of a back end."""

from typing import Any, Literal, Protocol

from pydantic import BaseModel

from xiaoda.tasks.backends.contract import Errand, Receipt

OrderState = Literal["unpaid", "paid", "shipped", "delivered", "returning", "cancelled", "unknown"]

_STATUSES = {
    "unpaid": "待付款",
    "paid": "已付款，还未发货",
    "shipped": "已发货，运输中",
    "delivered": "已签收",
    "returning": "退换处理中",
    "cancelled": "已取消",
    "unknown": "暂无状态",
}


class Order(BaseModel):
    number: str
    #: Either of these shows whose it is.
    phone: str = ""
    customer: str = ""
    state: OrderState = "unknown"
    #: The shop's own words for the state.
    status: str = ""
    items: str = ""
    amount: float | None = None
    address: str = ""
    carrier: str = ""
    tracking_number: str = ""
    #: The latest news of the parcel.
    tracking: str = ""
    #: How far a refund has come; empty if there is none.
    refund: str = ""
    #: What the customer has asked for that staff have yet to do.
    waiting: list[str] = []

    @property
    def spoken_state(self) -> str:
        return self.status or _STATUSES[self.state]


class Shop(Protocol):
    is_demo: bool

    def order(self, number: str, owner: str) -> Order | None:
        """Whoever's it is: the form checks that. Only the demo needs to know who asks."""

    def orders_of(self, customer: str, owner: str) -> list[Order]:
        """A verified customer's orders, newest first."""

    def submit(
        self, errand: Errand, call: str, order: str | None, values: dict[str, Any]
    ) -> Receipt: ...
