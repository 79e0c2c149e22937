"""Sums of money and counts of things."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal

from xiaoda.tasks.forms.kinds import any_of
from xiaoda.tasks.forms.said import Said
from xiaoda.tasks.forms.slot import Kind, Mention
from xiaoda.text.numerals import NUMBER, number_value

EVERYTHING = "全部"

_SUM = re.compile(
    rf"(?<![0-9a-z.])(?P<minus>[-负])?(?P<head>[0-9]+(?:,[0-9]{{3}})*(?:\.[0-9]+)?|{NUMBER})"
    rf"(?:(?P<scale>[万千百wk])(?P<tail>{NUMBER})?)?"
    r"(?P<unit>元|块钱?|rmb)?(?(unit)(?:(?P<dimes>[1-9一二两三四五六七八九])(?:[毛角]|$))?)"
    r"(?![0-9a-z])"
)
_SCALES = {"万": 10_000, "w": 10_000, "千": 1000, "k": 1000, "百": 100}
_COUNTS_SOMETHING_ELSE = re.compile(r"[个件张次天号月日点分年下笔位]")
_EVERYTHING = re.compile(r"全部|所有|全额|全都|[全都](?=[提取转退])")
_LONGEST_SUM = 9


def yuan(amount: float | str) -> str:
    """100元 or 99.50元. Words, such as 全部, stay as they are."""
    return amount if isinstance(amount, str) else f"{amount:.2f}元".replace(".00元", "元")


class Money(Kind):
    def __init__(self, least: float, most: float, *, allows_everything: bool = False) -> None:
        self._least, self._most = least, most
        self._allows_everything = allows_everything

    def find(self, said: Said) -> Iterator[Mention]:
        """Where a form wants money, digits that count nothing else are money."""
        for match in _SUM.finditer(said.unread):
            is_figure = re.search("[0-9十百千万]", match[0]) and len(match["head"]) <= _LONGEST_SUM
            is_other = _COUNTS_SOMETHING_ELSE.match(said.unread, match.end())
            is_card = said.unread.endswith(("尾号", "尾号是"), 0, match.start())
            if match["unit"] or (is_figure and not is_other and not is_card):
                yield self._mention(match)
        if self._allows_everything and (everything := _EVERYTHING.search(said.unread)):
            yield Mention(EVERYTHING, *everything.span())

    def answer(self, said: Said) -> Mention | None:
        match = _SUM.search(said.unread)
        return self._mention(match) if match and match[0] == said.leftover else None

    def _mention(self, match: re.Match[str]) -> Mention:
        amount = _value(match)
        if self._least <= float(amount) <= self._most and amount == round(amount, 2):
            return Mention(int(amount) if amount == int(amount) else float(amount), *match.span())
        problem = f"金额需要在{yuan(self._least)}到{yuan(self._most)}之间，请换一个金额。"
        return Mention(None, *match.span(), problem=problem)


def _value(match: re.Match[str]) -> Decimal:
    head, scale = match["head"][:20], _SCALES.get(match["scale"], 1)
    amount = Decimal(head.replace(",", "") if head.isascii() else number_value(head)) * scale
    if tail := match["tail"]:  # 一万五 is 15,000, but 一万零五 and 一万五百 say their own units.
        amount += number_value(tail) * (scale // 10 if len(tail) == 1 else 1)
    if match["dimes"]:
        amount += Decimal(number_value(match["dimes"])) / 10
    return -amount if match["minus"] else amount


class Count(Kind):
    """A whole number, known by the measure word after it."""

    def __init__(self, measures: Iterable[str], least: int, most: int) -> None:
        number = rf"(?<![0-9第.])(?P<number>{NUMBER})"
        self._counted = re.compile(rf"{number}(?:{any_of(measures).pattern})|(?P<few>[俩仨])")
        self._bare = re.compile(rf"{number}(?![0-9.])")
        self._least, self._most = least, most

    def find(self, said: Said) -> Iterator[Mention]:
        for match in self._counted.finditer(said.unread):
            count = number_value(match["number"]) if match["number"] else "俩仨".index(match[0]) + 2
            yield self.checked(count, *match.span())

    def answer(self, said: Said) -> Mention | None:
        match = self._bare.search(said.unread)
        if not match or match[0] != said.leftover:
            return None
        return self.checked(number_value(match[0]), *match.span())

    def checked(self, count: int, start: int, end: int) -> Mention:
        problem = f"数量需要在 {self._least} 到 {self._most} 之间，请重新告诉我。"
        is_allowed = self._least <= count <= self._most
        return Mention(count, start, end, problem=None if is_allowed else problem)
