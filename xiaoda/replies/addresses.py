"""Finding postal addresses in normalised text, which often has no punctuation to go by.

An address is a chain of parts, each ending in a word such as 市, 路 or 单元. A city alone is kept,
since 发杭州市要几天 names nobody.
"""

import re
from collections.abc import Iterator

from more_itertools import split_when

from xiaoda.replies.identifiers import Secret

_COUNT = r"(?:[a-z]?\d+(?:-\d+)*[a-z]?|[a-z]|[一二三四五六七八九十]{1,3})"
_STREET = r"(?:(?<![线思套网走跑迷铁顺一])路(?![上途程线由费过])|(?<![逛上])街|大道|胡同|巷)"
_PART = re.compile(
    rf"(?P<door>(?:{_STREET}|村)[东南西北中一二三四五六段]{{0,3}}{_COUNT}[号弄](?:院|楼)?"
    rf"|{_COUNT}(?:号楼(?![上下])|号院|栋|幢|单元)|\d{{3,4}}室)"
    rf"|(?P<place>街道|小区|花园|家园|公寓|大厦|广场|新村|社区|工业[园区]|科技园|产业园|大学|学院|宿舍|苑"
    rf"|{_STREET}|(?<![乡城])镇|(?<![家老下])乡(?![下村镇])|(?<![农乡])村)"
    r"|(?P<region>自治[区州]|(?<![节外本跨全])省(?![钱心事内外份])|(?<![超上同城门])市(?![场面内])"
    r"|(?<![地误专景山郊分社小时])区(?![别分域间])|县)"
    rf"|(?P<detail>{_COUNT}(?:[号楼层室座组队期排弄]|房间?)|\d+(?:-\d+)+|(?<=[楼栋幢元座层])\d{{3,4}}(?!\d))"
)
#: What can stand in a place's name. The rest are the words of the sentence around it.
_SENTENCE_WORD = (
    "地址|可以|还有|或者|就是|麻烦|退回|[址请的了吗呢吧哦啊呀是在到我你您这那寄给改换亲]"
)
_NAME = rf"(?:(?!{_SENTENCE_WORD})[\w#])"
_BETWEEN_PARTS = re.compile(rf"[,、(]?{_NAME}{{0,10}}")
_LEADING_NAME = re.compile(rf"{_NAME}{{1,12}}$")
_LEADING_VERB = re.compile(r"(?:[发送]往|[发送往至为成住从])*")
_CUE = re.compile(r"(?:地址|住址|住在?|[寄送][到往至])(?:[是为:]|[改换][成为到])*$")
_LABELLED = re.compile(
    r"(?:地址|住址)(?:是|为|改[成为到])?:((?:(?!电话|手机|收[件货]人)[\w#()-]){4,})"
)
_SENTENCE = re.compile("[您你我请的了吗呢]")


def find_addresses(text: str) -> Iterator[Secret]:
    for match in _LABELLED.finditer(text):
        if not _SENTENCE.search(match[1]):
            yield Secret(*match.span(1), "地址")

    def are_apart(first: re.Match[str], second: re.Match[str]) -> bool:
        return not _BETWEEN_PARTS.fullmatch(text, first.end(), second.start())

    for chain in split_when(_PART.finditer(text), are_apart):
        start = _start_of_name(text, chain[0].start())
        kinds = [part.lastgroup for part in chain]
        # 能送到小区吗 has the cue, but no name.
        has_name = start < chain[0].start()
        is_announced = has_name and bool(_CUE.search(text[max(0, start - 8) : start]))
        if _is_an_address(kinds, is_announced=is_announced):
            yield Secret(start, chain[-1].end(), "地址")


def _start_of_name(text: str, suffix_at: int) -> int:
    name = _LEADING_NAME.search(text, max(0, suffix_at - 12), suffix_at)
    verb = name and _LEADING_VERB.match(text, name.start(), suffix_at)
    return verb.end() if verb else suffix_at


def _is_an_address(kinds: list[str | None], *, is_announced: bool) -> bool:
    if "door" in kinds:
        return True
    if "place" in kinds:
        return is_announced or len(kinds) >= 2
    return "region" in kinds and len(kinds) >= (2 if is_announced else 3)
