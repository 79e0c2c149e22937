"""An admin's management of the staff's accounts."""

import asyncio

from sanic import Blueprint, HTTPResponse, Request, response

from xiaoda.assistant import Assistant
from xiaoda.console.bodies import Body
from xiaoda.console.pages import render
from xiaoda.desk.accounts import MAX_NAME_CHARACTERS, Account, Accounts, Role, new_password


class _Profile(Body):
    name: str
    role: Role


class _NewAccount(_Profile):
    login: str


class _Switch(Body):
    is_disabled: bool


def blueprint(assistant: Assistant) -> Blueprint:
    routes, accounts = Blueprint("accounts"), Accounts(assistant.database)

    @routes.get("/accounts", ctx_role="admin")
    async def accounts_page(request: Request) -> HTTPResponse:
        return render(request, "accounts.html", max_name=MAX_NAME_CHARACTERS)

    @routes.get("/api/accounts", ctx_role="admin")
    async def listed(_: Request) -> HTTPResponse:
        return response.json({"accounts": list(map(_shown, accounts.listed()))})

    @routes.post("/api/accounts", ctx_role="admin")
    async def add(request: Request) -> HTTPResponse:
        new, password = _NewAccount.of(request), new_password()
        added = await asyncio.to_thread(accounts.add, new.login, new.name, new.role, password)
        return response.json(_shown(added) | {"password": password}, 201)

    @routes.put("/api/accounts/<account:id>", ctx_role="admin")
    async def edit(request: Request, account: int) -> HTTPResponse:
        profile = _Profile.of(request)
        edited = await asyncio.to_thread(accounts.edit, account, profile.name, profile.role)
        return response.json(_shown(edited))

    @routes.put("/api/accounts/<account:id>/disabled", ctx_role="admin")
    async def disable(request: Request, account: int) -> HTTPResponse:
        is_disabled = _Switch.of(request).is_disabled
        switched = await asyncio.to_thread(accounts.set_disabled, account, is_disabled)
        return response.json(_shown(switched))

    @routes.post("/api/accounts/<account:id>/reset", ctx_role="admin")
    async def reset(_: Request, account: int) -> HTTPResponse:
        await asyncio.to_thread(accounts.set_password, account, password := new_password())
        return response.json({"password": password})

    return routes


def _shown(account: Account) -> dict[str, object]:
    names = ("id", "login", "name", "role", "is_disabled", "status")
    return {name: getattr(account, name) for name in names}
