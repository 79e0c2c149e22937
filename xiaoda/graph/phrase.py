"""A question's words, as the things and attributes in it are taken out one by one."""

import re

#: Stands where something was taken out, so that its neighbours do not join.
GAP = "|"

_OPENERS = re.compile(
    r"[你您]好|请问一?下?|请教一?下?|麻烦|劳驾|我?(?:想|要|很好奇)(?:知道|了解|问问?|咨询|查)一?下?|"
    r"(?:[你您谁]|有人|有谁|大家)(?:们)?(?:能|可以)?(?:知道|记得|了解|清楚|听[说过]+|告诉我|说[出说])|"
    r"[你您]能|^能..一下|[帮给]我(?:查查?|看看?)?|告诉我|查[询查]?一?下|[问说]一?下|有人|我很好奇"
)
_FILLERS = re.compile(
    r"景[点区]|地方|好玩|东西|商品|产品|(?<=\|)(?:公园|博物院|风景区)|推荐|"
    r"是不是|有没有|怎[么]?样|什么时[候间]|啥时候|多长时间|什么|多少|哪[一些个儿里种]*|一[般共下个点些]|"
    r"大[概约致]|具体|现在|目前|分别|各自|[今明]天|比较|一直|需要|可以|应该|建议|[这那][个里儿边款家么]?|"
    r"[它他她]们?|[的了吗呢啊呀吧嘛么哦啦是有在为要都又还啥几谁叫请得能会不和去到来样个些何玩逛儿里我想]"
)
_QUESTION_WORD = re.compile(r"什么|[啥哪谁几何]|怎[么样]|多[少久大长高重远]|是$")
_POINTING_BACK = re.compile(r"[它他她]|^那|[这那][个里儿边款家本部]|呢$")
#: Asks how to do something, or whether it is allowed: the FAQ's business, whatever it names.
_ABOUT_DOING = re.compile(
    r"(?:怎么|如何|咋)(?!样|$|[的啊呀呢说写读念叫称])|为[什啥何]|(?:可以|能|支持|允许).+[吗么]|能不能|可不可以"
)


def without_openers(text: str) -> str:
    """你知道……吗 asks no yes or no."""
    rest, count = _OPENERS.subn(GAP, text)
    return re.sub("[吗么]$", "", rest) if count and not rest.endswith("什么") else rest


def content_of(text: str) -> str:
    return "".join(segments_of(text))


def segments_of(text: str) -> list[str]:
    """The stretches that say something, between question words, particles and empty nouns."""
    return list(filter(None, without_fillers(text).split(GAP)))


def without_fillers(text: str) -> str:
    """Offsets stay as they are."""
    return _FILLERS.sub(lambda filler: GAP * len(filler[0]), text)


def taking(text: str, start: int, end: int) -> str:
    """Offsets stay as they are."""
    return text[:start] + GAP * (end - start) + text[end:]


def points_back(text: str) -> bool:
    return bool(_POINTING_BACK.search(text))


def is_an_open_question(text: str) -> bool:
    return bool(_QUESTION_WORD.search(text))


def is_about_doing(text: str) -> bool:
    return bool(_ABOUT_DOING.search(text))
