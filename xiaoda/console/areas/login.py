"""Logging in and out, and changing one's own password."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from pydantic import Field
from sanic import Blueprint, HTTPResponse, Request, response

from xiaoda.assistant import Assistant
from xiaoda.console.access import DeniedError, caller, csrf_token, set_cookie
from xiaoda.console.bodies import Body
from xiaoda.console.pages import render
from xiaoda.console.throttle import Throttle
from xiaoda.console.watcher import Watcher
from xiaoda.desk.accounts import MIN_PASSWORD_CHARACTERS, Account, Accounts, usual_form
from xiaoda.desk.sessions import Sessions, new_token

_DEVICE_SECONDS = 365 * 24 * 3600
#: A hash takes 64 MB, so a crowd at the login page must take turns, and not in the desks' threads.
_HASHING = ThreadPoolExecutor(1, "hashing")


class _Login(Body):
    login: str = Field(max_length=200)
    password: str


class _PasswordChange(Body):
    old: str
    new: str


def blueprint(assistant: Assistant, watcher: Watcher) -> Blueprint:
    routes, throttle = Blueprint("login"), Throttle(assistant.api_token)
    accounts, sessions = Accounts(assistant.database), Sessions(assistant.database)

    async def verified(request: Request, login: str, password: str, refusal: str) -> Account:
        with throttle.attempt(request, usual_form(login)):
            loop = asyncio.get_running_loop()
            if account := await loop.run_in_executor(_HASHING, accounts.verified, login, password):
                return account
            raise DeniedError(400, refusal)

    async def new_session(request: Request, account: Account) -> HTTPResponse:
        token = await asyncio.to_thread(sessions.start, account.id)
        reply = response.json({"id": account.id, "csrf_token": csrf_token(token)})
        set_cookie(request, reply, "session", token)
        set_cookie(request, reply, "device", throttle.device_cookie(account.login), _DEVICE_SECONDS)
        return reply

    @routes.get("/login", ctx_role="anyone")
    async def login_page(request: Request) -> HTTPResponse:
        if request.ctx.session:
            return response.redirect("/")
        if request.ctx.token:
            return render(request, "login.html")
        # This token opens nothing. It gives the form a CSRF token, and a login replaces it.
        request.ctx.token = new_token()
        page = render(request, "login.html")
        set_cookie(request, page, "session", request.ctx.token)
        return page

    @routes.post("/api/login", ctx_role="anyone")
    async def log_in(request: Request) -> HTTPResponse:
        given = _Login.of(request)
        account = await verified(request, given.login, given.password, "账号或密码不对。")
        return await new_session(request, account)

    @routes.post("/api/logout")
    async def log_out(request: Request) -> HTTPResponse:
        session = request.ctx.session
        stays_present = watcher.has_another_desk(session)
        await asyncio.to_thread(sessions.end, session, stays_present=stays_present)
        return response.json({})

    @routes.get("/password")
    async def password_page(request: Request) -> HTTPResponse:
        return render(request, "password.html", least=MIN_PASSWORD_CHARACTERS)

    @routes.post("/api/password")
    async def change_password(request: Request) -> HTTPResponse:
        change = _PasswordChange.of(request)
        account = await verified(request, caller(request).login, change.old, "现在的密码不对。")
        await asyncio.to_thread(accounts.set_password, account.id, change.new)
        return await new_session(request, account)

    return routes
