"""Turning a raw chat corpus into pairs that are fit to learn from."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from xiaoda.chitchat.pair import Pair
from xiaoda.chitchat.safety import LINK, LINK_MASK, NUMBER_MASK, Safety
from xiaoda.text.normalize import bare, normalize

MAX_CHARACTERS = 50
#: A turn comes up several times in a row: as a reply, a prompt, and context.
_RECENT = 64
#: A reply that follows more prompts than this says nothing about any of them.
_MAX_USES = 20
_FAULTS = ("empty", "too long", "unsafe", "duplicate", "over-frequent")

#: Qingyun's {face:3} and {br}, Weibo's [哈哈], WeChat's /::), forums' (^_^), and HTML.
_EMOTICON_CODE = re.compile(
    r"\{[^{}]{1,20}\}|\[[^\[\]]{1,8}\]|/:[!-~]{1,6}|[a-z]?\([^()一-鿿]{1,12}\)[a-z]?"
    r"|</?[a-z][^<>]{0,200}>|&#?\w{2,6};"
)
#: Shorter ones, such as 666 and 30岁, are part of what is said, and give nobody away.
_NUMBER = re.compile(r"\d(?:[ .:-]?\d){3,}")
_SYMBOLS = re.compile(r"[^a-z0-9一-鿿〈〉 ,.!?~、。:;“”《》]")
_SPACE_IN_CHINESE = re.compile(r"(?<=[一-鿿]{2}) +(?=[一-鿿]{2})")
_PUNCTUATION_RUN = re.compile(r"([,.!?~、。:;])[ ,.!?~、。:;]*")
_FULL_WIDTH = str.maketrans(",.!?~:;", "，。！？～：；")


@dataclass
class Cleaned:
    pairs: list[Pair] = field(default_factory=list)
    #: How many pairs were read, had something masked, and were dropped for each reason.
    counts: Counter[str] = field(default_factory=Counter)

    def __str__(self) -> str:
        read, masked = self.counts["read"], self.counts["masked"]
        dropped = ", ".join(f"{self.counts[fault]} {fault}" for fault in _FAULTS)
        return f"{read} pairs read, {masked} masked, {len(self.pairs)} kept; dropped: {dropped}"


def clean(raw: Iterable[Pair], safety: Safety) -> Cleaned:
    cleaned, seen, uses = Cleaned(), set(), Counter[str]()
    is_offensive, may_say = (lru_cache(_RECENT)(f) for f in (safety.is_offensive, safety.may_say))
    for each in raw:
        pair = Pair(tidy(each.prompt), tidy(each.reply), tuple(map(tidy, each.context)))
        key = prompt, reply = bare(pair.prompt), bare(pair.reply)
        if not (prompt and reply):
            fault = "empty"
        elif max(len(pair.prompt), len(pair.reply)) > MAX_CHARACTERS:
            fault = "too long"
        elif is_offensive(pair.prompt) or not (
            may_say(pair.reply) and may_say(_without_codes(each.reply))
        ):
            fault = "unsafe"
        elif key in seen or prompt == reply:
            fault = "duplicate"
        elif uses[reply] >= _MAX_USES:
            fault = "over-frequent"
        else:
            fault = ""
            cleaned.pairs.append(pair)
            seen.add(key)
            uses[reply] += 1
        is_masked = "〈" in pair.prompt + pair.reply or _EMOTICON_CODE.search(
            each.prompt + each.reply
        )
        cleaned.counts.update(filter(None, ["read", "masked" * bool(is_masked), fault]))
    return cleaned


@lru_cache(_RECENT)
def tidy(text: str) -> str:
    """Simplified and unsegmented, with plain punctuation, and numbers and links masked."""
    words = text.split()
    # Subtitles put a space for a comma; segmented corpora put one after every word.
    if words and len(text) > 3.5 * len(words):
        text = _SPACE_IN_CHINESE.sub(",", text)
    text = _NUMBER.sub(NUMBER_MASK, LINK.sub(LINK_MASK, _without_codes(text)))
    text = _PUNCTUATION_RUN.sub(r"\1", _SYMBOLS.sub("", text))
    return text.lstrip(" ,.!?~、。:;").rstrip(" ,、:;").translate(_FULL_WIDTH)


@lru_cache(_RECENT)
def _without_codes(text: str) -> str:
    return _EMOTICON_CODE.sub("", normalize(text).text)
