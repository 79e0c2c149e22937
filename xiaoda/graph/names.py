"""The names by which customers may call a thing."""

import re
from collections.abc import Iterable

from xiaoda.graph.spelling import spelling

_ALIAS_ATTRIBUTES = {
    "别名",
    "别称",
    "又名",
    "又称",
    "简称",
    "俗称",
    "曾用名",
    "昵称",
    "alias",
    "aliases",
}
_BETWEEN_ALIASES = re.compile(r"[、,，;；/|｜\n]")
_REMARK = re.compile(r"(.+?) *[(（](.+)[)）]")
_KIND_OF_PLACE = re.compile(r"(.{2,}?)(?:公园|风景名胜区|风?景区|博物院)")
_NO_ALIAS = {"暂无", "没有", "不详"}


def listed_names(value: str) -> list[str]:
    return list(map(spelling, _BETWEEN_ALIASES.split(value[:1000])))


def other_names(thing: str, facts: Iterable[tuple[str, str]]) -> set[str]:
    """Spellings of its aliases, of 北海 for 北海公园, and of both parts of 鸟巢（国家体育场）."""
    listed = (value for attribute, value in facts if attribute.lower() in _ALIAS_ATTRIBUTES)
    names = {name for value in listed for name in listed_names(value)}
    if place := _KIND_OF_PLACE.fullmatch(thing):
        names.add(spelling(place[1]))
    if parts := _REMARK.fullmatch(thing):
        names.add(spelling(parts[1]))
        # A short or numbered remark is a size or a branch, and no name.
        if len(parts[2]) >= 4 and not re.search(r"[0-9]|[店版区]$", parts[2]):
            names.add(spelling(parts[2]))
    return {name for name in names if len(name) > 1} - {spelling(thing), *_NO_ALIAS}
