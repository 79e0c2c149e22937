"""Reading chat corpora in the formats in which they are published."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from more_itertools import split_at, split_when, take

from xiaoda.chitchat.pair import MAX_CONTEXT, Pair
from xiaoda.errors import XiaodaError
from xiaoda.sheets.cells import cell_text
from xiaoda.sheets.grids import aligned_lines, lines_of, open_file, separated_rows, top_rows
from xiaoda.sheets.records import is_json, read_records

_FIRST_LOOK = 200
_CONV_LINE = re.compile(r"\s*(?:e\s*$|m(?:\s+(?P<turn>.*)|$))", re.IGNORECASE)
_BLOCK_LINE = re.compile(r"\s*(?:(?P<prompt>[问問q])|[答a]) *[:：](?P<texts>.*)", re.IGNORECASE)
#: Commas come last, as they also stand inside sentences.
_SEPARATORS = "\t|,;"
_PROMPT_HEADING = re.compile(r"q|question|query|prompt|post|input|问题?|提问|上文", re.IGNORECASE)
_REPLY_HEADING = re.compile(r"a|answer|reply|response|output|答案?|回答|回复|下文", re.IGNORECASE)
_FORMATS = "Use E and M lines, two columns, JSON lists of turns, or lines of 问： and 答：."


def read_corpus(path: Path, answers: Path | None = None) -> Iterator[Pair]:
    """`answers` is a file whose lines reply to those of `path`."""
    is_empty = True
    for pair in _pairs(path, answers):
        is_empty = False
        yield pair
    if is_empty:
        raise XiaodaError(f"{path}: holds no message with a reply. {_FORMATS}")


def _pairs(path: Path, answers: Path | None) -> Iterator[Pair]:
    if answers:
        return _in_dialogues(aligned_lines(path, answers))
    text = open_file(path)
    if not isinstance(text, str):
        return _in_table(
            [cell_text(cell) for cell in row] for grid in text.values() for row in grid
        )
    top = take(_FIRST_LOOK, (line for line in lines_of(text) if line.strip()[:1] not in "#"))
    if _most(map(_CONV_LINE.match, top)):
        return _in_dialogues(_conv_dialogues(text))
    if _most(map(_BLOCK_LINE.match, top)):
        return _in_blocks(path, text)
    if is_json(path, text):
        records = read_records(path, text, lambda _: False)
        return _in_dialogues(_json_turns(path, *record) for record in records)
    for separator in _SEPARATORS:
        if separator in "\t|" and _most(separator in line for line in top):
            return _in_table(_cut_at(separator, line) for line in lines_of(text))
        if _most(len(row) > 1 for row in top_rows(text, separator, _FIRST_LOOK) if any(row)):
            return _in_table(separated_rows(path, text, separator))
    raise XiaodaError(
        f"{path}: is in no format of chat corpora. {_FORMATS} "
        "If the replies are in a file of their own, name it with --answers."
    )


def _most(outcomes: Iterable[object]) -> bool:
    listed = list(map(bool, outcomes))
    return 2 * sum(listed) > len(listed)


def _in_dialogues(dialogues: Iterable[Sequence[str]]) -> Iterator[Pair]:
    for turns in dialogues:
        for place in range(len(turns) - 1):
            context = turns[max(place - MAX_CONTEXT, 0) : place]
            yield Pair(turns[place], turns[place + 1], tuple(context))


def _cut_at(separator: str, line: str) -> list[str]:
    """These corpora quote nothing. Qingyun spaces its bar, which emoticons also use."""
    return line.split(" | " if separator == "|" and " | " in line else separator)


def _in_table(rows: Iterable[list[str]]) -> Iterator[Pair]:
    """A row is a dialogue, unless a header says which two columns are meant."""
    columns = None
    for row in rows:
        cells = [cell.strip().removeprefix('"').removesuffix('"') for cell in row]
        prompts, replies = (
            [place for place, cell in enumerate(cells) if heading.fullmatch(cell)]
            for heading in (_PROMPT_HEADING, _REPLY_HEADING)
        )
        if prompts and replies:
            columns = prompts[0], replies[0]
        elif columns and len(cells) > max(columns) and any(cells):
            yield Pair(cells[columns[0]], cells[columns[1]])
        elif not columns:
            is_numbered = len(cells) > 2 and cells[0].isdigit()
            yield from _in_dialogues([list(filter(None, cells[is_numbered:]))])


def _conv_dialogues(text: str) -> Iterator[list[str]]:
    marked = filter(None, map(_CONV_LINE.match, lines_of(text)))
    for lines in split_at(marked, lambda line: line[0].strip().upper() == "E"):
        # In the segmented releases, a slash parts the words.
        yield [turn if "://" in (turn := m["turn"] or "") else turn.replace("/", "") for m in lines]


def _in_blocks(path: Path, text: str) -> Iterator[Pair]:
    """Each of a block's prompts goes with each of its replies."""
    lines = []
    for number, line in enumerate(lines_of(text), 1):
        if match := _BLOCK_LINE.match(line):
            lines.append(match)
        elif lines and line.strip()[:1] not in "#":
            raise XiaodaError(f"{path}: line {number} must begin with 问：, 答： or #.")
    for block in split_when(lines, lambda last, line: bool(line["prompt"] and not last["prompt"])):
        asked = "|".join(line["texts"] for line in block if line["prompt"])
        replies = [line["texts"].strip() for line in block if not line["prompt"]]
        prompts = filter(None, map(str.strip, re.split("[|｜]", asked)))
        yield from (Pair(prompt, reply) for prompt, reply in product(prompts, replies))


def _json_turns(path: Path, place: str, record: Any) -> list[str]:
    if isinstance(record, list) and all(isinstance(turn, str) for turn in record):
        return record
    raise XiaodaError(f'{path}: {place} is not a list of turns. Write it as ["你好", "你好呀"].')
