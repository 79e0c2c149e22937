import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xiaoda.replies.masking import mask_dialogue, mask_roughly

MASKED = [
    ("我的手机13912345678，到了打给我", "我的手机【电话】，到了打给我"),
    ("打 139 1234 5678 就行", "打 【电话】 就行"),
    ("+86 139-1234-5678", "【电话】"),
    ("１３９１２３４５６７８找我", "【电话】找我"),
    ("留的是139****5678吗", "留的是【电话】吗"),
    ("幺三九一二三四五六七八", "【电话】"),
    ("打0571-87654321", "打【电话】"),
    ("座机8765-4321", "座机【电话】"),
    ("您的订单202701010001已经出库", "您的订单【订单号】已经出库"),
    ("202701010001到哪了", "【订单号】到哪了"),
    ("订单号：XD58213", "订单号：【订单号】"),
    ("快递单号SF1234567890123请查收", "快递单号【快递单号】请查收"),
    ("33010219900307123X", "【身份证号】"),
    ("退到4111 1111 1111 1111", "退到【卡号】"),
    ("尾号8848的那张卡", "尾号【号码】的那张卡"),
    ("发到Li.Lei+shop@example.com吧", "发到【邮箱】吧"),
    ("看这里 https://example.com/o?id=42 就好", "看这里 【链接】 就好"),
    ("我微信是lilei_88", "我微信是【账号】"),
    ("收件人是王小明电话13912345678", "收件人是【姓名】电话【电话】"),
    ("收货人：麦麦提·艾力", "收货人：【姓名】"),
    ("我叫欧阳娜", "我叫【姓名】"),
    ("张三先生您好", "【姓名】先生您好"),
    ("张三，您的包裹到了", "【姓名】，您的包裹到了"),
    ("写错了，应该是吴彦舟", "写错了，应该是【姓名】"),
    ("免贵姓周", "免贵姓【姓名】"),
    ("李女士您好", "【姓名】女士您好"),
    ("帮我查下赵秀英的包裹", "帮我查下【姓名】的包裹"),
    ("张三 13912345678", "【姓名】 【电话】"),
    ("聯繫人陳建國", "聯繫人【姓名】"),
    ("改成浙江省杭州市西湖区文三路88号3幢502室可以吗", "改成【地址】可以吗"),
    ("请寄到幸福里小区", "请寄到【地址】"),
    ("我住在中山北路1200弄7号", "我住在【地址】"),
    ("地址：成都高新天府软件D7，谢谢", "地址：【地址】，谢谢"),
    ("是湖南省长沙市宁乡县吗", "是【地址】吗"),
    ("孙丽，13912345678，北京市朝阳区望京街9号", "【姓名】，【电话】，【地址】"),
    ("[姓名x]的[订单x]退[金额x]元#E-s[数字x]", "【姓名】的【订单号】退【金额】元"),
]
KEPT = [
    "满199减20，48小时内发货",
    "2027-01-05 10:30 前付款",
    "有160 165 170 175四个码",
    "一共1299.50元",
    "这款手机5000毫安",
    "发杭州市要几天",
    "包裹已经在路上了，能送到小区吗",
    "收件人不用改，地址也对",
    "谢谢，高峰期请您多包涵",
    "是韩版的，还是陈皮？",
    "送您一张红色的贺卡",
    "我先生说包装弄好一点",
    "【电话】是您的吗？😊",
]


@pytest.mark.parametrize(("typed", "masked"), MASKED)
def test_what_identifies_a_customer_gives_way_to_a_placeholder(typed, masked):
    assert mask_dialogue([typed]) == [masked]


@pytest.mark.parametrize("typed", KEPT)
def test_prices_dates_and_ordinary_words_stay(typed):
    assert mask_dialogue([typed]) == [typed]


def test_a_name_given_in_one_turn_is_masked_in_the_others():
    turns = ["找一下白鹿原的件", "请问收件人？", "收件人：白鹿原"]
    assert mask_dialogue(turns)[0] == "找一下【姓名】的件"


def test_rough_masking_gives_numbers_the_same_placeholders():
    assert mask_roughly("[订单x]的电话换成13912345678") == "【订单号】的电话换成【电话】"


SECRETS = st.one_of(
    st.from_regex(r"1[3-9][0-9]([ -]?)[0-9]{4}\1[0-9]{4}", fullmatch=True),
    st.from_regex(r"[A-Z]{0,3}[0-9]{7,24}X?", fullmatch=True),
    st.from_regex(r"[０-９]{7,18}", fullmatch=True),
    st.from_regex(r"[a-z0-9]{3,8}@[a-z]{2,6}\.(com|cn)", fullmatch=True),
    st.from_regex(r"收件人[是：]?[王李张刘][伟芳敏军]{1,2}", fullmatch=True),
    st.from_regex(r"(南京|广州)市(鼓楼|白云)区(解放|人民)路[1-9][0-9]{0,2}号", fullmatch=True),
)
CHATTER = st.text("好的请问发货了吗谢，。 ！😊\n", max_size=8)


@settings(max_examples=200)
@given(st.lists(st.tuples(CHATTER, SECRETS), min_size=1, max_size=3), CHATTER)
def test_no_secret_survives_whatever_stands_around_it(pieces, ending):
    typed = "，".join(chatter + secret for chatter, secret in pieces) + ending
    [masked] = mask_dialogue([typed])
    assert not re.search(r"[\d@王李张刘伟芳敏军区路]", masked)
    assert mask_dialogue([masked]) == [masked]


@given(st.text(max_size=40))
def test_any_text_is_masked_and_keeps_no_long_number(typed):
    assert not re.search(r"[0-9]{7}", mask_dialogue([typed])[0])
