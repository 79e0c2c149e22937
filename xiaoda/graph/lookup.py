"""Questions about one thing: an attribute of it, or of a thing that it points to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from xiaoda.graph.answer import (
    MOST_LISTED,
    MOST_OPTIONS,
    Focus,
    GraphAnswer,
    Standing,
    question_about,
    stated,
)
from xiaoda.graph.attributes import Reading
from xiaoda.graph.concepts import concepts, spoken
from xiaoda.graph.inquiry import Inquiry
from xiaoda.graph.mentions import Mention, apart
from xiaoda.graph.phrase import (
    GAP,
    content_of,
    is_about_doing,
    is_an_open_question,
    points_back,
    segments_of,
)
from xiaoda.graph.shelf import Fact

_WHICH = re.compile("哪[些个]|谁的")
_DID_YOU_MEAN = "您想问的是不是下面这个问题？"
#: What each character of its name adds to the score of a thing's best attribute.
_NAME_WEIGHT, _LONG_NAME = 0.3, 10
#: Below this score an attribute is not worth guessing; above the next, it beats a missing one.
_WORTH_A_GUESS, _LIKELY = 0.8, 1.5
#: Scores this near each other decide nothing.
_CLOSE = 0.4


@dataclass(frozen=True)
class _Subject:
    thing: str
    mention: Mention
    #: The question, less the thing's name.
    rest: str
    readings: list[Reading]

    @property
    def score(self) -> float:
        length = self.mention.end - self.mention.start
        return self.readings[0].score + _NAME_WEIGHT * min(length, _LONG_NAME)


def look_up(inquiry: Inquiry) -> GraphAnswer | None:
    subjects = [
        _subject(inquiry, thing, mention)
        for mention in inquiry.mentions
        for thing in mention.things
        if thing in inquiry.facts
    ]
    if not subjects:
        return None
    best = max(subjects, key=lambda each: (each.score, each.thing.lower() in inquiry.typed.lower()))
    if not content_of(inquiry.without(inquiry.mentions[:1])) and not best.readings[0].is_whole:
        best = next((each for each in subjects if each.mention is inquiry.mentions[0]), best)
    # A button spells a thing's name in full, which must settle it.
    is_settled = inquiry.typed == best.thing or inquiry.typed.startswith(f"{best.thing}的")
    rivals = [
        each.thing
        for each in subjects
        if each.mention is best.mention and each.score >= best.score - _CLOSE
    ]
    answer = _about(inquiry, best)
    if answer and answer.standing != "guess" and len(rivals) > 1 and not is_settled:
        return _which(rivals, answer.focus.attribute)
    return answer


def go_on(inquiry: Inquiry) -> GraphAnswer | None:
    """那它几点开门 is about the thing in focus."""
    if (thing := inquiry.focus.thing) not in inquiry.facts or not thing:
        return None
    subject = _subject(inquiry, thing, Mention(0, 0, [thing]))
    if not (subject.readings[0].start is not None or content_of(subject.rest)):
        return None
    answer = _about(inquiry, subject)
    if answer is None or answer.standing == "guess":
        return None
    is_meant = inquiry.focus.is_fresh or points_back(inquiry.text)
    return answer if is_meant else replace(answer, standing="weak")


def ask_for_the_thing(inquiry: Inquiry) -> GraphAnswer | None:
    """The question names an attribute, and only a part of a name or none."""
    if not (reading := inquiry.named(inquiry.without([]))) or is_about_doing(reading.rest):
        return None
    parts, focus = segments_of(reading.rest), Focus(None, reading.attribute)
    if not parts and not inquiry.catalog.is_demo:
        return GraphAnswer(
            f"请问您想了解哪一个的{spoken(reading.attribute)}？", "weak", focus=focus
        )
    if len(parts) != 1 or len(parts[0]) < 2:
        return None
    things = inquiry.shelf.named_partly(parts[0], 10 * MOST_OPTIONS)
    facts = inquiry.shelf.facts_of(things)
    things = sorted((t for t in things if reading.attribute in facts.get(t, ())), key=len)
    if len(things) == 1:
        return _guessing(facts[things[0]][reading.attribute])
    return _which(things, reading.attribute) if things else None


def _subject(inquiry: Inquiry, thing: str, mention: Mention) -> _Subject:
    rest, facts = inquiry.without([mention]), inquiry.facts[thing]
    # The 北京 of 北京故宫 is in its address.
    before = re.search(rf"(\w{{2,6}}?)的?{re.escape(GAP)}", rest)
    if before and before.start() == 0 and mention in apart(inquiry.mentions):
        values = (fact.value for each in facts.values() for fact in each if fact.spelling)
        if any(value.startswith(before[1]) for value in values):
            rest = GAP + rest[before.end() :]
    return _Subject(thing, mention, rest, inquiry.readings(rest, facts))


def _about(inquiry: Inquiry, subject: _Subject) -> GraphAnswer | None:
    thing, reading, facts = subject.thing, subject.readings[0], inquiry.facts[subject.thing]
    if answer := _second_hop(inquiry, subject):
        return answer
    close = (each for each in subject.readings if each.score >= reading.score - _CLOSE)
    whole = next((each for each in close if each.is_whole), None)
    if is_about_doing(subject.rest) and is_about_doing((whole or reading).rest):
        # 怎么清洗 may well ask for the 清洗方式, but 门票怎么退 does not ask for the 门票.
        return _guessing(facts[reading.attribute]) if _is_the_deed(subject) else None
    if whole:
        # 哪些景点周边有故宫 asks the other way round.
        is_reversed = _WHICH.match(inquiry.text) and whole.end <= subject.mention.start
        return _stating(facts[whole.attribute], "weak" if is_reversed else "sure")
    is_likely = reading.is_hinted and reading.score >= _LIKELY
    if not is_likely and (wanted := _wanted(inquiry, subject.rest)):
        text = f"抱歉，暂时没有{thing}的{spoken(wanted)}信息。您还可以问："
        return _offering(text, thing, list(facts), wanted)
    if not content_of(subject.rest) and not re.search("哪|谁|多|几|时", subject.rest):
        attribute = inquiry.focus.attribute
        if attribute and attribute in facts:
            return _stating(facts[attribute], "sure")
        lacking = f"抱歉，暂时没有{thing}的{spoken(attribute)}信息。" if attribute else ""
        return _offering(f"{lacking}请问您想了解{thing}的哪方面？", thing, list(facts), attribute)
    is_open = is_an_open_question(subject.rest) and reading.score >= _WORTH_A_GUESS
    is_worth_it = is_open or is_likely
    return _guessing(facts[reading.attribute]) if is_worth_it else None


def _is_the_deed(subject: _Subject) -> bool:
    """Whether the best attribute is named by what follows 怎么, or by a mere way of writing."""
    reading, how = subject.readings[0], re.search("怎么|如何|咋|为什么", subject.rest)
    deed = content_of(subject.rest[how.end() :]) if how else ""
    is_named = not set(deed).isdisjoint(reading.attribute) or bool(
        re.fullmatch("[拼写打读念说]+", deed)
    )
    return is_named and reading.score >= _LIKELY


def _guessing(facts: Sequence[Fact]) -> GraphAnswer:
    options = [question_about(facts[0].thing, facts[0].attribute)]
    return replace(_stating(facts, "guess"), text=_DID_YOU_MEAN, options=options)


def _second_hop(inquiry: Inquiry, subject: _Subject) -> GraphAnswer | None:
    """三体的作者是哪里人: the first attribute that is named leads to the thing that is meant."""
    named = [each for each in subject.readings if each.start is not None]
    if not (first := min(named, key=lambda each: each.start or 0, default=None)):
        return None
    rest = subject.rest[first.end :]
    if not rest.strip(GAP) or content_of(subject.rest[: first.start]):
        return None
    leads = inquiry.facts[subject.thing][first.attribute]
    stating = []
    for facts in inquiry.shelf.facts_of(inquiry.things_in(leads)[:MOST_LISTED]).values():
        second = inquiry.readings(rest, facts)[0]
        if second.is_whole and (second.attribute != first.attribute or second.attribute in rest):
            stating.append(facts[second.attribute])
    if not stating:
        return None
    last = stating[-1][0]
    return GraphAnswer(
        "\n".join([stated(leads), *map(stated, stating)]),
        "sure",
        [fact.value for facts in stating for fact in facts],
        focus=Focus(last.thing if len(stating) == 1 else subject.thing, last.attribute),
    )


def _wanted(inquiry: Inquiry, rest: str) -> str | None:
    """The attribute that the question is wholly about, though this thing lacks it."""
    kinds = [concept.names[0] for concept in concepts() if concept.cue.search(rest)]
    reading = inquiry.named_among(rest, [*inquiry.catalog.evoked_by(rest), *kinds[:1]])
    return reading.attribute if reading and reading.is_whole else None


def _stating(facts: Sequence[Fact], standing: Standing) -> GraphAnswer:
    focus = Focus(facts[0].thing, facts[0].attribute)
    return GraphAnswer(stated(facts), standing, [fact.value for fact in facts], focus=focus)


def _offering(text: str, thing: str, attributes: list[str], wanted: str | None) -> GraphAnswer:
    options = [question_about(thing, attribute) for attribute in attributes[:MOST_OPTIONS]]
    return GraphAnswer(text, "likely", options=options, focus=Focus(thing, wanted))


def _which(things: list[str], attribute: str | None) -> GraphAnswer:
    options = [question_about(thing, attribute) for thing in things[:MOST_OPTIONS]]
    return GraphAnswer(
        "请问您问的是哪一个？", "likely", options=options, focus=Focus(None, attribute)
    )
