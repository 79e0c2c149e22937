"""Reading past dialogues: JSON Lines of turn lists, JDDC's TSV, and our own transcripts."""

from collections.abc import Iterable, Iterator
from itertools import cycle, groupby
from pathlib import Path

from more_itertools import map_reduce
from sqlalchemy import select

from xiaoda.errors import XiaodaError
from xiaoda.replies.dialogue import Author, Dialogue, Turn, examples_of
from xiaoda.sheets.grids import lines_of, open_file, separated_rows
from xiaoda.sheets.records import is_json, read_records
from xiaoda.store.database import Database
from xiaoda.store.schema import messages
from xiaoda.text.normalize import normalize

MAX_FILE_MB = 20

_ALTERNATING: tuple[Author, Author] = ("customer", "agent")
_JDDC_AUTHORS: dict[str, Author] = {"0": "customer", "1": "agent"}
_JDDC_COLUMNS = 7
#: Well over what is ever suggested. It bounds the time that a pasted document takes to mask.
_KEPT_CHARACTERS = 2000
_FORMS = (
    'Give JSON Lines, each line a list of turns such as ["在吗", "在的"], or JDDC\'s seven '
    "tab-separated columns: session, user, 0 (customer) or 1 (agent), three others, text."
)


def read_dialogues(path: Path) -> list[Dialogue]:
    if path.is_file() and path.stat().st_size > MAX_FILE_MB << 20:
        raise XiaodaError(f"{path}: is larger than {MAX_FILE_MB} MB. Keep its newest dialogues.")
    text = open_file(path)
    if not isinstance(text, str):
        raise XiaodaError(f"{path}: is a workbook. {_FORMS}")
    dialogues = list(_turn_lists(path, text) if is_json(path, text) else _sessions(path, text))
    if not examples_of(dialogues):
        raise XiaodaError(f"{path}: holds no reply of an agent to a customer. {_FORMS}")
    return dialogues


def read_transcripts(database: Database) -> list[Dialogue]:
    """The conversations in which an agent spoke."""
    staffed = select(messages.c.conversation).where(messages.c.author == "agent")
    query = (
        select(messages.c.conversation, messages.c.author, messages.c.text)
        .where(messages.c.conversation.in_(staffed))
        .order_by(messages.c.conversation, messages.c.id)
    )
    with database.reading() as connection:
        return [
            _spoken(Turn(row.author, row.text) for row in rows)
            for _, rows in groupby(connection.execute(query), lambda row: row.conversation)
        ]


def _turn_lists(path: Path, text: str) -> Iterator[Dialogue]:
    records = list(read_records(path, text, is_record=lambda _keys: False))
    # A file of one line is also one JSON document, whose items are then that dialogue's turns.
    if records and all(isinstance(turn, str) for _, turn in records):
        records = [("line 1", [turn for _, turn in records])]
    for place, turns in records:
        if not isinstance(turns, list) or not all(type(turn) in (str, int) for turn in turns):
            raise XiaodaError(
                f"{path}: {place} is not a list of texts. Write each dialogue as "
                '["在吗", "在的"], the customer first and then by turns.'
            )
        yield _spoken(map(Turn, cycle(_ALTERNATING), map(str, turns)))


def _sessions(path: Path, text: str) -> Iterator[Dialogue]:
    turns: list[tuple[str, Turn]] = []
    for number, cells in enumerate(_tabbed_rows(path, text), 1):
        if not "".join(cells).strip():
            continue
        author = _JDDC_AUTHORS.get(_flag(cells[2])) if len(cells) >= _JDDC_COLUMNS else None
        if author:
            turns.append((cells[0].strip(), Turn(author, " ".join(cells[_JDDC_COLUMNS - 1 :]))))
        elif turns or not _is_heading(cells):
            raise XiaodaError(f"{path}: row {number} {_fault(cells)}. {_FORMS}")
    sessions = map_reduce(turns, keyfunc=lambda row: row[0], valuefunc=lambda row: row[1])
    return map(_spoken, sessions.values())


def _tabbed_rows(path: Path, text: str) -> Iterable[list[str]]:
    """Customers type stray quotes. A quote is syntax only if a spreadsheet wrapped a cell in it."""
    try:
        return list(separated_rows(path, text, "\t"))
    except XiaodaError:
        return (line.split("\t") for line in lines_of(text))


def _flag(cell: str) -> str:
    """pandas writes 1 as 1.0 once a column has a gap."""
    return normalize(cell).text.removesuffix(".0")


def _is_heading(cells: list[str]) -> bool:
    """A title or a header has no number where the rows have their flags."""
    return not any(_flag(cell).isdigit() for cell in cells[2:5])


def _fault(cells: list[str]) -> str:
    if len(cells) < _JDDC_COLUMNS:
        return f"has {len(cells)} of the {_JDDC_COLUMNS} columns"
    return "has neither 0 nor 1 in its third column"


def _spoken(turns: Iterable[Turn]) -> Dialogue:
    # An export that cut an emoji in two leaves half of it, which cannot be encoded.
    whole = (Turn(author, text.encode(errors="ignore").decode().strip()) for author, text in turns)
    return tuple(Turn(author, text[:_KEPT_CHARACTERS]) for author, text in whole if text)
