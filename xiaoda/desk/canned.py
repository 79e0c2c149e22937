"""The replies that agents need so often that they are written beforehand."""

from dataclasses import dataclass

from sqlalchemy import select

from xiaoda.desk.queue import MAX_REPLY_CHARACTERS
from xiaoda.errors import RefusedError
from xiaoda.store.database import Database
from xiaoda.store.schema import canned_replies

MAX_TITLE_CHARACTERS = 30


@dataclass(frozen=True)
class CannedReply:
    id: int
    title: str
    #: It may hold {shop_name} and the like.
    text: str


class CannedReplies:
    def __init__(self, database: Database) -> None:
        self._database = database

    def listed(self) -> list[CannedReply]:
        with self._database.reading() as connection:
            rows = connection.execute(select(canned_replies).order_by(canned_replies.c.id))
            return [CannedReply(*row) for row in rows]

    def add(self, title: str, text: str) -> int:
        with self._database.writing() as connection:
            added = connection.execute(canned_replies.insert(), _checked(title, text))
            return added.inserted_primary_key[0]

    def edit(self, reply: int, title: str, text: str) -> None:
        editing = canned_replies.update().filter_by(id=reply).values(_checked(title, text))
        with self._database.writing() as connection:
            if not connection.execute(editing).rowcount:
                raise RefusedError("这条快捷回复已经被删除了。")

    def remove(self, reply: int) -> None:
        with self._database.writing() as connection:
            connection.execute(canned_replies.delete().filter_by(id=reply))


def _checked(title: str, text: str) -> dict[str, str]:
    if not 0 < len(title := title.strip()) <= MAX_TITLE_CHARACTERS:
        raise RefusedError(f"请填写标题，最多 {MAX_TITLE_CHARACTERS} 字。")
    if not 0 < len(text := text.strip()) <= MAX_REPLY_CHARACTERS:
        raise RefusedError(f"请填写内容，最多 {MAX_REPLY_CHARACTERS} 字。")
    return {"title": title, "text": text}
