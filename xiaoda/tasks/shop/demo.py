"""Made-up orders. Each customer has a copy of their own, so no visitor spoils another's try."""

from datetime import timedelta
from typing import Any

from xiaoda.clock import Clock
from xiaoda.tasks.backends.contract import Errand, Receipt
from xiaoda.tasks.backends.ledger import Ledger
from xiaoda.tasks.shop.backend import Order
from xiaoda.tasks.shop.staffed import after

_FIRST_BUYER = {"phone": "13800000001", "address": "浙江省杭州市西湖区示例路1号"}
_SECOND_BUYER = {"phone": "13800000002", "address": "四川省成都市锦江区示例街2号"}


class DemoShop:
    is_demo = True

    def __init__(self, ledger: Ledger, clock: Clock) -> None:
        self._ledger = ledger
        self._clock = clock

    def order(self, number: str, owner: str) -> Order | None:
        return next(iter(self._orders(owner, "number", number)), None)

    def orders_of(self, customer: str, owner: str) -> list[Order]:
        return self._orders(owner, "phone", customer)

    def submit(
        self, errand: Errand, call: str, order: str | None, values: dict[str, Any]
    ) -> Receipt:
        return self._ledger.file(errand, call, order, {"values": values})

    def _orders(self, owner: str, field: str, value: str) -> list[Order]:
        orders = [Order(**each) for each in self._fixtures() if each[field] == value]
        requests = self._ledger.of_owner(owner) if orders else []
        return [after(o, (r for r in requests if r.subject == o.number)) for o in orders]

    def _fixtures(self) -> list[dict[str, Any]]:
        def days_ago(days: int) -> str:
            day = self._clock.now() - timedelta(days=days)
            return f"{day.month}月{day.day}日"

        def parcel(number: int, news: str) -> dict[str, str]:
            return {"carrier": "示例快递", "tracking_number": f"SL000000{number}", "tracking": news}

        return [
            {"number": "202701010001", "state": "paid", "items": "保温杯", "amount": 89}
            | _FIRST_BUYER,
            {"number": "202701010002", "state": "delivered", "items": "蓝牙耳机", "amount": 299}
            | parcel(2, f"{days_ago(2)} 14:20 已由本人签收")
            | _FIRST_BUYER,
            {"number": "202701010003", "state": "shipped", "items": "双肩背包", "amount": 159}
            | parcel(3, f"{days_ago(1)} 21:05 已到达成都转运中心")
            | _SECOND_BUYER,
            {"number": "202701010004", "state": "returning", "items": "台灯", "amount": 129}
            | {"refund": f"{days_ago(1)}已收到退货，129元将在 3 个工作日内原路退回"}
            | _SECOND_BUYER,
        ]
