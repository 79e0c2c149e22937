import pytest
from openpyxl import Workbook

from xiaoda.errors import XiaodaError
from xiaoda.tasks.shop.backend import Order
from xiaoda.tasks.shop.sheet import read_orders


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "orders.csv").write_bytes(text.encode(encoding))
        read.notes = []
        return read_orders(tmp_path / "orders.csv", read.notes)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "订单号,手机号,状态,商品,金额\nA1001,13912345678,已发货,龙井,1299\n",
        "三月订单\r\n\r\n订单编号;联系手机;订单状态;宝贝标题;实付金额（元）\r\n;;;;\r\n"
        '="a1001";\'+86 139-1234-5678;已发货;龙井;￥1,299.00\r\n',
        '{"order": "A1001", "phone": 13912345678, "status": "已发货", '
        '"items": "龙井", "amount": 1299}',
    ],
)
def test_sheets_as_shops_save_them(read, text, encoding):
    fields = {"state": "shipped", "status": "已发货", "items": "龙井", "amount": 1299}
    assert read(text, encoding) == [Order(number="A1001", phone="13912345678", **fields)]


@pytest.mark.parametrize(
    ("status", "state"),
    [("等待买家付款", "unpaid"), ("买家已付款，等待卖家发货", "paid"),
     ("已发货，未签收", "shipped"), ("交易成功", "delivered"), ("交易关闭", "cancelled"),
     ("Shipped", "shipped"), ("未完成", "unknown"), ("炒制中", "unknown")],
)  # fmt: skip
def test_a_shops_own_words_for_a_state(read, status, state):
    assert read(f"订单号\t手机\t状态\n100\t13912345678\t{status}")[0].state == state


@pytest.mark.parametrize(
    ("written", "yuan"),
    [("1299,5", 1299.5), ("1.299,50", 1299.5), ("1,299.5元", 1299.5), ("¥ 1 299", 1299),
     ("1.2995E+03", 1299.5), ("1299.0", 1299), ("-20", None), ("1,29,9", None), ("面议", None)],
)  # fmt: skip
def test_an_amount_is_right_or_left_out(read, written, yuan):
    assert read(f"订单号;手机;金额\n100;13912345678;{written}")[0].amount == yuan


def test_numbers_saved_as_floats_a_padded_cell_and_a_total_row(read):
    orders = read("订单号,手机,金额\n100.0,13912345678.0,5\0\n101,1.39123E+10,5\n合计,,10\n")
    assert [(order.number, order.phone) for order in orders] == [
        ("100", "13912345678"),
        ("101", ""),
    ]
    assert read.notes == ["row 3: has no usable phone number, so nobody can look it up"]


def test_rows_of_one_order_are_joined_and_what_is_skipped_is_told(read):
    [order, _] = read(
        "订单号,手机,商品\n100,13912345678,龙井\n100,,茶壶\n,13900000000,\n101,1****,\n"
    )
    assert order.items == "龙井、茶壶"
    assert [note[:5] for note in read.notes] == ["row 4", "row 5"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("订单号,手机\n1.23457E+17,13912345678", "row 2: a spreadsheet has rounded"),
        ("订单号,手机\n100,13912345678\n100,13900000000", "row 3: order 100 has another phone"),
        ("订单号,商品\n100,龙井", "no header row"),
    ],
)
def test_what_would_show_a_wrong_order_is_refused(read, text, cause):
    with pytest.raises(XiaodaError, match=cause):
        read(text)


def test_a_workbook_may_hold_numbers_as_numbers_while_they_are_exact(tmp_path):
    workbook = Workbook()
    for row in (["订单号", "手机"], [202703010001, 13912345678]):
        workbook.active.append(row)
    workbook.save(tmp_path / "a.xlsx")
    assert read_orders(tmp_path / "a.xlsx", []) == [
        Order(number="202703010001", phone="13912345678")
    ]
    workbook.active.append([2027030100010001234, 13912345678])
    workbook.save(tmp_path / "a.xlsx")
    with pytest.raises(XiaodaError, match="row 3: a spreadsheet has rounded"):
        read_orders(tmp_path / "a.xlsx", [])
