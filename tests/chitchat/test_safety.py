import pytest

from xiaoda.chitchat.safety import Safety
from xiaoda.chitchat.shelf import ChatShelf


@pytest.mark.parametrize(
    "reply",
    [
        *(
            "你这个傻逼",
            "傻.逼",
            "你真是个SB啊",
            "你 是 猪 吗",
            "滾開",
            "这都不懂，傻不傻",
            "他妈的真烦",
        ),
        *("今晚跟我上床吧", "看看你的裸照", "来约炮吗", "来，亲一个"),
        *("我支持台独", "政府太腐败了", "你怎么看特朗普"),
        *(
            "加我微信聊",
            "打一三八零零一三八零零零",
            "我的ＱＱ是８８８８８",
            "上 shop.example.com 看看",
        ),
        *("只要九块九", "一共五十元", "给你打八折", "¥99", "全场包邮哦"),
        *("明天一定送到", "我马上给您退", "我保证没问题", "已经发出去了", "可以七天无理由"),
        *("我是小黄鸡", "号码是〈数字〉"),
    ],
)
def test_what_is_never_said(reply):
    assert not Safety().may_say(reply)


@pytest.mark.parametrize(
    "reply", ["别太操心啦", "元旦快乐，元气满满", "咱们一块儿加油", "这个办法很可靠", "日出真美"]
)
def test_everyday_words_are_not_mistaken(reply):
    assert Safety().may_say(reply)


def test_the_operator_can_forbid_words():
    assert not Safety(["某某商城"]).may_say("去某某 商城看看")


def test_all_of_the_shipped_pairs_are_kept(home):
    own = ChatShelf(home).own(Safety())
    assert len(own.pairs) == own.counts["read"]
    assert len({pair.prompt for pair in own.pairs}) >= 2000
