"""Reading a file of triples, or a table with a row for each thing."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any, Literal

from xiaoda.errors import XiaodaError
from xiaoda.graph.concepts import concepts_of
from xiaoda.graph.spelling import LONGEST_NAME, spelling
from xiaoda.progress import with_progress
from xiaoda.sheets.cells import cell_text
from xiaoda.sheets.columns import heading_name
from xiaoda.sheets.grids import SEPARATORS, lines_of, open_file, separated_rows, top_rows
from xiaoda.sheets.records import is_json, read_records

Shape = Literal["triples", "table"]
#: A row's place in its file, and its cells.
Placed = tuple[str, list[str]]

MAX_VALUE_CHARACTERS = 20_000

_THING = re.compile(
    r"(?:.{0,4}名称?|名字|标题|商品|产品|景点|门店|实体|型号|name|title|thing|entity)"
)
_NO_THING = re.compile(r".*(?:别名|又名|英文名|外文名|曾用名|品牌名称?)")
_ROW_NUMBER = re.compile(r"序号|no|index|")
_TRIPLE_HEADINGS = (
    r"(?:头?实体1?|主[语体]|名称|.{0,2}名|subject|s|head|h|entity1?|thing|name)",
    r"(?:属性名?|关系|谓[语词]|predicate|p|relation|r|attribute|property)",
    r"(?:尾实体|实体2|属性值|值|内容|[宾客][语体]|object|o|tail|t|entity2|value)",
)
_UNIT_IN_HEADING = re.compile(r"(.+?) *[(（](?:单位[:：]?)?([^()（）0-9]{1,6})[)）]")
_SAMPLED_ROWS = 200


@dataclass
class GraphSheet:
    #: For each thing, its attributes with their values.
    things: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def read_graph(path: Path, shape: Shape | None = None) -> GraphSheet:
    sheet = GraphSheet()
    for rows in _tables(path):
        for place, thing, attribute, value in _triples(path, rows, shape, sheet.notes):
            if len(value) > MAX_VALUE_CHARACTERS or len(attribute) > 2 * LONGEST_NAME:
                raise XiaodaError(
                    f"{path}: {place}: an attribute or value is too long. Shorten it."
                )
            sheet.things.setdefault(thing, []).append((attribute, value))
    for thing in [thing for thing in sheet.things if not 0 < len(spelling(thing)) <= LONGEST_NAME]:
        del sheet.things[thing]
        sheet.notes.append(f"skipped “{thing[:30]}”: a name needs 1 to {LONGEST_NAME} letters")
    if not sheet.things:
        raise XiaodaError(f"{path}: has no row with a thing and a value. Add some.")
    return sheet


def _tables(path: Path) -> Iterator[Iterator[Placed]]:
    content = open_file(path)
    if not isinstance(content, str):
        for name, grid in content.items():
            yield _placed(path, grid, f"sheet {name}, row" if len(content) > 1 else "row")
    elif is_json(path, content):
        yield from _json_tables(path, content)
    elif "|||" in content[:1000]:
        yield _placed(path, (line.split("|||", 2) for line in lines_of(content)), "line")
    else:
        separator = max(SEPARATORS, key=lambda each: _evenness(content, each))
        yield _placed(path, separated_rows(path, content, separator), "row")


def _evenness(text: str, separator: str) -> int:
    """How many rows it parts into the same number of cells, two or more. A tab wins a tie."""
    widths = [len(cells) for cells in top_rows(text, separator, _SAMPLED_ROWS) if len(cells) > 1]
    return 2 * max(map(widths.count, set(widths)), default=0) + (separator == "\t")


def _json_tables(path: Path, text: str) -> Iterator[Iterator[Placed]]:
    """Objects with the same keys make a table, and lists are rows."""
    records = read_records(path, text, lambda keys: any(map(_names_a_thing, keys)))
    for keys, run in groupby(
        records, lambda each: [*each[1]] if isinstance(each[1], dict) else None
    ):
        rows = ((place, [*each.values()] if keys else each) for place, each in run)
        yield (
            (place, _texts(path, place, cells))
            for place, cells in chain([("its keys", keys)] if keys else [], rows)
        )


def _placed(path: Path, grid: Iterable[list[Any]], word: str) -> Iterator[Placed]:
    for number, cells in enumerate(grid, 1):
        yield f"{word} {number}", _texts(path, f"{word} {number}", cells)


def _texts(path: Path, place: str, cells: Any) -> list[str]:
    try:
        return [
            "、".join(map(cell_text, cell)) if isinstance(cell, list) else cell_text(cell).strip()
            for cell in (cells if isinstance(cells, list) else [cells])
        ]
    except ValueError as error:
        raise XiaodaError(f"{path}: {place}: {error}") from error


def _triples(
    path: Path, rows: Iterator[Placed], shape: Shape | None, notes: list[str]
) -> Iterator[tuple[str, str, str, str]]:
    top = list(islice((row for row in rows if any(row[1])), _SAMPLED_ROWS))
    while top and len(set(filter(None, top[0][1]))) < 2:  # A title.
        del top[0]
    if not top:
        return
    header = top[0][1]
    used = [n for n in range(len(header)) if any(any(cells[n : n + 1]) for _, cells in top)]
    used = [n for n in used if not (header[n] and _ROW_NUMBER.fullmatch(heading_name(header[n])))]
    sample = [[_cell(cells, n) for n in used] for _, cells in top]
    is_triples = (shape or _shape(path, sample)) == "triples"
    if is_triples and len(used) < 3:
        raise XiaodaError(
            f"{path}: has {len(used)} columns. Triples are a thing, an attribute and a value."
        )
    if is_triples and len(used) > 3:
        notes.append("was read as triples, so the columns after the value were ignored")
        used = used[:3]
    has_header = not is_triples or _is_triple_header(sample[0])
    name = next((n for n in used if _names_a_thing(header[n])), used[0])
    for place, cells in with_progress(chain(top[has_header:], rows), "Reading rows"):
        if not any(cells) or (has_header and cells == header):
            continue
        if any(cells[len(header) :]):
            raise XiaodaError(
                f"{path}: {place} has more cells than the first. "
                "Put quotes around text that holds a separator."
            )
        if is_triples and all(triple := [_cell(cells, n) for n in used]):
            yield place, triple[0], triple[1], triple[2]
        elif is_triples or not _cell(cells, name):
            lacking = "thing, attribute or value" if is_triples else "name"
            notes.append(f"{place}: skipped, as it has no {lacking}")
        else:
            filled = (
                n for n, cell in enumerate(cells) if cell and n in used and n != name and header[n]
            )
            yield from ((place, cells[name], *_with_unit(header[n], cells[n])) for n in filled)


def _shape(path: Path, rows: list[list[str]]) -> Shape:
    first, rest = rows[0], [row for row in rows if row != rows[0]]
    if len(first) < 3:
        return "table"
    if _is_triple_header(first):
        return "triples"
    # A table's headings come again below only where its header is two rows high.
    recurs = any(first[n] and row[n] == first[n] for row in rest for n in (0, 1))
    if len(first) > 3:
        return "triples" if recurs and not any(map(_names_a_thing, first[:2])) else "table"
    if recurs:
        return "triples"
    has_digits = any(map(str.isdigit, first[2]))
    is_heading = heading_name(first[0]).endswith("名称") or not has_digits
    if rest and _names_a_thing(first[0]) and is_heading:
        return "table"
    if has_digits or 2 * sum(bool(concepts_of(row[1])) for row in rest) >= len(rest):
        return "triples"
    if concepts_of(_with_unit(first[2], "")[0]):
        return "table"
    raise XiaodaError(
        f"{path}: its three columns could be triples or a table with a header. "
        "Say which, with --as triples or --as table."
    )


def _is_triple_header(cells: list[str]) -> bool:
    return all(map(re.fullmatch, _TRIPLE_HEADINGS, map(heading_name, cells)))


def _names_a_thing(heading: str) -> bool:
    name = heading_name(heading)
    return bool(_THING.fullmatch(name)) and not _NO_THING.fullmatch(name)


def _with_unit(heading: str, value: str) -> tuple[str, str]:
    """Under 价格（元）, 60 is a 价格 of 60元."""
    match = _UNIT_IN_HEADING.fullmatch(heading)
    if not match:
        return heading, value
    return match[1], value + match[2] * bool(re.fullmatch(r"[0-9.,~-]+", value))


def _cell(cells: list[str], number: int) -> str:
    return cells[number] if number < len(cells) else ""
