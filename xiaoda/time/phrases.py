"""Scanning text for pieces, and gathering neighbouring pieces into phrases."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from xiaoda.time import clock_pieces, day_pieces, offset_pieces, week_pieces
from xiaoda.time.lookalikes import LEFTOVERS, LOOKALIKES
from xiaoda.time.said import RANKS, Piece, Rank, Reader, Said

PIECES = [
    *(Piece(pattern, Said) for pattern in LOOKALIKES),
    *week_pieces.PIECES,
    *day_pieces.PIECES,
    *offset_pieces.PIECES,
    *clock_pieces.PIECES,
    *(Piece(pattern, Said) for pattern in LEFTOVERS),
]
#: Every character that can begin a piece; the scan skips the others. A test keeps it complete.
OPENERS = (
    "0-9a-z〇一七万三上下两中之九二五今以仨休俩倒傍儿元光八公六再农冬凌几初前劳十卅午半"
    "去及双同后周哪四国圣处夏多夜大天头女好如妇定寒小少尾工差平年底延建廿开强当往快总情惊愚感"
    "慢或拂接推提教新旧早明星春昨晌晚晨最月有未末本来植楼次正此母每注深清父白的礼秋立端第等线"
    "网翌腊芒补计讲说谷起跨过近这逢那重闰阳阴除隔雨零霜青马黄黎龙"
)

#: What may stand between two pieces of one phrase.
_FILLER = re.compile(r"(?:[那当]一?天|那个|的话|初)?[的, t)]?(?:大概|大约|约|在|从)?")

#: A doubtful piece alone is a time if the words on both sides allow it, and one side asks for it.
_ASKS_BEFORE = re.compile(r"(?:^|[改换调设定订][到成为在]|从)$")
_ALLOWS_BEFORE = re.compile(r"(?:[,。;!? 在到个我请定订设要是买查下把]|取消|删除|删掉)$")
_ASKS_AFTER = re.compile(
    r"的?(?:叫|喊|提醒|闹[钟铃]|起床|出发|开会|[车机]?票|[火动]车|高铁|飞机|航班|那天|回|去|上班)|的车"
    r"|[到至~-][0-9一二两三四五六七八九十初]"
)
_ALLOWS_AFTER = re.compile(r"[吧啊呀哦了。!]{0,2}$")


@dataclass
class Phrase:
    start: int
    end: int
    said: Said
    first_rank: Rank
    last_rank: Rank


class _Scanner:
    """All the pieces as one alternation, so that the text is read once."""

    def __init__(self, pieces: list[Piece]) -> None:
        # An empty group closes each alternative, and tells which one matched.
        alternatives = "|".join(f"(?:{piece.pattern})(?P<p{n}>)" for n, piece in enumerate(pieces))
        self._pattern = re.compile(f"(?=[{OPENERS}])(?:{alternatives})")
        ends = [0, *self._pattern.groupindex.values()]
        self._readers: dict[int | None, tuple[Reader, range]] = {
            end: (piece.read, range(previous + 1, end))
            for piece, (previous, end) in zip(pieces, pairwise(ends), strict=True)
        }

    def scan(self, text: str) -> Iterator[Phrase]:
        for match in self._pattern.finditer(text):
            read, groups = self._readers[match.lastindex]
            said = read(*(match[group] or "" for group in groups))
            if ranks := [rank for name in said for rank in RANKS.get(name, ())]:
                yield Phrase(match.start(), match.end(), said, min(ranks), max(ranks))


_SCANNER = _Scanner(PIECES)


def find_phrases(text: str) -> list[Phrase]:
    phrases: list[Phrase] = []
    for piece in _SCANNER.scan(text):
        if phrases and _continues(phrases[-1], piece, text):
            _extend(phrases[-1], piece)
        else:
            phrases.append(piece)
    return [phrase for phrase in phrases if _is_a_time(phrase, text)]


def _continues(phrase: Phrase, piece: Phrase, text: str) -> bool:
    if piece.first_rank in (Rank.DAY_SHIFT, Rank.CLOCK_SHIFT, Rank.SIDE):
        return piece.start == phrase.end and piece.first_rank > phrase.last_rank
    if "keeps_clock" in piece.said and "part" in phrase.said:
        return False
    if not _FILLER.fullmatch(text, phrase.end, piece.start):
        return False
    if "wait" in piece.said:
        return phrase.said.get("days_ahead") == 0 and phrase.last_rank < Rank.CLOCK
    return piece.first_rank > phrase.last_rank or piece.first_rank == phrase.last_rank == Rank.PART


def _extend(phrase: Phrase, piece: Phrase) -> None:
    said = phrase.said | piece.said
    said["is_doubtful"] = False
    said["is_impossible"] = any(each.said.get("is_impossible") for each in (phrase, piece))
    if phrase.said.get("part") in ("evening", "night") and piece.said.get("part") == "small hours":
        said["part"] = "night"  # 今晚凌晨两点 is in the night after today.
    phrase.said, phrase.end, phrase.last_rank = said, piece.end, piece.last_rank


def _is_a_time(phrase: Phrase, text: str) -> bool:
    if phrase.first_rank in (Rank.DAY_SHIFT, Rank.CLOCK_SHIFT, Rank.SIDE):
        return "clock" in phrase.said or "part" in phrase.said
    if "keeps_clock" in phrase.said:
        return phrase.first_rank < Rank.CLOCK
    if not phrase.said.get("is_doubtful"):
        return True
    before = text[max(phrase.start - 3, 0) : phrase.start]
    if _ASKS_AFTER.match(text, phrase.end):
        return bool(_ASKS_BEFORE.search(before) or _ALLOWS_BEFORE.search(before))
    is_range_end = re.search("[点半0-9一二三四五六七八九十][到至~-]$", before)
    return bool(
        is_range_end or (_ASKS_BEFORE.search(before) and _ALLOWS_AFTER.match(text, phrase.end))
    )
