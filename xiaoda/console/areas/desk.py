"""The desk's page, its live feed, and what it needs whichever chat is open."""

import asyncio

from pydantic import Field
from sanic import Blueprint, HTTPResponse, Request, Sanic, response
from sanic.exceptions import NotFound

from xiaoda.assistant import Assistant
from xiaoda.console.access import caller
from xiaoda.console.advisor import Advisor
from xiaoda.console.areas.requests import MAX_NOTE_CHARACTERS
from xiaoda.console.bodies import Body
from xiaoda.console.pages import render
from xiaoda.console.watcher import Watcher
from xiaoda.desk.accounts import Accounts
from xiaoda.desk.queue import MAX_REPLY_CHARACTERS
from xiaoda.desk.sessions import Sessions
from xiaoda.store.pictures import MAX_PICTURE_BYTES, PICTURE_TYPE, find_picture

_LIMITS = {
    "max_characters": MAX_REPLY_CHARACTERS,
    "max_picture_bytes": MAX_PICTURE_BYTES,
    "max_request_note": MAX_NOTE_CHARACTERS,
}


class _Status(Body):
    is_away: bool


class _Search(Body):
    text: str = Field(max_length=MAX_REPLY_CHARACTERS)


def blueprint(assistant: Assistant, watcher: Watcher, advisor: Advisor) -> Blueprint:
    routes, database = Blueprint("desk"), assistant.database
    accounts, sessions = Accounts(database), Sessions(database)

    @routes.before_server_start
    async def start_watching(app: Sanic, _: object) -> None:
        app.ctx.watching = asyncio.create_task(watcher.run())

    @routes.before_server_stop
    async def stop_watching(app: Sanic, _: object) -> None:
        app.ctx.watching.cancel()
        watcher.drop_all()

    @routes.get("/")
    async def desk_page(request: Request) -> HTTPResponse:
        return render(request, "desk.html", limits=_LIMITS)

    @routes.get("/api/events")
    async def events(request: Request) -> None:
        await asyncio.to_thread(sessions.see, request.ctx.session)
        with watcher.feed(request.ctx.session) as feed:
            unbuffered = {"X-Accel-Buffering": "no"}
            stream = await request.respond(content_type="text/event-stream", headers=unbuffered)
            await stream.send("retry: 1000\n\n")
            while frame := await feed.get():
                await stream.send(f"data: {frame}\n\n")

    @routes.post("/api/presence")
    async def presence(request: Request) -> HTTPResponse:
        """The answer to a ping. An open connection proves nothing: its laptop may be shut."""
        await asyncio.to_thread(sessions.see, request.ctx.session)
        return response.json({})

    @routes.put("/api/status")
    async def status(request: Request) -> HTTPResponse:
        await asyncio.to_thread(accounts.set_away, caller(request).id, _Status.of(request).is_away)
        return response.json({})

    @routes.post("/api/faq/search")
    async def search(request: Request) -> HTTPResponse:
        """A POST, so that a customer's words stay out of proxies' logs."""
        return response.json({"entries": await advisor.entries(_Search.of(request).text)})

    @routes.get("/api/pictures/<name>")
    async def picture(_: Request, name: str) -> HTTPResponse:
        if not (content := await asyncio.to_thread(find_picture, database, name)):
            raise NotFound
        return response.raw(content, 200, {"Cache-Control": "private, max-age=3600"}, PICTURE_TYPE)

    return routes
