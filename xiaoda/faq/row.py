"""Making an entry of one row of a FAQ file."""

import re
from collections import defaultdict
from typing import Any

from xiaoda.faq.columns import is_a_question
from xiaoda.faq.entry import Entry
from xiaoda.faq.templates import expanded
from xiaoda.sheets.cells import cell_text
from xiaoda.sheets.rows import Row
from xiaoda.text.normalize import bare

MAX_QUESTION_CHARACTERS = 1000
MAX_ANSWER_CHARACTERS = 20_000

_OFF = {"false", "0", "no", "否", "停用", "禁用"}
_LIST_NUMBER = re.compile(r"^[0-9]{1,2}(?:[、)）]|[.．](?![0-9]))\s*")
#: A bar inside braces belongs to a template.
_BETWEEN_QUESTIONS = re.compile(r"(?:[|｜;；]|##)+(?![^{｛]*[}｝])")
_FIRST_SENTENCE = re.compile(r"[^。！？\n]{1,60}")
_KEYS = {"similar": ("post", "question", "text", "content"), "answer": ("content", "text", "url")}


def is_switched_off(row: Row) -> bool:
    return any(name == "enabled" and cell_text(cell).lower() in _OFF for name, cell in row.cells)


def entry_of(row: Row) -> Entry:
    """What the row lacks is empty. Raises ValueError for a cell that cannot be used."""
    texts: dict[str, list[str]] = defaultdict(list)
    for name, cell in row.cells:
        texts[name] += filter(None, map(str.strip, _texts(name, cell)))
    answer = "\n".join(texts["answer"] or texts["passage"] or texts["content"])
    if len(answer) > MAX_ANSWER_CHARACTERS:
        raise ValueError(f"the answer is over {MAX_ANSWER_CHARACTERS} characters. Shorten it.")

    has_own_column = any(name == "question" for name, _ in row.cells)
    asked = [
        line for cell in texts["question"] for line in _questions(cell, bool(texts["passage"]))
    ]
    asked += texts["passage_title"] + ([] if has_own_column else texts["topic"])
    if not asked and texts["passage"]:
        asked = _FIRST_SENTENCE.findall(answer)[:1]
    own_lines = {*asked, *answer.split("\n")}
    found_by = [text for text in texts["indexes"] if text not in own_lines and not text.isdigit()]
    typed = [*(asked or [""]), *texts["similar"], *(t for t in found_by if t not in answer)]
    if max(map(len, typed)) > MAX_QUESTION_CHARACTERS:
        raise ValueError(f"a question is over {MAX_QUESTION_CHARACTERS} characters. Shorten it.")
    questions = tuple(question for text in typed for question in expanded(text))
    category = "/".join(texts["category"] or (texts["topic"] if has_own_column else []))
    return Entry(next(iter(texts["id"]), ""), questions[0], answer, rewordings(questions), category)


def rewordings(questions: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(text for text in dict.fromkeys(questions) if text != questions[0] and bare(text))


def _texts(name: str, cell: Any) -> list[str]:
    is_similar = name in ("similar", "indexes")
    if not isinstance(cell, list) or name == "id":
        return _parted(cell_text(cell)) if is_similar else [cell_text(cell)]
    keys = _KEYS["similar" if is_similar else "answer"]
    items = [
        " ".join(cell_text(item[key]) for key in keys if key in item)
        if isinstance(item, dict)
        else cell_text(item)
        for item in cell
        if not isinstance(item, dict) or item.get("enabled") is not False
    ]
    return [item.replace("\n", " ") for item in items] if is_similar else items


def _parted(cell: str) -> list[str]:
    """One a line, or else parted by bars or semicolons."""
    parts = [
        part.strip()
        for part in (cell.split("\n") if "\n" in cell else _BETWEEN_QUESTIONS.split(cell))
    ]
    is_numbered = len(parts) > 1 and all(map(_LIST_NUMBER.match, parts))
    return [_LIST_NUMBER.sub("", part) for part in parts] if is_numbered else parts


def _questions(cell: str, is_one_a_line: bool) -> list[str]:
    """A question's cell may hold several, or one that was wrapped."""
    parts = list(filter(None, _parted(cell)))
    return parts if len(parts) > 1 and (is_one_a_line or all(map(is_a_question, parts))) else [cell]
