"""Canned replies: every agent reads them, and admins write them."""

import asyncio
from dataclasses import asdict

from sanic import Blueprint, HTTPResponse, Request, response

from xiaoda.assistant import Assistant
from xiaoda.console.bodies import Body
from xiaoda.console.pages import render
from xiaoda.desk.canned import MAX_TITLE_CHARACTERS, CannedReplies
from xiaoda.desk.queue import MAX_REPLY_CHARACTERS


class _Wording(Body):
    title: str
    text: str


def blueprint(assistant: Assistant) -> Blueprint:
    routes, canned = Blueprint("canned"), CannedReplies(assistant.database)

    @routes.get("/canned", ctx_role="admin")
    async def canned_page(request: Request) -> HTTPResponse:
        limits = {"title": MAX_TITLE_CHARACTERS, "text": MAX_REPLY_CHARACTERS}
        return render(request, "canned.html", limits=limits)

    @routes.get("/api/canned")
    async def listed(_: Request) -> HTTPResponse:
        fill = assistant.settings.fill
        replies = [asdict(each) | {"filled": fill(each.text)} for each in canned.listed()]
        return response.json({"replies": replies})

    @routes.post("/api/canned", ctx_role="admin")
    async def add(request: Request) -> HTTPResponse:
        new = _Wording.of(request)
        return response.json({"id": await asyncio.to_thread(canned.add, new.title, new.text)}, 201)

    @routes.put("/api/canned/<reply:id>", ctx_role="admin")
    async def edit(request: Request, reply: int) -> HTTPResponse:
        new = _Wording.of(request)
        await asyncio.to_thread(canned.edit, reply, new.title, new.text)
        return response.json({})

    @routes.delete("/api/canned/<reply:id>", ctx_role="admin")
    async def remove(_: Request, reply: int) -> HTTPResponse:
        await asyncio.to_thread(canned.remove, reply)
        return response.json({})

    return routes
