"""What staff write for each other about a conversation. No channel reads these."""

import time
from dataclasses import dataclass

from sqlalchemy import select

from xiaoda.errors import RefusedError
from xiaoda.store.database import Database
from xiaoda.store.schema import accounts, notes

MAX_NOTE_CHARACTERS = 2000

_NOTES = select(notes.c.id, notes.c.conversation, accounts.c.name, notes.c.text, notes.c.written_at)
_NOTES = _NOTES.join_from(notes, accounts).order_by(notes.c.id)


@dataclass(frozen=True)
class Note:
    id: int
    conversation: str
    author: str
    text: str
    written_at: float


class Notes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, conversation: str, author: int, text: str) -> Note:
        if not 0 < len(text := text.strip()) <= MAX_NOTE_CHARACTERS:
            raise RefusedError(f"备注不能为空，也不能超过 {MAX_NOTE_CHARACTERS} 字。")
        row = {"conversation": conversation, "author": author, "text": text}
        with self._database.writing() as connection:
            added = connection.execute(notes.insert(), row | {"written_at": time.time()})
            this = _NOTES.where(notes.c.id == added.inserted_primary_key[0])
            return Note(*connection.execute(this).one())

    def about(self, conversation: str) -> list[Note]:
        """Oldest first."""
        with self._database.reading() as connection:
            rows = connection.execute(_NOTES.where(notes.c.conversation == conversation))
            return [Note(*row) for row in rows]
