"""Telling which of a thing's attributes a question asks for."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, pairwise

import numpy as np

from xiaoda.encoders.encoder import CharacterTable
from xiaoda.graph.concepts import concepts_of
from xiaoda.graph.phrase import GAP, content_of, without_fillers
from xiaoda.graph.spelling import spelling

_WEIGHTS = {
    "attribute_said": 1.6,
    "question_explained": 1.4,
    "pairs_said": 0.5,
    "named_outright": 0.4,
    "everyday_word": 1.0,
    "kind_of_value": 0.5,
    "value_said": 0.6,
}
#: Two characters' cosine below this is chance.
_CHANCE = 0.1
#: From this likeness on, as it is rescaled below, they mean much the same.
_ALIKE = 0.6
#: The characters in each of these are alike to an encoder, and tell two attributes apart.
_OPPOSED = re.findall(
    r"\w+", "前后 上下 左右 内外 高低 大小 长宽高厚深 男女 父母 东南西北 起止 进出 早晚 春夏秋冬"
)
#: How a question asks for a kind of value, and how the attribute or the value shows to be one.
_KINDS = [
    (re.compile(asking), re.compile(attribute), re.compile(value))
    for asking, attribute, value in [
        (
            "时[候间]|日期|年代|啥时|何时|哪一?[年天]|几月|几号",
            "时间|日期|年[代份月]|时期",
            "[0-9][年月]|[朝代]$",
        ),
        ("多[少大高长重宽远久]|几(?![月号])", "[数量率积度]$", "^[^0-9]{0,4}[0-9]"),
        (
            "哪[里儿]|在哪(?![一年个])|什么地[方区]|何[地处]",
            "地|位置|区域|分布",
            "[省市县区镇路国]",
        ),
        ("谁|哪位|什么人", "[人者长师员手]$|导演|主演", "^[一-鿿·]{2,4}$"),
    ]
]


@dataclass(frozen=True)
class Reading:
    """A question taken as asking for one attribute."""

    attribute: str
    score: float
    #: The question, less the words that stand for the attribute.
    rest: str
    #: Where those words begin; None if the attribute is only a guess.
    start: int | None
    #: Where their first stretch ends.
    end: int
    #: Some word of the question is like the attribute, so that it is not the best by chance.
    is_hinted: bool

    @property
    def is_whole(self) -> bool:
        """It names the attribute, and asks nothing besides."""
        return self.start is not None and not content_of(self.rest)


class AttributeMatcher:
    def __init__(self, table: CharacterTable) -> None:
        self._table = table

    def readings(self, text: str, values: Mapping[str, Sequence[str]]) -> list[Reading]:
        """One for each attribute, best first. `values` has each attribute's values."""
        if not values:
            return []
        asked = text.replace(GAP, "") or GAP
        names = [_spelled(attribute) for attribute in values]
        likeness = self._table.similarities("".join(names), asked)
        likeness = ((likeness - _CHANCE) / (1 - _CHANCE)).clip(0) ** 0.5
        ends = np.cumsum(list(map(len, names)))
        readings = [
            self._reading(
                text, attribute, " ".join(values[attribute][:5]), likeness[end - len(name) : end]
            )
            for attribute, name, end in zip(values, names, ends, strict=True)
        ]
        return sorted(readings, key=lambda reading: -reading.score)

    def _reading(self, text: str, attribute: str, value: str, likeness: np.ndarray) -> Reading:
        """`likeness` is (the attribute's characters, the question's)."""
        name, content, value = _spelled(attribute), content_of(text), value[:200].lower()
        closest = dict(zip(text.replace(GAP, ""), likeness.max(axis=0).tolist(), strict=False))
        cues = [match for each in concepts_of(attribute) for match in each.cue.finditer(text)]
        cued = {place for match in cues for place in range(*match.span())}
        cued_letters = {text[place] for place in cued}
        pairs = ["".join(pair) for pair in pairwise(name)] or [name]
        explained = [max(closest[c], 0.8 * (c in cued_letters)) for c in content]
        signals = {
            "attribute_said": float(likeness.max(axis=1).mean()),
            "question_explained": sum(explained) / max(len(explained), 1),
            "pairs_said": sum(pair in text for pair in pairs) / len(pairs),
            "named_outright": (name in text) * min(len(name), 4) / 4,
            "everyday_word": bool(cues) * _share_of_its_kind(attribute),
            "kind_of_value": any(
                q.search(text) and (a.search(name) or v.search(value)) for q, a, v in _KINDS
            ),
            "value_said": sum(c in value and closest[c] < 1 for c in content)
            / max(len(content), 1),
        }
        is_said = name in text or (signals["pairs_said"] >= 0.5 and signals["attribute_said"] > 0.7)
        opposed = {c for group in _OPPOSED if not set(group).isdisjoint(name) for c in group}
        alike = {c for c in content if closest[c] >= _ALIKE and (c in name or c not in opposed)}
        taken = cued | {place for place, c in enumerate(without_fillers(text)) if c in alike}
        if name in text:
            taken |= {text.index(name) + place for place in range(len(name))}
        is_of_the_kind = any(q.search(text) and a.search(name) for q, a, _ in _KINDS)
        is_hinted = bool(cues) or is_of_the_kind or any(closest[c] >= _ALIKE for c in content)
        if not (cues or is_said or (content and content in name and len(content) > 1)):
            taken = set()
        rest = "".join(GAP if place in taken else c for place, c in enumerate(text))
        # 学生票多少钱 is answered by a price that tells of 学生.
        if len(detail := content_of(rest)) > 1 and detail in value:
            rest = ""
        score = sum(_WEIGHTS[signal] * amount for signal, amount in signals.items())
        start = min(taken, default=None)
        end = next(place for place in count(start or 0) if place not in taken)
        return Reading(attribute, score, rest, start, end, is_hinted)


def _share_of_its_kind(attribute: str) -> float:
    """什么类型 fits 类型 better than it fits 传感器类型."""
    name = _spelled(attribute)
    names = (each for kind in concepts_of(attribute) for each in kind.names if each in name)
    return (max(map(len, names), default=0) / len(name)) ** 0.5


@lru_cache(maxsize=50_000)
def _spelled(attribute: str) -> str:
    return spelling(attribute) or attribute
