"""Values in the customer's own words: a reason, a title, an address, a name."""

import re
from collections.abc import Iterable, Iterator

from xiaoda.tasks.forms.kinds import any_of
from xiaoda.tasks.forms.said import CLAIMED, Said
from xiaoda.tasks.forms.signals import is_a_question, says_no, says_yes, shrugs
from xiaoda.tasks.forms.slot import Kind, Mention

MAX_TEXT_CHARACTERS = 200

_TOO_LONG = f"太长了，请精简到 {MAX_TEXT_CHARACTERS} 字以内。"
_LINK = r"(?:就?(?:是|为|写|填|叫|开|改成|改为|改到|换成)|:)*"
_LEAD_IN = re.compile(rf"(?:[那嗯哦好的]+,)?{_LINK}")
#: Ends a value: punctuation, and the label of a number that another slot has claimed.
_TRAILER = re.compile(r"(?:[,。;!~、. 吧啊呀哦]|谢谢|(?:订单|手机|电话|税|邮箱)号?码?[是为:]?)*$")


class Text(Kind):
    """The answer to its question, or the words after a cue such as 抬头是."""

    is_free_text = is_a_remark = True
    _REACH = rf"[^,。;!?{CLAIMED}]+"

    def __init__(
        self, cues: Iterable[str] = (), usual: Iterable[str] = (), entity: str = ""
    ) -> None:
        self._cued = re.compile(rf"(?:{any_of(cues).pattern}){_LINK}(?P<value>{self._REACH})")
        self._usual = any_of(usual)
        self._entity = entity

    def find(self, said: Said) -> Iterator[Mention]:
        cued = (
            self._mention(said, *each.span("value")) for each in self._cued.finditer(said.unread)
        )
        tagged = (self._mention(said, start, end) for _, start, end in said.entities(self._entity))
        found = [each for each in [*cued, *tagged] if each and self._is_likely(each, said)]
        if not found and (usual := self._usual.search(said.unread)):
            whole = self._whole(said) if said.asked is self else self._clause(said, usual)
            found = [whole] if whole else []
        return iter(found[:1])

    def answer(self, said: Said) -> Mention | None:
        text = said.text
        if says_yes(text) or says_no(text) or (shrugs(text) and len(text) <= 8):
            return None
        return self._whole(said) if said.leftover else None

    def _whole(self, said: Said) -> Mention | None:
        lead_in = _LEAD_IN.match(said.text)
        longest = max(re.finditer(f"[^{CLAIMED}]*", said.unread), key=lambda run: len(run[0]))
        return self._mention(
            said, max(longest.start(), lead_in.end() if lead_in else 0), longest.end()
        )

    def _clause(self, said: Said, usual: re.Match[str]) -> Mention | None:
        """袖子有质量问题 tells staff more than 质量问题, but the request itself is left out."""
        clauses = re.finditer(self._REACH, said.unread)
        clause = next((each for each in clauses if each.end() > usual.start()), usual)
        is_the_request = re.search("[退换开]|订单|手机", clause[0])
        return self._mention(said, *(usual if is_the_request else clause).span())

    def _is_likely(self, mention: Mention, said: Said) -> bool:
        words = said.text[mention.start : mention.end]
        return not (is_a_question(words) or re.search("错了|不对|^[改换]", words))

    def _mention(self, said: Said, start: int, end: int) -> Mention | None:
        words = said.text[start:end]
        if len(words) > MAX_TEXT_CHARACTERS:
            return Mention(None, start, end, problem=_TOO_LONG)
        start, end = end - len(words.lstrip(",。;: ")), start + len(_TRAILER.sub("", words))
        return Mention(said.typed(start, end), start, end) if start < end else None


class Address(Text):
    _REACH = rf"[^。;!?{CLAIMED}]+"
    _PARTS = re.compile(r"[省市区县镇乡村路街道巷号栋幢楼室座]|单元|大厦|大学|花园|广场")
    _INCOMPLETE = "这个地址不够完整，请写清城市、区县、街道和门牌号。"

    def __init__(self) -> None:
        super().__init__(["地址", "改成", "改为", "改到", "换成", "寄到", "送到", "发到", "寄去"])

    def answer(self, said: Said) -> Mention | None:
        mention = super().answer(said)
        if mention and not mention.problem and not self._is_likely(mention, said):
            return Mention(None, mention.start, mention.end, problem=self._INCOMPLETE)
        return mention

    def _is_likely(self, mention: Mention, said: Said) -> bool:
        words = said.text[mention.start : mention.end]
        is_complaint = re.match("[写填]?错|不对|[改换]", words)
        return len(words) >= 8 and len(self._PARTS.findall(words)) >= 2 and not is_complaint


_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕"
    "丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫雷龙黎史陶贺毛段郝顾龚邵万覃武"
    "钱戴严莫孔常汤赖康易乔文高欧"
)
_HAN = "[一-鿿·]"
_ONE_NAME = rf"{_HAN}{{2,4}}?|{_HAN}{{1,8}}·{_HAN}{{1,8}}?|[a-z]+(?:[ /][a-z]+){{1,3}}"
_NAME_ENDS = rf"(?=$|[,。;!0-9{CLAIMED}吧]|手机|电话|联系|号码|身份证|的)"
_NAMES = rf"(?P<name>(?:{_ONE_NAME})(?:[、和跟](?:{_ONE_NAME}))*){_NAME_ENDS}"
_LIKELY_NAME = rf"(?P<name>[{_SURNAMES}]{_HAN}{{1,2}}?)"


class Name(Kind):
    is_free_text = True
    _FOUND = (
        re.compile(rf"(?:乘[车机坐]人|乘客|旅客|联系人|姓名|名字|我叫)(?:姓名)?{_LINK}{_NAMES}"),
        re.compile(rf"(?:我是|不是|,是|改成|换成){_LIKELY_NAME}{_NAME_ENDS}"),
        re.compile(rf"[给帮替]{_LIKELY_NAME}(?=[订定买])"),
        # Beside a phone number, two or three characters that begin with a surname.
        re.compile(rf"(?<!{_HAN}){_LIKELY_NAME},?(?:手机|电话)?号?码?[是:]?(?={CLAIMED}{{11}})"),
        re.compile(rf"{CLAIMED}{{11}},?{_LIKELY_NAME}$"),
    )
    _ANSWER = re.compile(rf"(?:^|(?<=[,{CLAIMED}]))(?:我?[是叫]|就写)?{_NAMES}")
    _NO_NAME = re.compile(r"^(?:我|就|本人|自己|手机|电话|号码|联系)|错了|不对|[改换]|[吗了]$")

    def find(self, said: Said) -> Iterator[Mention]:
        matches = (match for pattern in self._FOUND for match in pattern.finditer(said.unread))
        return iter({each.start: each for each in self._mentions(matches, said)}.values())

    def answer(self, said: Said) -> Mention | None:
        if shrugs(said.text) or says_yes(said.text) or says_no(said.text):
            return None
        return next(self._mentions(self._ANSWER.finditer(said.unread), said), None)

    def _mentions(self, matches: Iterable[re.Match[str]], said: Said) -> Iterator[Mention]:
        for match in matches:
            if not self._NO_NAME.search(match["name"]):
                yield Mention(said.typed(*match.span("name")), *match.span("name"))
