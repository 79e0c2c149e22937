"""Reading an order sheet, as a shop keeps it or its platform exports it."""

import re
from pathlib import Path

from xiaoda.errors import XiaodaError
from xiaoda.sheets.cells import cell_text
from xiaoda.sheets.columns import Columns
from xiaoda.sheets.rows import Row, read_rows
from xiaoda.tasks.shop.backend import Order
from xiaoda.text.normalize import normalize

_COLUMNS = Columns(
    {
        "number": "订单号 订单编号 主订单编号 主订单号 订单号码 订单id 单号 "
        "order ordernumber orderno orderid number",
        "phone": "手机号 手机 手机号码 电话 电话号码 联系电话 联系手机 联系方式 收货人手机 "
        "收货人手机号 收货人电话 收件人手机 收件人手机号 收件人电话 买家手机号 phone mobile tel",
        "customer": "客户id 用户id 会员id 买家id 客户编号 会员号 customer customerid userid",
        "status": "状态 订单状态 交易状态 发货状态 status state",
        "items": "商品 商品名称 商品名 商品标题 宝贝标题 产品 产品名称 货品名称 items item product",
        "amount": "金额 订单金额 实付金额 实付 实付款 支付金额 总金额 总价 买家实际支付金额 "
        "买家实付金额 amount total",
        "address": "地址 收货地址 收件地址 收件人地址 详细地址 address",
        "carrier": "快递 快递公司 物流公司 承运商 carrier",
        "tracking_number": "快递单号 物流单号 运单号 trackingnumber trackingno",
        "tracking": "物流 物流信息 物流状态 最新物流 tracking",
        "refund": "退款 退款状态 退款进度 售后状态 refund",
    },
    needed=("number", "phone customer"),
    remedy="has no header row with an order number and a phone column. "
    "Put 订单号 and 手机号 above them.",
    example='{"order": "...", "phone": "..."}',
)
#: The first that fits decides: 买家已付款，等待卖家发货 is paid, and 已发货，待收货 shipped.
_STATES = {
    "cancelled": "关闭|已取消|已作废|已退款|退款成功|cancel|closed|refunded",
    "returning": "退[货款换]|售后|return",
    "unpaid": "[待未]付款|[待未]支付|等待买家付款|unpaid",
    "paid": "[待未]发货|等待卖家发货|[备配]货|[待未]出库|^已付款$|^已支付$|^paid",
    "shipped": "已发货|[待未]收货|[待未]签收|运输|派送|配送中|已出库|在途|^shipped|transit",
    "delivered": "已签收|已收货|已送达|(?<![未待])完成$|交易成功|待评价|^delivered|complete",
}
_NOTHING = ("", "-", "无", "null", "没有申请退款", "未申请", "未退款", "无售后")
_TOTAL = re.compile(r"(?:[合总小共]计|汇总|(?:SUB|GRAND )?TOTAL|SUM):?")
_EXPONENT = re.compile(r"\d(\.\d+)?[eE]\+?\d{1,2}")
#: A spreadsheet keeps 15 digits of a number and silently zeroes the rest.
_EXACT_DIGITS = 15


def read_orders(path: Path, notes: list[str]) -> list[Order]:
    """Rows with one number are one order of several items. What is skipped goes in `notes`."""
    orders: dict[str, Order] = {}
    for row in read_rows(path, _COLUMNS, notes):
        try:
            order = _order(row)
        except ValueError as error:
            raise XiaodaError(f"{path}: {row.place}: {error}") from error
        earlier = orders.get(order.number)
        if _TOTAL.fullmatch(order.number):
            continue
        if not order.number:
            if order.phone or order.items:
                notes.append(f"{row.place}: skipped, as it has no order number")
        elif earlier is None:
            orders[order.number] = order
            if not (order.phone or order.customer):
                notes.append(f"{row.place}: has no usable phone number, so nobody can look it up")
        elif order.phone not in ("", earlier.phone):
            raise XiaodaError(
                f"{path}: {row.place}: order {order.number} has another phone number in an "
                "earlier row. Give each order a number of its own."
            )
        elif order.items and order.items not in earlier.items.split("、"):
            earlier.items = "、".join(filter(None, [earlier.items, order.items]))
            # Whether each row has its item's price or the whole order's cannot be told.
            earlier.amount = None
    if not orders:
        raise XiaodaError(f"{path}: has no row with an order number. Add some.")
    return list(orders.values())


def _order(row: Row) -> Order:
    texts: dict[str, str] = {}
    for name, cell in row.cells:
        # Exports guard long numbers from Excel as ="123", `123 or '123.
        text = re.sub(r'^="(.*)"$', r"\1", cell_text(cell).strip()).strip("`' \t")
        text = re.sub(r"^(\d+)\.0$", r"\1", text)  # A whole number that was saved as a float.
        is_rounded = isinstance(cell, float) and cell >= 10**_EXACT_DIGITS
        if name == "number" and (is_rounded or ("+" in text and _EXPONENT.fullmatch(text))):
            raise ValueError(
                f"a spreadsheet has rounded the order number to {text}. "
                "Format that column as text, and export the orders again."
            )
        if name == "phone":
            text = _phone(text)
        if text.lower() not in _NOTHING:
            texts.setdefault(name, " ".join(text.split()))
    status = normalize(texts.get("status", "")).text
    state = next((state for state, words in _STATES.items() if re.search(words, status)), "unknown")
    yuan = _yuan(texts.pop("amount", ""))
    number = normalize(texts.pop("number", "")).text.upper().lstrip("#")
    if status.isascii():  # Customers read Chinese.
        texts.pop("status", None)
    return Order.parse_obj({**texts, "number": number, "state": state, "amount": yuan})


def _yuan(text: str) -> float | None:
    """A comma parts thousands before three digits, and is a decimal point before fewer."""
    text = re.sub(r"^[^\d-]{0,4}|元$|rmb$|cny$|(?<=\d)[ '](?=\d{3})", "", normalize(text).text)
    if re.fullmatch(r"\d+(?:\.\d{3})*,\d\d?", text := text.strip()):
        return float(text.replace(".", "").replace(",", "."))
    is_plain = re.fullmatch(r"\d+(?:,\d{3})*(?:\.\d+)?", text) or _EXPONENT.fullmatch(text)
    return float(text.replace(",", "")) if is_plain else None


def _phone(text: str) -> str:
    """Its digits. A platform may hide four of them, but any more and too few are left to check."""
    if _EXPONENT.fullmatch(text):  # 1.39123E+10 has lost its last digits.
        return ""
    digits = re.sub(r"^(?:00)?86(?=1.{10}$)", "", re.sub(r"[^\d*]", "", normalize(text).text))
    return digits if sum(map(str.isdigit, digits)) >= 7 else ""
