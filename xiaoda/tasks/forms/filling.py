"""Which slots a message fills, corrects or takes back."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from xiaoda.tasks.forms.draft import Draft
from xiaoda.tasks.forms.said import Said
from xiaoda.tasks.forms.slot import Kind, Mention, Slot

_REJECTS_NEXT = re.compile(
    r"(?:(?<!是)不是|(?<!要)不要|不想?[去从到坐飞订买]|不想要|别|而非)[从去到坐订买飞]?$"
)
_REJECTS_LAST = re.compile(r"的?[,。]?哦?(?:不对|不,|[说写输打填搞]?错了|不行|不[去要]了)")
_REPLACES_LAST = re.compile(r"[^,。;!?]{0,12}?(?:[改换调挪]|推迟|推到|延[后迟到]|提前|往[前后])")
_SWAP = re.compile(r"[说写弄搞填]?反了|颠倒了?|反过来|对调|[调掉互]换|调个个")
_IS_WRONG = (
    r"(?:{0})(?:[说写输填弄搞]?错了|不对|有误|[要想]?[改换])|(?:[改换]|重[新填]).{{0,3}}?(?:{0})"
)
#: So few characters are a stray word, not another matter.
_STRAY_CHARACTERS = 2


@dataclass
class Filling:
    """What one message does to a draft. A value of None empties its slot."""

    values: dict[str, Any] = field(default_factory=dict)
    #: By slot, why a value that was said cannot be used.
    problems: dict[str, str] = field(default_factory=dict)
    #: The message holds values and nothing else, so that it cannot be about anything else.
    is_plain: bool = False
    #: The asked slot took words that were not known for a value.
    is_a_guess: bool = False
    #: The asked slot takes any remark.
    is_a_remark: bool = False

    def __bool__(self) -> bool:
        return bool(self.values or self.problems)

    def apply_to(self, draft: Draft) -> set[str]:
        """The names of the slots that have changed."""
        changed = {name for name, value in self.values.items() if draft.values.get(name) != value}
        merged = draft.values | self.values
        draft.values = {name: value for name, value in merged.items() if value is not None}
        return changed


def read_filling(said: Said, slots: Sequence[Slot], draft: Draft) -> Filling:
    asked = next((slot for slot in slots if slot.name == draft.asking), None)
    filling = Filling(is_a_remark=bool(asked and asked.kind.is_a_remark))
    said.asked = asked and asked.kind
    groups: dict[Kind, list[Slot]] = defaultdict(list)
    for slot in slots:
        groups[slot.kind].append(slot)
    for kind, group in groups.items():
        mentions = sorted(kind.find(said), key=lambda mention: mention.start)
        _share_out(mentions, group, said, draft, filling)
    _read_complaints(said, groups, draft, filling)
    filling.is_plain = bool(filling) and len(said.leftover) <= _STRAY_CHARACTERS

    is_open = asked and asked.name not in filling.values.keys() | filling.problems.keys()
    if asked and is_open and (mention := asked.kind.answer(said)):
        _share_out([mention], [asked], said, draft, filling)
        filling.is_a_guess = asked.kind.is_free_text
        filling.is_plain = not filling.is_a_guess
    return filling


def _share_out(
    mentions: list[Mention], group: list[Slot], said: Said, draft: Draft, filling: Filling
) -> None:
    old_slot = next((slot for slot in group if slot.takes_old), None)
    wanted: list[tuple[Mention, Slot | None]] = []
    dropped: list[Mention] = []
    for mention in mentions:
        said.claim(mention.start, mention.end)
        change = _REPLACES_LAST.match(said.text, mention.end)
        is_replaced = change and any(later.start >= change.end() for later in mentions)
        if _is_rejected(mention, said.text) or (is_replaced and not old_slot):
            dropped.append(mention)
        else:
            wanted.append((mention, old_slot if change else None))

    emptied = [s for old in dropped for s in group if draft.values.get(s.name) == old.value]
    is_exchange = len(wanted) == 1 and all(wanted[0][0].value != old.value for old in dropped)
    taken: dict[str, Any] = {}
    for mention, slot in sorted(wanted, key=lambda pair: not (pair[1] or pair[0].slot)):
        if is_exchange and emptied:
            slot = emptied[0]
        slot = slot or _slot_for(mention, group, draft, taken, len(wanted))
        if mention.problem:
            filling.problems[slot.name] = mention.problem
        elif slot.is_named_only:
            taken.setdefault(slot.name, []).append(mention.value)
        elif slot.name in taken:  # The first mention counts; a later one may add to it.
            taken[slot.name] = slot.kind.merge(taken[slot.name], mention.value)
        else:
            taken[slot.name] = mention.value

    filling.values |= dict.fromkeys(slot.name for slot in emptied)
    for slot in group:
        if slot.name in taken and slot.name not in filling.problems:
            value, earlier = taken[slot.name], draft.values.get(slot.name)
            adds_to_it = earlier and not slot.is_named_only
            filling.values[slot.name] = slot.kind.merge(value, earlier) if adds_to_it else value


def _is_rejected(mention: Mention, text: str) -> bool:
    before = text[max(mention.start - 6, 0) : mention.start]
    return bool(_REJECTS_NEXT.search(before) or _REJECTS_LAST.match(text, mention.end))


def _slot_for(
    mention: Mention, group: list[Slot], draft: Draft, taken: dict[str, Any], count: int
) -> Slot:
    """The slot that is named, else the one asked for, else an empty one, else the last."""
    named = [slot for slot in group if slot.name == mention.slot]
    asked = [s for s in group if draft.asking and draft.asking in (s.name, s.also_answers)]
    usual = [slot for slot in group if slot.is_usual] or group
    free = [slot for slot in usual if slot.name not in taken]
    if count > 1:  # 北京 上海 fills the slots in their order, whatever was asked.
        return (named or [slot for slot in asked if slot.takes_old] or free or usual)[0]
    empty = [slot for slot in free if slot.name not in draft.values]
    return (named or asked or empty or usual[-1:])[0]


def _read_complaints(
    said: Said, groups: dict[Kind, list[Slot]], draft: Draft, filling: Filling
) -> None:
    """说反了 and 日期不对 say what is wrong without saying what is right."""
    for group in groups.values():
        names = [slot.name for slot in group if slot.is_usual]
        if len(names) == 2 and (swap := _SWAP.search(said.unread)):
            said.claim(*swap.span())
            if filling.values.keys().isdisjoint(names):
                filling.values |= zip(names, map(draft.values.get, names[::-1]), strict=True)
    for slot in (slot for group in groups.values() for slot in group if slot.labels):
        labels = "|".join(map(re.escape, sorted(slot.labels, key=len, reverse=True)))
        if slot.name in filling.values:
            said.claim_all(re.compile(labels))
        elif slot.name in draft.values and (
            complaint := re.search(_IS_WRONG.format(labels), said.unread)
        ):
            said.claim(*complaint.span())
            filling.values[slot.name] = None
