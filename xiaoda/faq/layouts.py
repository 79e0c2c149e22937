"""The rows of a FAQ file: a table, text with 问： and 答：, a ChatterBot corpus, or two files."""

import re
from collections.abc import Iterator
from pathlib import Path

from xiaoda.errors import XiaodaError
from xiaoda.faq.columns import COLUMNS
from xiaoda.sheets.grids import aligned_lines, lines_of, open_file
from xiaoda.sheets.rows import Row, rows_in
from xiaoda.yaml_file import read_mapping

_CORPUS = re.compile(r"^conversations *:", re.MULTILINE)
_NUMBER = r"(?:[0-9]+ *[.、．)）]? *)?"
_PREFIX = re.compile(
    rf"[\s#*>-]*{_NUMBER}[【\[]?(?:(?P<question>[qｑ]|question|问题?|問題?)|[aａ]|answer|答案?|回答)"
    rf" *{_NUMBER}(?:[:：]|[】\]][:：]?)\**",
    re.IGNORECASE,
)
#: A question and its answer on one line.
_ANSWER_WITHIN = re.compile(r"(?<=[\s?？。])(?=(?:A|答)[:：])")
_TITLE_LINES = 30


def faq_rows(path: Path, answers: Path | None, notes: list[str]) -> Iterator[Row]:
    if answers:
        return _aligned_rows(path, answers)
    content = open_file(path)
    if isinstance(content, str):
        if _CORPUS.search(content):
            return _corpus_rows(path)
        if _is_prefixed(content):
            return _prefixed_rows(content)
    if rows := rows_in(path, content, COLUMNS, notes):
        return rows
    pair = " If the answers are in a file of their own, name it with --answers."
    raise XiaodaError(f"{path}: {COLUMNS.remedy}{pair * (path.suffix.lower() in ('.txt', ''))}")


def _is_prefixed(text: str) -> bool:
    for _, line in zip(range(_TITLE_LINES), lines_of(text), strict=False):
        if (prefix := _PREFIX.match(line)) and prefix["question"]:
            return True
        if COLUMNS.is_header(re.split(r"[,\t;|，；]", line)) and len(line) > 1:
            break
    return False


def _prefixed_rows(text: str) -> Iterator[Row]:
    """Questions in a row share the answer after them. A line with no prefix goes on the last."""
    cells: list[tuple[str, str]] = []
    place = ""
    for number, line in enumerate(lines_of(text), 1):
        for part in _ANSWER_WITHIN.split(line, 1) if _PREFIX.match(line) else [line]:
            prefix = _PREFIX.match(part)
            is_answered = cells and cells[-1][0] == "answer"
            if prefix and prefix["question"]:
                # After an empty line, it is another entry though the last got no answer.
                if is_answered or not cells or cells[-1][1].endswith("\n"):
                    yield Row(place, cells)
                    cells, place = [], f"line {number}"
                cells.append(("similar" if cells else "question", part[prefix.end() :]))
            elif prefix and cells and not is_answered:
                cells.append(("answer", part[prefix.end() :]))
            elif cells:
                cells[-1] = (cells[-1][0], f"{cells[-1][1]}\n{part}")
    yield Row(place, cells)


def _corpus_rows(path: Path) -> Iterator[Row]:
    """A conversation's lines are a question, its answer, the next question, and so on."""
    corpus = read_mapping(path)
    conversations = corpus.get("conversations")
    if not isinstance(conversations, list):
        raise XiaodaError(f"{path}: `conversations` must be a list of lists of lines.")
    for number, lines in enumerate(conversations, 1):
        lines = lines if isinstance(lines, list) else [lines]
        for start in range(0, len(lines), 2):
            cells = list(zip(["question", "answer"], lines[start : start + 2], strict=False))
            place = f"conversation {number}, line {start + 1}"
            yield Row(place, [*cells, ("category", corpus.get("categories"))])


def _aligned_rows(questions: Path, answers: Path) -> Iterator[Row]:
    for number, (question, answer) in enumerate(aligned_lines(questions, answers), 1):
        yield Row(f"line {number}", [("question", question), ("answer", answer)])
