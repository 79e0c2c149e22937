"""What a message does, apart from what it is about. All take normalised text.

These are patterns, not intents, because a wrong guess here books a ticket or drops a form.
"""

import re

_PARTICLES = "[的了吧啊呀哦噢嗯呢啦哈,.。!~、 ]"
_YES_WORD = (
    "确认|确定|是|对|好|可以|行|嗯|没问题|没错|无误|正确|同意|提交|继续|重试|再试一[次下]|"
    "ok|okay|yes|y|就这样|就这个|就它|要"
)
_POLITELY = "(?:那|我要?|就|请|帮我|给我)*"
_YES = re.compile(
    rf"{_POLITELY}(?P<yes>(?:(?:{_YES_WORD}){_PARTICLES}*){{0,6}})"
    rf"(?:{_POLITELY}(?:(?:办理?|申请|下单|出票|支付)|预?修?(?P<verb>[订定买改退开充提换]|取消))"
    rf"(?:订单|票|货|款|地址|发票|签|值|现)?(?P<urging>了?吧)?{_PARTICLES}*)?(?:谢谢你?{_PARTICLES}*)?"
)
_LONGEST_YES = 30
_NOT_RIGHT = re.compile(rf"(?:不对|不是|错了|有误|有问题|不是这样|等等|等一下|改一下){_PARTICLES}*")
_NO = re.compile(rf"(?:不|否|no|n|不行|不要|不用|不确认|不可以|先不|别){_PARTICLES}*")
#: 不退了 holds the word for a return, but does not ask for one.
NOT_DOING_IT = re.compile(
    r"(?:不想?|不用|不要|不需要|别)再?(?:[订定买退改弄搞设办开充提查换]|取消|申请|预订)"
    r"(?:票|货|签|现|值|置|理|发票|话费|闹钟|地址)?了"
)
_MUSING = "(?:[哎唉嗯哦啊额呃那我先,。]|还是|暂时|想想|好吧|谢谢)*"
_GIVING_UP = re.compile(
    rf"算了|{NOT_DOING_IT.pattern}|当我没说|"
    rf"^{_MUSING}(?:不用了|不需要了|不必了|没事了|(?:[以之]后|[下改][次天]|回头|等会儿?)再[说弄看])|"
    rf"^{_MUSING}(?:帮我|请|要|确认|确定)*"
    rf"(?:(?:取消|退出|放弃|停止|结束|作罢)(?:操作|申请|预订|设置|办理|这个|掉)?|不要了|不需要|不了)"
    rf"{_PARTICLES}*(?:谢谢)?{_PARTICLES}*$"
)
_TURNING_AWAY = re.compile(r"^(?:不是|不对|[说搞弄点]错了)")
_SHRUG = re.compile(
    r"不知道|不清楚|不记得|忘了|忘记|没想好|不确定|随便|都行|都可以|无所谓|没有$|没有?(?:订单|单)号|找不到|你猜|"
    r"不告诉|等等|等一下|稍等|想想|什么|^(?:[哈呵嘿嗯啊额呃哦]+|[你您]好|在吗|谢谢)\W*$"
)
_QUESTION = re.compile(
    r"[吗么?]|什么|啥|怎[么样]|咋|如何|为何|哪|几[天个点岁]|多[少久长大重]|谁|是否|能否|可否|"
    r"(.)不\1|有没有"
)
_ABOUT_THE_RULES = re.compile(
    r"(?:怎么|咋)(?!还|没|不|回事|样了|这么)|如何(?!了)|怎样(?!了)|在哪里?(?:可以|能|[查看申开改])|"
    r"标准|条件|规定|规则|政策|流程|步骤|手续费|收费|要求|限制|区别|什么意思|是什么$|谁|支持|"
    r"(?:(?<!能不)(?:能|可以|是否)(?!不|否?[帮给替]我).*[吗么?])|"
    r"(?:能不能|可不可以)(?![帮给替]我)|一般|多久"
)
_REQUEST = re.compile(r"[帮给替为]我|帮忙|我要|我想(?!问|知道|了解|咨询)|麻烦(?!问)|提醒我|叫醒?我")
_REFERS_BACK = re.compile(r"刚才|刚刚|刚[订定设买]|[这那][个张条趟]|它")


def says_yes(text: str, own_words: str = "") -> bool:
    """确认取消 and 取消吧 are a yes only to a task whose own words hold 取消."""
    match = len(text) <= _LONGEST_YES and _YES.fullmatch(text)
    if not match or not (match["yes"] or match["urging"]):
        return False
    return not match["verb"] or re.sub("[定买]", "订", match["verb"]) in own_words


def urges(text: str, own_words: str) -> bool:
    """A yes that names the deed, as 那帮我退了吧 does."""
    return says_yes(text, own_words) and not says_yes(text)


def says_no(text: str) -> bool:
    return bool(_NO.fullmatch(text))


def says_it_is_wrong(text: str) -> bool:
    return bool(_NOT_RIGHT.fullmatch(text))


def gives_up(text: str) -> bool:
    return bool(_GIVING_UP.search(text))


def turns_away(text: str) -> bool:
    """Whether a new request takes the place of the open one, instead of interrupting it."""
    return gives_up(text) or bool(_TURNING_AWAY.match(text))


def shrugs(text: str) -> bool:
    return bool(_SHRUG.search(text))


def is_a_question(text: str) -> bool:
    return bool(_QUESTION.search(text))


def asks_about_the_rules(text: str) -> bool:
    """怎么退货 does, and 我的快递到哪了 does not."""
    return bool(_ABOUT_THE_RULES.search(text))


def is_a_request(text: str) -> bool:
    return bool(_REQUEST.search(text))


def refers_back(text: str) -> bool:
    return bool(_REFERS_BACK.search(text))


def after_giving_up(text: str) -> str:
    """What follows the words that give up: 我要退货 in 算了，我要退货."""
    return _GIVING_UP.split(text)[-1] if gives_up(text) else ""
