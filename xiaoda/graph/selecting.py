"""Questions that ask for things by what is true of them: 刘慈欣写了哪些书, 海淀区有哪些公园."""

import re
from collections.abc import Iterable, Sequence

from more_itertools import chunked

from xiaoda.graph.answer import MOST_LISTED, Focus, GraphAnswer, listed, stated
from xiaoda.graph.concepts import concepts_of, spoken
from xiaoda.graph.inquiry import Facts, Inquiry
from xiaoda.graph.phrase import GAP, content_of, is_about_doing, segments_of
from xiaoda.graph.shelf import Fact
from xiaoda.graph.spelling import spans, spelling

_ASKING_WHICH = re.compile("哪|谁|什么|啥")
#: The noun after these says what sort of thing is wanted, which a graph often does not record.
_SORT = re.compile(r"哪一?[款本部首].{1,2}?(?=$|[|是的有最])|(?:哪些|什么)[^|]{1,2}$")
_DISTRICT = re.compile(r".+[省市区县镇乡路街]")
_MOST_DETAILED, _LONGEST_TRAIT = 3, 12


def by_value(inquiry: Inquiry) -> GraphAnswer | None:
    text = inquiry.text
    if not _ASKING_WHICH.search(text) or is_about_doing(inquiry.without([])):
        return None
    said = {text[start:end] for start, end in spans(inquiry.parts) if end - start > 1}
    facts = [fact for fact in inquiry.shelf.with_value(said) if content_of(fact.spelling or "")]
    for value in sorted({fact.spelling or "" for fact in facts}, key=len, reverse=True)[:3]:
        rest = inquiry.without([]).replace(value, GAP)
        holders = [fact for fact in facts if fact.spelling == value]
        if reading := inquiry.named_among(rest, (fact.attribute for fact in holders)):
            holders = [fact for fact in holders if fact.attribute == reading.attribute]
            rest = reading.rest
        elif inquiry.named(rest) or len(content_of(rest)) > 4:
            continue
        holders = [fact for fact in holders if fact.attribute == holders[0].attribute]
        found = selected(inquiry, holders, rest, len(holders))
        if found := found or selected(
            inquiry, holders, _SORT.sub("", rest), len(holders) * bool(reading)
        ):
            return _listing(f"{spoken(found[0].attribute)}是{found[0].value}的有", found)
    return _by_part_of_a_value(inquiry)


def _by_part_of_a_value(inquiry: Inquiry) -> GraphAnswer | None:
    rest = inquiry.without([])
    reading = inquiry.named(rest)
    words = segments_of(reading.rest if reading else rest)
    district = next(filter(_DISTRICT.fullmatch, words), None)
    reading = reading or (inquiry.named("地址") if district else None)
    if not (reading and words and re.search("哪[些款家]|哪个.*是|有什么|有啥", rest)):
        return None
    part = district or max(words, key=len)
    holders = inquiry.shelf.holding(reading.attribute, part) if len(part) > 1 else []
    found = selected(inquiry, holders, GAP.join(w for w in words if w != part), MOST_LISTED + 1)
    return _listing(f"{spoken(reading.attribute)}里有“{part}”的有", found) if found else None


def selected(inquiry: Inquiry, facts: Iterable[Fact], rest: str, count: int) -> list[Fact]:
    """The first few facts whose thing has each word of `rest` in its name or a short value."""
    if is_about_doing(rest):
        return []
    words = segments_of(re.sub(r"哪一?款\w{1,2}?(?=$|\W)", "", rest))
    found: dict[str, Fact] = {}
    for some in chunked(facts, 100):
        details = inquiry.shelf.facts_of({fact.thing for fact in some}) if words else {}
        for fact in some:
            if not words or _fits(fact.thing, details.get(fact.thing, {}), words):
                found.setdefault(fact.thing, fact)
        if len(found) >= count:
            break
    return list(found.values())[:count]


def telling_of(heading: str, facts: Sequence[Fact], *, is_sure: bool) -> GraphAnswer:
    details = [stated([fact]) for fact in facts] if len(facts) <= _MOST_DETAILED else []
    focus = Focus(facts[0].thing if len(facts) == 1 else None, facts[0].attribute)
    return GraphAnswer(
        "\n".join([heading, *details]),
        "sure" if is_sure else "likely",
        [f.thing for f in facts],
        focus=focus,
    )


def _listing(opening: str, facts: Sequence[Fact]) -> GraphAnswer:
    things = [fact.thing for fact in facts]
    focus = Focus(things[0] if len(things) == 1 else None)
    return GraphAnswer(f"{opening}：{listed(things)}。", "likely", things, focus=focus)


def _fits(thing: str, facts: Facts, words: list[str]) -> bool:
    """What lies nearby is no trait of a thing, and an address tells only where it is."""
    traits, address = [spelling(thing)], []
    for attribute, each in facts.items():
        kinds = {kind.names[0] for kind in concepts_of(attribute)}
        if "地址" in kinds:
            address += [fact.value for fact in each]
        elif not kinds & {"周边景点", "简介", "价格"}:
            traits += [
                fact.spelling
                for fact in each
                if fact.spelling and len(fact.spelling) <= _LONGEST_TRAIT
            ]
    return all(
        any(word in text for text in traits + address * bool(_DISTRICT.fullmatch(word)))
        for word in words
    )
