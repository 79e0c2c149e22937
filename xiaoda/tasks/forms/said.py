"""A message while its parts are being claimed by slots."""

import re
from collections.abc import Iterator
from datetime import datetime

from xiaoda.dialogue.turn import Heard
from xiaoda.text.normalize import normalize

#: Stands in `Said.unread` for each character that a slot has claimed.
CLAIMED = "\0"

_FILLER = re.compile(
    "麻烦|谢谢|帮忙|可以|能不能|有没有|还是|应该|刚才|那么|这样|一下|不好意思|不对|不是|不要|不去|"
    "说错|错了|好的|改成|改为|改到|换成|换到|出发地?|目的地|时间|日期|左右|大概|"
    "[我你您它请帮给把那这就想要是的了吧啊呀哦嗯呢吗嘛哈啦个从到去在坐选改换用再也都掉]"
)


def meaningful(text: str) -> str:
    return "".join(filter(str.isalnum, _FILLER.sub("", text)))


class Said:
    """Offsets are in the normalised `text`."""

    def __init__(self, heard: Heard, now: datetime) -> None:
        self.heard = heard
        self.now = now
        #: The kind of value that the open question asks for.
        self.asked: object = None
        self._normalized = normalize(heard.text)
        self.text = self.unread = self._normalized.text

    def claim(self, start: int, end: int) -> None:
        self.unread = self.unread[:start] + CLAIMED * (end - start) + self.unread[end:]

    def claim_all(self, words: re.Pattern[str]) -> None:
        self.unread = words.sub(lambda match: CLAIMED * len(match[0]), self.unread)

    def entities(self, name: str) -> Iterator[tuple[str, int, int]]:
        """The values and spans that the NLU found, where no slot has claimed them."""
        for entity in self.heard.entities:
            start, end = self._normalized.from_original(entity.start, entity.end)
            if entity.name == name and start < end and CLAIMED not in self.unread[start:end]:
                yield entity.value, start, end

    def typed(self, start: int, end: int) -> str:
        """A span in the customer's own spelling, on one line."""
        start, end = self._normalized.to_original(start, end)
        return " ".join(self.heard.text[start:end].split())

    @property
    def leftover(self) -> str:
        """The words that carry meaning and that no slot accounts for."""
        return meaningful(self.unread)
