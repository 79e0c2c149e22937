"""Putting placeholders such as 【电话】 where a dialogue tells who the customer is."""

import re
from collections.abc import Iterable, Sequence

from xiaoda.replies.addresses import find_addresses
from xiaoda.replies.identifiers import Secret, find_identifiers
from xiaoda.replies.names import find_names
from xiaoda.text.normalize import Normalized, normalize

_JDDC_MASK = re.compile(r"\[([一-鿿]{2,4})x\]")
_JDDC_LABELS = {"订单": "订单号", "组织机构": "单位"}
_JDDC_EMOTICON = re.compile(r"#E(?:-[a-z](?:\d+|\[数字x\])?)?")


def mask_dialogue(turns: Sequence[str]) -> list[str]:
    """A name that one turn gives away is masked in the others too, where nothing may mark it."""
    typed = list(map(_with_our_placeholders, turns))
    folded = list(map(normalize, typed))
    found = [list(find_names(turn.text)) for turn in folded]
    names = {
        turn.text[start:end]
        for turn, secrets in zip(folded, found, strict=True)
        for start, end, _ in secrets
        if end - start > 1
    }
    for turn, secrets in zip(folded, found, strict=True):
        for name in names:
            secrets += [
                Secret(*at.span(), "姓名") for at in re.finditer(re.escape(name), turn.text)
            ]
    return list(map(_masked, typed, folded, found))


def mask_roughly(text: str) -> str:
    """All but names, which take a dictionary to find. For text that is compared and not kept."""
    typed = _with_our_placeholders(text)
    return _masked(typed, normalize(typed), [])


def _with_our_placeholders(text: str) -> str:
    text = _JDDC_EMOTICON.sub("", text)
    return _JDDC_MASK.sub(lambda mask: f"【{_JDDC_LABELS.get(mask[1], mask[1])}】", text).strip()


def _masked(typed: str, folded: Normalized, names: Iterable[Secret]) -> str:
    identifiers = list(find_identifiers(folded.text))
    # Blanked, so that the digits of a phone are not read as the number of a house.
    rest = list(folded.text)
    for start, end, _ in identifiers:
        rest[start:end] = "|" * (end - start)
    secrets = [*identifiers, *find_addresses("".join(rest)), *names]

    pieces, done = [], 0
    for secret in sorted(secrets, key=lambda secret: (secret.start, -secret.end)):
        start, end = folded.to_original(secret.start, secret.end)
        if start >= done:
            pieces += [typed[done:start], f"【{secret.label}】"]
        done = max(done, end)
    return "".join([*pieces, typed[done:]])
