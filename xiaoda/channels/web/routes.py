"""The web channel: the chat page, the widget, and Rasa's socket.io protocol."""

import asyncio
import logging

from sanic import Blueprint, HTTPResponse, Request, Sanic, response

from xiaoda.assistant import Assistant
from xiaoda.channels.web.callers import address_of, is_welcome
from xiaoda.channels.web.events import Events
from xiaoda.channels.web.identity import CHANNEL, Identities
from xiaoda.channels.web.limits import Limits
from xiaoda.channels.web.pages import serve_pages
from xiaoda.channels.web.rooms import Rooms
from xiaoda.channels.web.transport import SocketBlueprint, serve_sockets
from xiaoda.channels.web.uploads import serve_uploads
from xiaoda.gateway.gateway import Gateway
from xiaoda.settings import Settings
from xiaoda.voice.transcriber import transcriber_of

logger = logging.getLogger(__name__)

_SWEEP_SECONDS = 1


def blueprint(assistant: Assistant, gateway: Gateway) -> Blueprint:
    database, settings = assistant.database, assistant.settings
    routes, limits, transcriber = SocketBlueprint(CHANNEL), Limits(), transcriber_of(settings)
    identities = Identities(database, settings.identity_secret)
    server = serve_sockets(routes, limits)
    rooms = Rooms(database, gateway, identities, server)
    Events(assistant, server, rooms, identities, limits).listen()
    serve_uploads(routes, database, transcriber, rooms, limits)
    serve_pages(routes, assistant, identities, has_voice=transcriber is not None)
    _check_callers(routes, settings)
    background: list[asyncio.Task[None]] = []

    @routes.after_server_start
    async def start(_app: Sanic, _loop: object) -> None:
        background.extend(map(asyncio.create_task, (rooms.courier.run(), _keep_sweeping(rooms))))

    @routes.before_server_stop
    async def stop(_app: Sanic, _loop: object) -> None:
        for task in background:
            task.cancel()

    return routes


def _check_callers(routes: Blueprint, settings: Settings) -> None:
    @routes.on_request
    async def admit(request: Request) -> HTTPResponse | None:
        request.ctx.address = address_of(request, settings.trusted_proxies)
        if is_welcome(request, settings):
            return None
        return response.text("This site is not among allowed_origins in settings.yml.", 403)

    @routes.on_response
    async def allow_reading(request: Request, served: HTTPResponse) -> None:
        served.headers["Vary"] = "Origin, Accept-Encoding"
        served.headers["X-Content-Type-Options"] = "nosniff"
        if "origin" in request.headers and is_welcome(request, settings):
            served.headers["Access-Control-Allow-Origin"] = request.headers["origin"]
            # Some socket.io clients ask for this. No cookie is ever read.
            served.headers["Access-Control-Allow-Credentials"] = "true"


async def _keep_sweeping(rooms: Rooms) -> None:
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        try:
            await rooms.sweep()
        except Exception:
            logger.exception("Visitors' places in the queue could not be read; trying again.")
