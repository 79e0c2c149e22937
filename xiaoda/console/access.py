"""Who may call a route. It takes a logged-in agent, unless its `ctx_role` says admin or anyone."""

import asyncio
import hmac

from sanic import HTTPResponse, Request

from xiaoda.desk.accounts import Account
from xiaoda.desk.sessions import Sessions
from xiaoda.errors import RefusedError
from xiaoda.fingerprint import digest

CSRF_HEADER = "X-CSRF-Token"


class DeniedError(RefusedError):
    """A refusal with an HTTP status of its own."""

    def __init__(self, status: int, text: str) -> None:
        super().__init__(text)
        self.status = status


async def guard(request: Request) -> None:
    if request.route is None:
        return
    sessions = Sessions(request.app.ctx.assistant.database)
    token = request.ctx.token = cookie(request, "session")
    session = request.ctx.session = sessions.find(token) if token else None
    role = getattr(request.route.ctx, "role", "agent")
    if role != "anyone":
        if not session:
            raise DeniedError(401, "请先登录。")
        if session.account.role not in (role, "admin"):
            raise DeniedError(403, "只有管理员可以这样做。")
    if request.method not in ("GET", "HEAD"):
        given = request.headers.get(CSRF_HEADER, "").encode(errors="replace")
        if not (token and hmac.compare_digest(given, csrf_token(token).encode())):
            raise DeniedError(403, "页面已过期，请刷新后再试。")
    if session and session.needs_renewal:
        await asyncio.to_thread(sessions.renew, session)


def caller(request: Request) -> Account:
    return request.ctx.session.account


def csrf_token(token: str) -> str:
    """Only a page that was served to the cookie's holder can know it."""
    return hmac.new(token.encode(errors="replace"), b"csrf", "sha256").hexdigest()


def cookie(request: Request, purpose: str) -> str:
    return request.cookies.get(_cookie_name(request, purpose), "")


def set_cookie(
    request: Request, reply: HTTPResponse, purpose: str, value: str, seconds: int | None = None
) -> None:
    name = _cookie_name(request, purpose)
    reply.cookies[name] = value
    reply.cookies[name]["httponly"] = True
    reply.cookies[name]["samesite"] = "Lax"
    reply.cookies[name]["secure"] = _is_https(request)
    if seconds is not None:
        reply.cookies[name]["max-age"] = seconds


def _cookie_name(request: Request, purpose: str) -> str:
    """Cookies know no ports, and one machine may serve several assistants."""
    return f"xiaoda_{purpose}_{digest(str(request.app.ctx.assistant.home.root))[:8]}"


def _is_https(request: Request) -> bool:
    """Anyone may be believed in this, since a lie only costs the liar their own cookie."""
    signs = (request.headers.get(name, "") for name in ("X-Forwarded-Proto", "Origin"))
    return any(sign.startswith("https") for sign in signs)
