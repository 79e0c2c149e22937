"""The socket.io server, behind a Sanic route that limits connections."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from sanic import Blueprint, HTTPResponse, Request, Sanic, response
from socketio import AsyncServer

from xiaoda.channels.web import limits
from xiaoda.channels.web.limits import Limits, TooOftenError


class SocketBlueprint(Blueprint):
    def register(self, app: Sanic, options: dict) -> None:
        # Sanic chooses its protocol before any listener runs.
        app.enable_websocket()
        super().register(app, options)


def serve_sockets(routes: Blueprint, rates: Limits) -> AsyncServer:
    server = AsyncServer(
        async_mode="sanic",
        # A client's events are handled in the order in which it sent them.
        async_handlers=False,
        # The blueprint checks origins, for this route as for the others.
        cors_allowed_origins=[],
        max_http_buffer_size=limits.MAX_PACKET_BYTES,
    )
    held: set[Any] = set()
    pings = _track_background_tasks(server)

    def open_connections(address: str) -> int:
        requests = (environ["sanic.request"] for environ in server.environ.values())
        return sum(request.ctx.address == address for request in requests)

    @routes.route("/socket.io", methods=["GET", "POST"])
    async def socket(request: Request) -> HTTPResponse:
        if "sid" not in request.args:
            try:
                rates.count("connection", request.ctx.address)
            except TooOftenError:
                return response.text("Too many new connections from this address.", 429)
            if open_connections(request.ctx.address) >= limits.MAX_OPEN_CONNECTIONS_OF_AN_ADDRESS:
                return response.text("Too many open connections from this address.", 429)
        held.add(request.transport)
        protocol = request.transport.get_protocol()
        try:
            return await server.handle_request(request)
        finally:
            held.discard(request.transport)
            _end_the_last_read(protocol)

    @routes.before_server_stop
    async def hang_up(_app: Sanic, _loop: object) -> None:
        # Clients come back after a broken connection, and not after a polite goodbye.
        for transport in list(held):
            transport.abort()
        await server.shutdown()
        for task in pings:
            task.cancel()

    return server


def _track_background_tasks(server: AsyncServer) -> set[asyncio.Task[None]]:
    """Engine.IO leaves each connection's next ping asleep, which is logged as an error at exit."""
    tasks: set[asyncio.Task[None]] = set()

    def start(target: Callable[..., Coroutine], *args: Any) -> asyncio.Task[None]:
        tasks.add(task := asyncio.create_task(target(*args)))
        task.add_done_callback(tasks.discard)
        return task

    server.eio.start_background_task = start
    return tasks


def _end_the_last_read(protocol: asyncio.BaseProtocol) -> None:
    """When a WebSocket breaks, Sanic 21.12 abandons a waiting task, and asyncio logs an error."""
    if websocket := getattr(protocol, "websocket", None):
        websocket.assembler.message_complete.set()
        websocket.assembler.message_complete.clear()
