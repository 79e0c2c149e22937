"""The layout that every page shares, and the files that it loads."""

import hashlib
from importlib.resources import files
from pathlib import PurePath
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from sanic import Blueprint, HTTPResponse, Request, response
from sanic.exceptions import NotFound

from xiaoda.console.access import csrf_token
from xiaoda.desk.accounts import Role


class Link(NamedTuple):
    path: str
    title: str
    #: A symbol of templates/icons.html.
    icon: str
    role: Role


NAVIGATION = (
    Link("/", "工作台", "chat", "agent"),
    Link("/canned", "快捷回复", "bolt", "admin"),
    Link("/accounts", "账号", "people", "admin"),
)
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)


def render(request: Request, template: str, status: int = 200, **values: object) -> HTTPResponse:
    # A request that no route takes has not met the guard.
    session, token = getattr(request.ctx, "session", None), getattr(request.ctx, "token", "")
    me = session and session.account
    page = _TEMPLATES.get_template(template).render(
        me=me,
        links=[link for link in NAVIGATION if me and me.role in (link.role, "admin")],
        path=request.path,
        csrf_token=csrf_token(token),
        settings=request.app.ctx.assistant.settings,
        **values,
    )
    return response.html(page, status)


def blueprint() -> Blueprint:
    routes = Blueprint("pages")
    folder = (files(__package__) / "static").iterdir()
    contents = {file.name: file.read_bytes() for file in folder if file.is_file()}

    @routes.get("/static/<name>", ctx_role="anyone")
    async def asset(request: Request, name: str) -> HTTPResponse:
        if name not in contents or not (kind := _TYPES.get(PurePath(name).suffix)):
            raise NotFound
        tag = f'"{hashlib.sha256(contents[name]).hexdigest()[:16]}"'
        headers = {"ETag": tag, "Cache-Control": "no-cache"}
        if request.headers.get("If-None-Match") == tag:
            return response.empty(304, headers)
        return response.raw(contents[name], 200, headers, f"{kind}; charset=utf-8")

    @routes.get("/health", ctx_role="anyone")
    async def health(_: Request) -> HTTPResponse:
        return response.json({"console": True})

    return routes
