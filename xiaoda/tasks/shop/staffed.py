"""The shop with no integration: orders from an imported sheet, and requests to staff."""

from collections.abc import Iterable
from typing import Any

from xiaoda.tasks.backends.contract import Errand, Receipt
from xiaoda.tasks.backends.ledger import Ledger, Request
from xiaoda.tasks.shop.backend import Order
from xiaoda.tasks.shop.shelf import OrderShelf

_REFUNDING_CALLS = ("cancel_order", "return_order", "protect_price")
_PROGRESS = {
    "open": "正在等待工作人员处理",
    "forwarded": "正在办理",
    "done": "已处理",
    "declined": "未通过",
}


class StaffedShop:
    is_demo = False

    def __init__(self, shelf: OrderShelf, ledger: Ledger) -> None:
        self._shelf = shelf
        self._ledger = ledger

    def order(self, number: str, owner: str) -> Order | None:
        order = self._shelf.order(number)
        return order and after(order, self._ledger.about(order.number))

    def orders_of(self, customer: str, owner: str) -> list[Order]:
        orders = self._shelf.orders_of(customer)
        return [after(order, self._ledger.about(order.number)) for order in orders]

    def submit(
        self, errand: Errand, call: str, order: str | None, values: dict[str, Any]
    ) -> Receipt:
        return self._ledger.file(errand, call, order, {"values": values})


def after(order: Order, requests: Iterable[Request]) -> Order:
    """The order as the requests about it leave it, which the sheet may not show yet."""
    changes: dict[str, Any] = {"waiting": []}
    for request in requests:
        values = request.details.get("values", {})
        if request.state == "open":
            changes["waiting"].append(f"{request.title}（{request.reference}）")
        if request.call in _REFUNDING_CALLS and not order.refund:
            progress = f"“{request.title}”（{request.reference}）{_PROGRESS[request.state]}"
            changes["refund"] = "，".join(filter(None, [progress, request.answer]))
        if request.state != "done":
            continue
        if request.call == "cancel_order":
            changes |= {"state": "cancelled", "status": ""}
        elif request.call == "return_order" and request.is_demo:
            changes |= {"state": "returning", "status": ""}
        elif request.call == "change_address" and "address" in values:
            changes["address"] = values["address"]
    return order.copy(update=changes)
