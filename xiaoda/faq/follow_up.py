"""Reading a short follow-up, such as 那海外呢 or 要多久, together with the question before it."""

import re

from xiaoda.faq.alignment import unexplained
from xiaoda.faq.contrasts import conflict
from xiaoda.faq.index import Finding
from xiaoda.faq.question import Wording
from xiaoda.faq.search import FaqSearch
from xiaoda.text.normalize import bare

_LONGEST, _LONGEST_FRAGMENT = 10, 4
_FRAME = re.compile(r"^(?:那么?|还有|如果是?|要是|换成)*|(?:的话|的|呢|吗|啊|呀|又怎么样)*$")
#: A word this far from all of an entry's questions is not in them.
_ABSENT = 0.4
#: One this far is only half there, as 火车票 is in 机票, and is not carried over.
_CHANGED = 0.1
_MOST_WORDINGS = 20


def is_a_fragment(text: str) -> bool:
    return len(bare(text)) <= _LONGEST_FRAGMENT


def follow_up(search: FaqSearch, previous: str, text: str) -> Finding | None:
    """The finding for the whole question that the two make.

    It is about another entry than the last was, which has the new words and some of the old.
    """
    if len(bare(text)) > _LONGEST or bare(text).isdigit():
        return None
    reader, added = search.reader, _FRAME.sub("", bare(text))
    old, new = reader.wording(previous), reader.wording(added)
    if not (old and new):
        return None

    def held(words: list[str], stored: list[Wording], limit: float = _ABSENT) -> list[str]:
        distances = unexplained(words, stored, reader.character_table)
        return [word for word, far in zip(words, distances, strict=False) if far < limit]

    asked = new.content or new.terms
    # 那解绑呢 takes the place of 绑定.
    agreeing = [
        term
        for term in old.terms
        if (word := reader.wording(term)) and not conflict(new.marks, word.marks, word.marks)
    ]
    for entry in (each.entry for each in search.find(old.text + added).candidates):
        if entry.question.startswith(previous):
            continue
        stored = list(filter(None, map(reader.wording, entry.questions[:_MOST_WORDINGS])))
        if held(asked, stored) != asked or not held(old.content, stored):
            continue
        kept = "".join(held(agreeing, stored, _CHANGED))
        # What is put in the place of a noun goes first, and what is asked about it last.
        whole = added + kept if text.rstrip("?？").endswith("呢") and new.content else kept + added
        finding = search.find(whole)
        if finding.decision != "none" and finding.candidates[0].entry.id == entry.id:
            return finding
    return None
