"""The requests that wait for staff, and those that the demo pretends to have carried out."""

import time
from dataclasses import asdict, dataclass, fields
from typing import Any, Literal

from sqlalchemy import bindparam, select
from sqlalchemy.sql import Select

from xiaoda.dialogue.turn import Reply
from xiaoda.errors import XiaodaError
from xiaoda.store.database import Database
from xiaoda.store.messages import post_replies
from xiaoda.store.schema import requests
from xiaoda.tasks.backends.contract import Errand, Outcome, Receipt

#: A `forwarded` request is in the hands of the shop's own system.
State = Literal["open", "done", "declined", "forwarded"]

CLOSED_BY: dict[Outcome, State] = {"done": "done", "refused": "declined", "requested": "forwarded"}
_OUTCOMES = {state: outcome for outcome, state in CLOSED_BY.items()}
_NEWS = {"done": "已经办好了", "declined": "没能办理", "forwarded": "已通过身份核实，正在办理"}

_ALL = select(requests).where(requests.c.is_demo == bindparam("is_demo")).order_by(requests.c.id)
_OF_OWNER = _ALL.where(requests.c.owner == bindparam("value"))
_ABOUT = _ALL.where(requests.c.subject == bindparam("value"))


@dataclass(frozen=True)
class Request:
    id: int
    key: str
    conversation: str
    customer: str | None
    owner: str
    task: str
    title: str
    summary: str
    call: str
    #: The order or booking that it is about, if it is about one.
    subject: str | None
    details: dict[str, Any]
    #: Nobody has verified who asked, and the task needs that.
    needs_approval: bool
    is_demo: bool
    state: State
    #: What staff told the customer on closing it.
    answer: str
    filed_at: float

    @property
    def reference(self) -> str:
        return f"R{self.id}"

    @property
    def errand(self) -> Errand:
        return Errand(**{field.name: getattr(self, field.name) for field in fields(Errand)})

    @property
    def receipt(self) -> Receipt:
        outcome = _OUTCOMES.get(self.state, "requested")
        return Receipt(outcome=outcome, reference=self.reference, message=self.answer)


class Ledger:
    def __init__(self, database: Database, *, is_demo: bool = False) -> None:
        self._database = database
        self._is_demo = is_demo

    def file(
        self,
        errand: Errand,
        call: str,
        subject: str | None,
        details: dict[str, Any],
        *,
        needs_approval: bool = False,
    ) -> Receipt:
        """Asking again for what is still waiting adds nothing to the staff's list."""
        row: dict[str, Any] = asdict(errand)
        row |= {"owner": errand.owner, "call": call, "subject": subject}
        row |= {"details": details, "needs_approval": needs_approval, "is_demo": self._is_demo}
        row |= {"state": "done" if self._is_demo else "open", "answer": "", "filed_at": time.time()}
        is_waiting = (requests.c.state == "open") & (requests.c.summary == errand.summary)
        is_known = (requests.c.key == errand.key) | is_waiting
        with self._database.writing() as connection:
            known = select(requests).where(requests.c.owner == errand.owner, is_known)
            if earlier := connection.execute(known).first():
                return Request(**earlier._mapping).receipt
            inserted = connection.execute(requests.insert(), row)
        return Request(id=inserted.inserted_primary_key[0], **row).receipt

    def of_owner(self, owner: str) -> list[Request]:
        return self._read(_OF_OWNER, value=owner)

    def about(self, subject: str) -> list[Request]:
        return self._read(_ABOUT, value=subject)

    def listed(self, *, closed_too: bool = False) -> list[Request]:
        return self._read(_ALL if closed_too else _ALL.where(requests.c.state == "open"))

    def waiting(self, reference: str) -> Request:
        number = reference.upper().removeprefix("R")
        is_a_number = number.isascii() and number.isdigit() and len(number) < 16
        found = self._read(_ALL.where(requests.c.id == int(number))) if is_a_number else []
        if not found or found[0].state != "open":
            cause = f"is {found[0].state} already" if found else "is not a request"
            raise XiaodaError(f"{reference} {cause}. See the open ones: xiaoda requests list")
        return found[0]

    def close(self, request: Request, state: State, answer: str = "") -> bool:
        """The customer is told in the same transaction, so once. False if it was closed already."""
        is_this = (requests.c.id == request.id) & (requests.c.state == "open")
        text = f"您的申请 {request.reference}（{request.summary}）{_NEWS[state]}。{answer}"
        status = "failed" if state == "declined" else "done"
        trace = {"task": request.task, "status": status, "slots": {"request": request.reference}}
        with self._database.writing() as connection:
            closing = requests.update().where(is_this).values(state=state, answer=answer)
            if was_open := bool(connection.execute(closing).rowcount):
                news = Reply(text, "task", trace).as_message()
                post_replies(connection, request.conversation, [news])
        return was_open

    def clear(self) -> None:
        with self._database.writing() as connection:
            connection.execute(requests.delete().where(requests.c.is_demo == self._is_demo))

    def _read(self, query: Select, **values: str) -> list[Request]:
        with self._database.reading() as connection:
            rows = connection.execute(query, values | {"is_demo": self._is_demo})
            return [Request(**row._mapping) for row in rows]
