"""Finding the numbers and accounts that identify a customer, in normalised text."""

import re
from collections.abc import Iterator
from typing import NamedTuple


class Secret(NamedTuple):
    start: int
    end: int
    #: What the agent is to fill in there.
    label: str


_WRITTEN_FORMS = {
    "链接": re.compile(r"(?:https?://|www\.)[!-~]+"),
    "邮箱": re.compile(r"[a-z0-9_.+*-]+ ?@ ?[a-z0-9-]+(?:\.[a-z0-9-]+)+"),
}
_ACCOUNT = re.compile(
    r"(?:微信|qq|[vw]x|旺旺|支付宝|账号|帐号|账户|用户名|会员名)(?:号码?|名|id)?[是为:= ]*"
    r"(?P<account>[a-z][a-z0-9_-]{4,})"
)
#: Dates and decimals come first in the pattern, so that their digits join no number.
_NUMBER = re.compile(
    r"(?P<harmless>(?:19|20)\d\d([-/.])[01]?\d\2[0-3]?\d(?![\d-])|\d{1,6}\.\d{1,2}(?![\d.]))"
    r"|(?:\(?\+86\)? ?|\(0\d{2,3}\))?[a-z]*\d[a-z\d*]*(?:[-—–_ .]\d[a-z\d*]*)*"
    r"|[零〇幺一二三四五六七八九]{7,}"
)
_SPOKEN_DIGITS = str.maketrans("零〇幺一二三四五六七八九", "001123456789")
_PHONE = re.compile(r"(?:0{0,2}86)?1[3-9][\d*]{9}|0[1-9]\d{8,10}|[48]00\d{7}")
_ID_NUMBER = re.compile(r"[1-9]\d{5}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dx]")
_CARD = re.compile(r"[3-69]\d{15,18}")
_CUES = {
    label: re.compile(rf"(?:{words})(?:号码?|编号)?(?:后.位|尾号)?(?:[是为:#(]|改[成为]|换成)*$")
    for label, words in {
        "身份证号": "身份证|证件|护照",
        "卡号": "银行卡|信用卡|卡号|储蓄卡",
        "快递单号": "快递单?|运单|物流单?",
        "订单号": "订单|单号",
        "电话": "电话|手机|座机|联系方式|tel ?",
        "账号": "微信|qq|支付宝|账号|帐号",
        "号码": "尾号|后[四4六6]位|验证码|取件码|密码|邮编",
    }.items()
}
_CUE_REACH = 14
_QUANTITY = re.compile("[元块毫万个件年]")
#: The fewest digits that identify somebody: after a cue, in one run, and in several groups.
_CUED_DIGITS, _PLAIN_DIGITS, _GROUPED_DIGITS = 4, 7, 10


def find_identifiers(text: str) -> Iterator[Secret]:
    for label, form in _WRITTEN_FORMS.items():
        yield from (Secret(*match.span(), label) for match in form.finditer(text))
    yield from (Secret(*match.span("account"), "账号") for match in _ACCOUNT.finditer(text))
    for match in _NUMBER.finditer(text):
        if not match["harmless"] and (kind := _kind_of_number(match)):
            yield Secret(*match.span(), kind)


def _kind_of_number(match: re.Match[str]) -> str | None:
    written = match[0].translate(_SPOKEN_DIGITS)
    groups = re.findall(r"\d+", written)
    digits, longest = "".join(groups), max(map(len, groups))
    compact = re.sub(r"[^\d*x]", "", written)
    before = match.string[max(0, match.start() - _CUE_REACH) : match.start()]
    cue = next((label for label, words in _CUES.items() if words.search(before)), None)

    # 这款手机5000毫安 has a cue, and names nobody.
    is_quantity = len(digits) < _PLAIN_DIGITS and _QUANTITY.match(match.string, match.end())
    if cue and len(digits) >= _CUED_DIGITS and not is_quantity:
        return cue
    if _PHONE.fullmatch(compact):
        return "电话"
    if _ID_NUMBER.fullmatch(compact):
        return "身份证号"
    # A list of sizes, as 160 165 170 175, has many digits and no long group.
    is_long = len(digits) >= _GROUPED_DIGITS and longest > 3
    if _CARD.fullmatch(digits) and _passes_luhn(digits):
        return "卡号"
    if is_long:
        return "订单号"
    is_starred = "***" in written and len(digits) >= _CUED_DIGITS
    return "号码" if longest >= _PLAIN_DIGITS or is_starred else None


def _passes_luhn(digits: str) -> bool:
    doubled = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return sum(sum(divmod(value, 10)) for value in doubled) % 10 == 0
