"""Questions that set things against each other: 哪个便宜, 最高的, 50元以下的."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from xiaoda.graph.answer import MOST_LISTED, Focus, GraphAnswer, listed, stated
from xiaoda.graph.concepts import concepts, concepts_of, spoken
from xiaoda.graph.inquiry import Inquiry
from xiaoda.graph.mentions import apart
from xiaoda.graph.phrase import content_of, is_about_doing, taking
from xiaoda.graph.quantities import Quantity, quantity_in
from xiaoda.graph.selecting import selected, telling_of

#: These serve any attribute that is named beside them.
_MORE, _LESS = ("高", "大", "多", "长", "久", "晚"), ("低", "小", "少", "短", "早")
_JOINING = re.compile(r"[和跟与同及比]?|还是|以及|还有|或者?")
_CHOOSING = re.compile(r"哪|谁|比|更|还是|最")
_AMOUNT = (
    r"(?P<amount>[0-9一二两三四五六七八九十][0-9.零一二两三四五六七八九十百千万亿]*"
    r"(?:公[里斤]|[厘毫千]?[米克升]|个?小时|分钟|[元块斤天]|[a-z]+)?)钱?"
)
_BOUNDS = [
    (re.compile(pattern), is_a_ceiling, is_strict)
    for pattern, is_a_ceiling, is_strict in [
        (rf"(?:不超过|不高于|最多){_AMOUNT}", True, False),
        (rf"(?:不低于|不少于|至少){_AMOUNT}", False, False),
        (rf"(?:[低少小]于|不到){_AMOUNT}", True, True),
        (rf"(?:[高多大]于|超过){_AMOUNT}", False, True),
        (rf"{_AMOUNT}[以之][下内]", True, False),
        (rf"{_AMOUNT}以上", False, False),
        (r"(?P<amount>免费|不要钱|不收费)|(?:不[要用收需]+|免)门票", True, False),
    ]
]


@dataclass(frozen=True)
class _Ordering:
    attribute: str
    adjective: str
    is_descending: bool
    rest: str


def compare(inquiry: Inquiry) -> GraphAnswer | None:
    """Two or more things that are named side by side."""
    mentions = [each for each in apart(inquiry.mentions) if each.things[0] in inquiry.facts]
    joints = (inquiry.text[a.end : b.start] for a, b in pairwise(mentions))
    if len(mentions) < 2 or not all(_JOINING.fullmatch(j) for j in joints):
        return None
    rest, things = inquiry.without(mentions), [inquiry.facts[each.things[0]] for each in mentions]
    shared = [attribute for attribute in things[0] if all(attribute in facts for facts in things)]
    ordering = _ordering(inquiry, rest, shared, "") if _CHOOSING.search(rest) else None
    reading = ordering or inquiry.named_among(rest, shared)
    if (
        not reading
        or content_of(re.sub("[比更最跟与同及差]|相比|对比|或者?", "", reading.rest))
        or is_about_doing(reading.rest)
    ):
        return None
    facts = [each[reading.attribute] for each in things]
    lines, firsts = list(map(stated, facts)), [each[0] for each in facts]
    answers, focus = [fact.value for fact in firsts], Focus(None, reading.attribute)
    if ordering and all(f.amount is not None and f.unit == firsts[0].unit for f in firsts):
        best = (max if ordering.is_descending else min)(fact.amount or 0 for fact in firsts)
        answers = [fact.thing for fact in firsts if fact.amount == best]
        degree = "更" if len(firsts) == 2 else "最"
        verdict = f"{listed(answers)}{_of(ordering)}{degree}{ordering.adjective}。"
        if len(answers) < len(firsts):
            lines.insert(0, verdict)
        focus = Focus(answers[0], reading.attribute)
    return GraphAnswer("\n".join(lines), "sure", answers, focus=focus)


def superlative(inquiry: Inquiry) -> GraphAnswer | None:
    if "最" not in inquiry.text:
        return None
    text, among = _scope(inquiry)
    if not (ordering := _ordering(inquiry, text, inquiry.catalog.attributes, "最")):
        return None
    if (unit := inquiry.catalog.usual_unit(ordering.attribute)) is None:
        return None
    order = inquiry.shelf.in_order(ordering.attribute, unit, ordering.is_descending, things=among)
    if not (found := selected(inquiry, order, ordering.rest, MOST_LISTED + 1)):
        return None
    best = [fact for fact in found if fact.amount == found[0].amount]
    heading = (
        f"{_of(ordering).lstrip('的')}最{ordering.adjective}的是{listed(f.thing for f in best)}。"
    )
    return telling_of(heading, best, is_sure=bool(among))


def within_bounds(inquiry: Inquiry) -> GraphAnswer | None:
    for pattern, is_a_ceiling, is_strict in _BOUNDS:
        if pattern.search(inquiry.text) and re.search("哪|什么|啥|推荐|有没有|的", inquiry.text):
            text, among = _scope(inquiry)
            match = pattern.search(text)
            if match and (bound := quantity_in(match["amount"] or "免费")):
                amount = bound.amount
                if is_strict:
                    amount = math.nextafter(amount, -math.inf if is_a_ceiling else math.inf)
                bounds = (-math.inf, amount) if is_a_ceiling else (amount, math.inf)
                return _within(inquiry, taking(text, *match.span()), bound, bounds, among)
    return None


def _within(
    inquiry: Inquiry,
    rest: str,
    bound: Quantity,
    bounds: tuple[float, float],
    among: list[str] | None,
) -> GraphAnswer | None:
    catalog, reading = inquiry.catalog, inquiry.named(rest)
    fitting = (each for each in catalog.attributes if catalog.usual_unit(each) == bound.unit)
    attribute = reading.attribute if reading else next(fitting, None)
    unit = catalog.usual_unit(attribute or "")
    if not attribute or unit is None or bound.unit not in ("", unit):
        return None
    order = inquiry.shelf.in_order(attribute, unit, bounds[1] < math.inf, bounds, among)
    found = selected(inquiry, order, reading.rest if reading else rest, MOST_LISTED + 1)
    heading = f"符合条件的有：{listed(fact.thing for fact in found)}。"
    return telling_of(heading, found, is_sure=bool(among)) if found else None


def _scope(inquiry: Inquiry) -> tuple[str, list[str] | None]:
    """故宫附近最便宜的 is about the things that an attribute of 故宫 names, and not about all."""
    for mention in apart(inquiry.mentions)[:1]:
        rest, facts = inquiry.without([mention]), inquiry.facts.get(mention.things[0], {})
        for reading in inquiry.readings(rest, facts):
            if reading.start is not None and (
                things := inquiry.things_in(facts[reading.attribute])
            ):
                return taking(rest, reading.start, reading.end), things
    return inquiry.without([]), None


def _ordering(
    inquiry: Inquiry, text: str, attributes: Iterable[str], degree: str
) -> _Ordering | None:
    """By the attribute that is named, or else by the first that the adjective is usual for."""
    if not (matches := list(_adjectives(degree).finditer(text))):
        return None
    adjective, rest = matches[-1][1], taking(text, *matches[-1].span())
    reading = inquiry.named(rest) if degree else inquiry.named_among(rest, attributes)
    for attribute in [reading.attribute] if reading else attributes:
        kinds = concepts_of(attribute)
        more = [word for kind in kinds for word in kind.more] + [*_MORE] * bool(reading)
        less = [word for kind in kinds for word in kind.less] + [*_LESS] * bool(reading)
        if adjective in more + less and inquiry.catalog.usual_unit(attribute) is not None:
            is_descending = adjective in more and not any(adjective in k.less for k in kinds)
            return _Ordering(attribute, adjective, is_descending, reading.rest if reading else rest)
    return None


@cache
def _adjectives(degree: str) -> re.Pattern[str]:
    words = {*_MORE, *_LESS, *(word for kind in concepts() for word in kind.more + kind.less)}
    alternatives = "|".join(sorted(words, key=lambda word: (-len(word), word)))
    return re.compile(rf"{degree}(?<!多)(?!多[少久长大高重])({alternatives})")


def _of(ordering: _Ordering) -> str:
    """便宜 needs no word for what is cheap, and 高 does."""
    return f"的{spoken(ordering.attribute)}" if ordering.adjective in _MORE + _LESS else ""
