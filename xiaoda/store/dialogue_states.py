"""Each conversation's state in Rasa, as a short list of events."""

from typing import Any

from sqlalchemy import bindparam, select

from xiaoda.store.database import Database
from xiaoda.store.schema import dialogue_states

Events = list[dict[str, Any]]

_IS_THIS = dialogue_states.c.conversation == bindparam("key")
_LOAD = select(dialogue_states.c.events).where(_IS_THIS)
_UPDATE = dialogue_states.update().where(_IS_THIS)


class DialogueStates:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load(self, conversation: str) -> Events | None:
        with self._database.reading() as connection:
            return connection.scalar(_LOAD, {"key": conversation})

    def save(self, conversation: str, events: Events) -> None:
        with self._database.writing() as connection:
            if not connection.execute(_UPDATE, {"key": conversation, "events": events}).rowcount:
                row = {"conversation": conversation, "events": events}
                connection.execute(dialogue_states.insert(), row)

    def conversations(self) -> list[str]:
        with self._database.reading() as connection:
            return list(connection.scalars(select(dialogue_states.c.conversation)))
