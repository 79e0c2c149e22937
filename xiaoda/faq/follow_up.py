"""Reading a short follow-up, such as 那海外呢 or 要多久, together with the question before it."""

import re

from xiaoda.faq.alignment import unexplained
from xiaoda.faq.entry import Entry
from xiaoda.faq.index import Finding
from xiaoda.faq.question import Wording
from xiaoda.faq.search import FaqSearch
from xiaoda.text.normalize import bare

_LONGEST = 10
_FRAME = re.compile(r"^(?:那么?|还有|如果是?|要是|换成)*|(?:的话|的|呢|吗|啊|呀|又怎么样)*$")
#: A word this far from all of an entry's questions is not in them.
_ABSENT = 0.4


def follow_up(search: FaqSearch, previous: str, text: str) -> Finding | None:
    """The finding for the whole question that the two make.

    It is about another entry than the last was, which has the new words and some of the old.
    """
    if len(bare(text)) > _LONGEST:
        return None
    reader, added = search.reader, _FRAME.sub("", bare(text))
    old, new = reader.wording(previous), reader.wording(added)
    if not (old and new):
        return None

    def held(words: list[str], entry: Entry) -> list[str]:
        stored: list[Wording] = list(filter(None, map(reader.wording, entry.questions[:20])))
        distances = unexplained(words, stored, reader.character_table)
        return [word for word, far in zip(words, distances, strict=False) if far < _ABSENT]

    for candidate in search.find(old.text + added).candidates:
        entry, asked = candidate.entry, new.content or new.terms
        if (
            entry.question.startswith(previous)
            or held(asked, entry) != asked
            or not held(old.content, entry)
        ):
            continue
        kept = "".join(held(old.terms, entry))
        # What is put in the place of a noun goes first, and what is asked about it last.
        whole = added + kept if text.rstrip("?？").endswith("呢") and new.content else kept + added
        finding = search.find(whole)
        if finding.decision != "none" and finding.candidates[0].entry.id == entry.id:
            return finding
    return None
