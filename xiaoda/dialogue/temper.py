"""Sentiment, as far as a handoff needs it: is the customer complaining, or angry with the shop?"""

import re

from xiaoda.dialogue.turn import Reason
from xiaoda.text.normalize import bare

_COMPLAINT = re.compile(
    "投诉|举报|起诉|告你们|曝光你|差评|维权|律师函|12315|消协|工商局|市场监管|讨个说法|给我?个说法|"
    "找你们的?(?:领导|经理|主管|负责人|老板)|(?:领导|经理|主管|负责人)出来"
)
#: These ask how a complaint is made, or tell of an old one.
_ONLY_ASKS = re.compile(
    "(?:投诉|举报)(?:的?电话|渠道|邮箱|入口|流程)|(?:删除?|修改|改|撤销?|取消)..?(?:差评|投诉)|差评(?:怎么|能|可以|多)"
)
_NEGATED = re.compile(
    "(?:不是|不想|不会|不用|不要|没有?|别)(?:想|要|来|在|去|给)*(?:你们?)?(?:投诉|差评|生气|举报)"
)

#: Each sign of anger with its weight. Two points make it, so a mild one needs a second.
_SIGNS = {
    2: "气死|气炸|气疯|火大|恼火|愤怒|"
    "(?:很|非常|太|真|特别)(?:生气|失望|不满|气人)|失望透顶|忍无可忍|太过分|欺人太甚|岂有此理|"
    "骗子|骗人|欺诈|黑[店心]|坑[人爹钱]|霸王条款|"
    "垃圾(?![袋桶分箱篓处车])|什么(?:破|烂|鬼|态度|玩意|狗屁)|[破烂](?:店|服务|东西|玩意|平台|系统)|"
    "(?:服务|态度|体验)(?:也?太|真|好|很|极|这么|特别)?(?:差|烂|恶劣)|差劲|"
    "糊弄|敷衍|耍我|踢皮球|没人[管理]|再也不(?:买|来|用)|"
    "[他特]妈的?|^妈的|你妈的|傻[逼比]|[操草]你|滚蛋|混蛋|王八蛋|去死|tmd|废物",
    1: "到底|有完没完|搞什么|怎么搞|凭什么|受够|受不了|烦死|无语|离谱|太差|太慢|太烂|"
    "[几多三四五][次遍]了|一直[没不]|还[没不](?:解决|处理|给)",
}
_PATTERNS = {weight: re.compile(signs) for weight, signs in _SIGNS.items()}
_SHOUTING = re.compile(r"[!！]{2}|[?？]{3}|[?？][!！]|[😡🤬😠💢]")
_AT_THE_SHOP = re.compile("你们|客服|服务|商家|卖家|平台|这家?店|骗子|黑店")
_ABOUT_LIFE = re.compile(
    "老板|领导|同事|同学|室友|邻居|朋友|老[师公婆]|对象|孩子|儿子|女儿|[我老][爸妈]|[弟妹哥姐猫狗娃]|队友|房东|甲方|自己|"
    "考试|作业|游戏|比赛|电[影视]|天气|堵车|[上加]班|工作|[倒扔丢捡]垃圾|^[他她](?!妈)"
)


def upset(text: str) -> Reason | None:
    said = _NEGATED.sub("", bare(text))
    if _COMPLAINT.search(_ONLY_ASKS.sub("", said)):
        return "complaint"
    points = sum(weight * len(signs.findall(said)) for weight, signs in _PATTERNS.items())
    return "anger" if points + bool(_SHOUTING.search(text)) >= 2 else None


def blames_the_shop(text: str) -> bool:
    return bool(_AT_THE_SHOP.search(bare(text)))


def is_about_life(text: str) -> bool:
    return bool(_ABOUT_LIFE.search(bare(text)))
