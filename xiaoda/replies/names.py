"""Finding people's names in normalised text: by the words around them, or by their look."""

import re
from collections.abc import Iterator
from functools import cache

from xiaoda.replies.identifiers import Secret
from xiaoda.text.lexicon import Lexicon
from xiaoda.text.segment import Segmenter

#: These are seldom anything but a surname, so one more character of a name will do.
_PLAIN_SURNAMES = (
    "王李张刘陈杨赵吴徐孙朱郭郑罗宋韩唐冯邓曹彭肖潘袁蒋蔡"
    "杜魏吕丁沈姚卢姜崔谭廖范汪贾韦邹孟邱秦尹薛闫侯郝龚邵"
)
_OTHER_SURNAMES = (
    "黄周胡何林高马梁谢许曾田董于余叶程苏任钟陆金石夏付傅方白熊江段雷龙史陶黎贺顾毛万钱严覃武戴莫孔向汤"
    "常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申欧耿关兰焦俞左柳甘祝包宁尚符舒阮柯纪梅童凌毕"
    "单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳时穆农司卓古吉缪简车项连芦"
    "麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩萧阎"
)
_GIVEN = (
    "伟芳娜秀英敏静丽强磊军洋勇艳杰娟涛明超兰霞平刚桂华玉萍红玲芬燕彬鹏辉建国文斌宇浩凯俊健帅旭宁龙林欣"
    "佳婷雪梅琳晶倩颖慧莹洁璐丹瑶琴云珍莉凤春晓小志永海金荣德庆忠福祥东峰波飞亮成鑫博毅晨阳子涵轩梓怡诗"
    "雨思嘉梦雅琪萱妍悦彤昊然睿泽豪铭瑞婉淑惠美翠爱月秋冬菊香君蓉薇娇媛珊岚蕾露青松柏兵民卫学立振光宏"
)
_SURNAME = f"(?:欧阳|司马|上官|诸葛|皇甫|慕容|令狐|东方|夏侯|[{_PLAIN_SURNAMES}{_OTHER_SURNAMES}])"
_NEXT_WORD = "电话|手机|地址|联系|麻烦|谢谢|可以|已经|先生|女士|小姐|号码|身份|订单|快递"
_ANY_GIVEN = (
    rf"(?:(?!{_NEXT_WORD}|[的了吗呢吧哦啊呀哈是在到我你您他她这那请和收亲不就有没])[一-鿿])"
)
_NAME = rf"(?P<name>{_SURNAME}(?:{_ANY_GIVEN}|\*){{1,2}})"
_PLAIN_NAME = rf"(?P<name>[{_PLAIN_SURNAMES}]{_ANY_GIVEN}{{1,2}})"
_ROLE = "(?:收[件货款]人|联系人|寄件人|签收人|乘车人|持卡人|姓名|名字|户名)"
_TITLE = "先生|女士|小姐|太太|老师|师傅|经理|阿姨"

#: After a label and a colon stands a name, however rare its surname.
_LABELLED = re.compile(rf"{_ROLE}[是为]?:(?P<name>{_ANY_GIVEN}{{2,4}}(?:·\w{{1,6}})?|[a-z][a-z ]+)")
_CUED = [
    re.compile(rf"(?:{_ROLE}(?:[是为叫写填]|[改换写][成为]?)*|我叫|本人叫?){_NAME}"),
    re.compile(rf"(?:我|免贵)姓(?P<name>{_SURNAME})"),
    re.compile(rf"(?P<name>{_SURNAME}[{_GIVEN}]{{0,2}})(?:{_TITLE})"),
]
#: These hold only where the name is made of no ordinary word.
_LIKELY = [
    re.compile(rf"(?={_PLAIN_NAME}(?:{_TITLE}|本人|,?[您你]好|,[您你]))"),
    # Three characters that stand alone. Two would take 陈皮 and 韩版 for people.
    re.compile(
        rf"(?<![^是找叫好,:;。!?(、])(?P<name>[{_PLAIN_SURNAMES}]{_ANY_GIVEN}{{2}})"
        r"(?<![色岛市县州款装])(?![^吗的您,;。!?)、])"
    ),
    re.compile(rf"(?=(?:我是|寄给){_NAME})"),
    re.compile(rf"(?={_NAME}(?:收(?![到货件费])|,?(?:电话|手机)?号?:?1[3-9]\d[ -]?[\d*]{{4}}))"),
    re.compile(rf"(?=(?:\d{{11}}|\d[号室]),?{_NAME}(?![一-鿿]))"),
    re.compile(
        rf"(?<![\d一两二三四五六七八九十几这那每多])"
        rf"(?=(?P<name>{_SURNAME}[{_GIVEN}]{{2}}|[{_PLAIN_SURNAMES}][{_GIVEN}]))"
    ),
]


def find_names(text: str) -> Iterator[Secret]:
    yield from (Secret(*match.span("name"), "姓名") for match in _LABELLED.finditer(text))
    for pattern in _CUED:
        for match in pattern.finditer(text):
            if not _is_in_a_word(text, match.start("name")):
                yield Secret(*match.span("name"), "姓名")
    for pattern in _LIKELY:
        for match in pattern.finditer(text):
            if _is_no_phrase(text, *match.span("name")):
                yield Secret(*match.span("name"), "姓名")


def _is_in_a_word(text: str, surname_at: int) -> bool:
    """As 商 is in 收货人商品. A surname with the look of a name after it is let through."""
    word = next(word for word in _segmenter().words(text) if word.end > surname_at)
    rest = text[surname_at + 1 : word.end]
    if word.start == surname_at and (text[surname_at] in _PLAIN_SURNAMES or rest in _GIVEN):
        return False
    return len(word.text) > 1 and not word.part_of_speech.startswith("nr")


def _is_no_phrase(text: str, start: int, end: int) -> bool:
    """The surname is a word by itself or begins a known name, and no word runs on past the end."""
    words = [word for word in _segmenter().words(text) if word.start < end and word.end > start]
    first, last = words[0], words[-1]
    if (first.start, last.end) != (start, end):
        return False
    is_known_name = first.part_of_speech.startswith("nr")
    # jieba's dictionary also takes 谢谢 and 高峰 for names.
    is_sure = first.text[0] in _PLAIN_SURNAMES or end - start > 2
    return len(first.text) == 1 or (is_known_name and is_sure and first.text != "谢谢")


@cache
def _segmenter() -> Segmenter:
    return Segmenter(Lexicon())
