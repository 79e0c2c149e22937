"""The console: its areas, behind one guard."""

import logging
import re

from sanic import HTTPResponse, Request, Sanic, response
from sanic.exceptions import SanicException
from sanic.response import BaseHTTPResponse

from xiaoda.assistant import Assistant
from xiaoda.console import access, pages
from xiaoda.console.advisor import Advisor
from xiaoda.console.areas import accounts, canned, cards, desk, handoffs, login, requests
from xiaoda.console.watcher import Watcher
from xiaoda.errors import RefusedError
from xiaoda.gateway.private_log import log_failure
from xiaoda.store.pictures import MAX_PICTURE_BYTES, TOO_LARGE

logger = logging.getLogger(__name__)

_ID = re.compile("^[0-9]{1,15}$")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
#: In place of Sanic's own words, which are English.
_FAULTS = {
    404: "找不到这个页面。",
    405: "不支持这种请求方式。",
    413: TOO_LARGE,
    500: "出错了，请稍后再试。",
}


def create_app(assistant: Assistant, actions_url: str) -> Sanic:
    app = Sanic("console", configure_logging=False, env_prefix=None)
    app.config.PROXIES_COUNT = assistant.settings.trusted_proxies
    app.config.REQUEST_MAX_SIZE = MAX_PICTURE_BYTES
    app.config.GRACEFUL_SHUTDOWN_TIMEOUT = 3
    app.ctx.assistant = assistant
    app.router.register_pattern("id", _id, _ID.pattern)
    app.register_middleware(access.guard, "request")
    app.register_middleware(_add_headers, "response")
    app.error_handler.add(Exception, _explain)

    watcher, advisor = Watcher(assistant), Advisor(actions_url, assistant.api_token)
    for area in (
        pages.blueprint(),
        login.blueprint(assistant, watcher),
        desk.blueprint(assistant, watcher, advisor),
        cards.blueprint(assistant, watcher, advisor),
        handoffs.blueprint(assistant),
        requests.blueprint(assistant),
        accounts.blueprint(assistant),
        canned.blueprint(assistant),
    ):
        app.blueprint(area)
    return app


def _id(text: str) -> int:
    """Sanic's own `int` lets through numbers that are too large for the database."""
    if not _ID.fullmatch(text):
        raise ValueError(text)
    return int(text)


def _add_headers(_: Request, reply: BaseHTTPResponse) -> None:
    for name, value in _HEADERS.items():
        reply.headers.setdefault(name, value)


def _explain(request: Request, error: Exception) -> HTTPResponse:
    if isinstance(error, RefusedError):
        status = error.status if isinstance(error, access.DeniedError) else 409
        text = str(error)
    else:
        status = error.status_code if isinstance(error, SanicException) else 500
        text = _FAULTS.get(status, "请求无效。")
    if status == 500:
        log_failure(logger, f"The route {request.name}", request.body.decode(errors="ignore"))
    if request.path.startswith("/api/"):
        return response.json({"error": text}, status)
    if status == 401:
        return response.redirect("/login")
    return pages.render(request, "fault.html", status=status, text=text)
