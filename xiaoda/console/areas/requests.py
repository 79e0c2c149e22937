"""Closing the requests that customers have filed: refunds, invoices, bookings."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from sanic import Blueprint, HTTPResponse, Request, response

from xiaoda.assistant import Assistant
from xiaoda.console.access import DeniedError
from xiaoda.console.bodies import Body
from xiaoda.errors import RefusedError, XiaodaError
from xiaoda.tasks.approval import approve_request
from xiaoda.tasks.backends import ledger
from xiaoda.tasks.backends.contract import BackendError, Outcome

logger = logging.getLogger(__name__)

MAX_NOTE_CHARACTERS = 500
_CLOSED_ALREADY = "这个申请已经被其他同事处理了。"
_OUTCOMES = {
    "done": "业务系统已经办好，会通知顾客。",
    "requested": "已交给业务系统办理，会通知顾客。",
    "refused": "业务系统拒绝了这个申请，会通知顾客。",
}


class _Closing(Body):
    #: For the customer.
    note: str = ""


class _Clerk:
    """Its methods may block, so they are called in threads."""

    def __init__(self, assistant: Assistant) -> None:
        self._assistant, self._ledger = assistant, ledger.Ledger(assistant.database)
        self._in_hand: dict[int, object] = {}

    def close(self, number: int, state: ledger.State, note: str) -> None:
        if len(note) > MAX_NOTE_CHARACTERS:
            raise RefusedError(f"说明不能超过 {MAX_NOTE_CHARACTERS} 字。")
        with self._taken(number) as request:
            if not self._ledger.close(request, state, note.strip()):
                raise RefusedError(_CLOSED_ALREADY)

    def approve(self, number: int) -> Outcome:
        with self._taken(number) as request:
            if not (request.needs_approval and self._assistant.settings.shop_url):
                raise RefusedError("这个申请需要人工办理，办好后请点“已办好”。")
            try:
                return approve_request(self._assistant, request.reference)
            except XiaodaError as error:
                if not isinstance(error.__cause__, BackendError):
                    raise RefusedError(_CLOSED_ALREADY) from None
                logger.error("%s", error)
                raise DeniedError(502, "业务系统没有回应。申请还在，可以放心重试。") from None

    @contextmanager
    def _taken(self, number: int) -> Iterator[ledger.Request]:
        """Nobody may decline a request while the back end is carrying it out."""
        if self._in_hand.setdefault(number, mine := object()) is not mine:
            raise RefusedError("其他同事正在处理这个申请。")
        try:
            yield self._open(number)
        finally:
            del self._in_hand[number]

    def _open(self, number: int) -> ledger.Request:
        try:
            return self._ledger.waiting(f"R{number}")
        except XiaodaError:
            raise RefusedError(_CLOSED_ALREADY) from None


def blueprint(assistant: Assistant) -> Blueprint:
    routes, clerk = Blueprint("requests", url_prefix="/api/requests"), _Clerk(assistant)

    @routes.post("/<number:id>/done")
    async def done(request: Request, number: int) -> HTTPResponse:
        await asyncio.to_thread(clerk.close, number, "done", _Closing.of(request).note)
        return response.json({"message": "已标记为办好，会通知顾客。"})

    @routes.post("/<number:id>/decline")
    async def decline(request: Request, number: int) -> HTTPResponse:
        await asyncio.to_thread(clerk.close, number, "declined", _Closing.of(request).note)
        return response.json({"message": "已拒绝，会通知顾客。"})

    @routes.post("/<number:id>/approve")
    async def approve(_: Request, number: int) -> HTTPResponse:
        return response.json({"message": _OUTCOMES[await asyncio.to_thread(clerk.approve, number)]})

    return routes
