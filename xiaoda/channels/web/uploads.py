"""Pictures and speech, which are too large for the socket.

A ticket in the query names the sender. A header would need a preflight request, and Rasa answers
every OPTIONS request itself, with a refusal.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from sanic import Blueprint, HTTPResponse, Request, response

from xiaoda.channels.web.events import NOT_CONNECTED, checked_message_id
from xiaoda.channels.web.identity import Visitor
from xiaoda.channels.web.limits import Limits, TooOftenError
from xiaoda.channels.web.rooms import Rooms
from xiaoda.dialogue.wording import TOO_FAST
from xiaoda.errors import RefusedError
from xiaoda.gateway.gateway import Incoming
from xiaoda.store.database import Database
from xiaoda.store.messages import find_message
from xiaoda.store.pictures import MAX_PICTURE_BYTES, TOO_LARGE, keep_picture
from xiaoda.voice.transcriber import MAX_AUDIO_BYTES, MAX_AUDIO_SECONDS, Transcriber

_NO_VOICE = "抱歉，暂时不能接收语音，请用文字告诉我吧。"
_TOO_MUCH_SPEECH = f"语音太长了，请控制在 {MAX_AUDIO_SECONDS} 秒以内。"
#: A client that is cut off while it sends never reads why, so this much more is read and dropped.
_PATIENCE_BYTES = 40 * 2**20


def serve_uploads(
    routes: Blueprint,
    database: Database,
    transcriber: Transcriber | None,
    rooms: Rooms,
    limits: Limits,
) -> None:
    # One at a time: a large photo takes hundreds of megabytes while it is redrawn.
    darkroom = ThreadPoolExecutor(1, "pictures")

    async def receive(
        request: Request, use: Callable[[Visitor], Awaitable[dict[str, Any]]]
    ) -> HTTPResponse:
        if not (client := rooms.by_ticket.get(request.args.get("ticket", ""))):
            return _refusal(NOT_CONNECTED, 401)
        try:
            limits.count("upload", request.ctx.address, client.visitor.conversation)
            return response.json(await use(client.visitor))
        except RefusedError as refusal:
            await _drop_the_rest(request)
            is_passing = isinstance(refusal, TooOftenError) or str(refusal) == TOO_FAST
            return _refusal(str(refusal), 429 if is_passing else 422)

    @routes.post("/chat/pictures", stream=True)
    async def send_picture(request: Request) -> HTTPResponse:
        async def keep(visitor: Visitor) -> dict[str, Any]:
            conversation = visitor.conversation
            message_id = checked_message_id(request.args.get("message_id"))
            content = await _body(request, MAX_PICTURE_BYTES, TOO_LARGE)
            with database.reading() as connection:
                if message_id and (seen := find_message(connection, conversation, message_id)):
                    return {"id": seen}
            drawing = darkroom.submit(keep_picture, database, conversation, content)
            name = await asyncio.wrap_future(drawing)
            incoming = Incoming(conversation, "", message_id, visitor.customer, name)
            return {"id": await rooms.say(incoming)}

        return await receive(request, keep)

    @routes.post("/chat/speech", stream=True)
    async def send_speech(request: Request) -> HTTPResponse:
        async def transcribe(_visitor: Visitor) -> dict[str, Any]:
            if transcriber is None:
                raise RefusedError(_NO_VOICE)
            audio = await _body(request, MAX_AUDIO_BYTES, _TOO_MUCH_SPEECH)
            return {"text": await transcriber.transcribe(audio)}

        return await receive(request, transcribe)


async def _body(request: Request, limit: int, too_large: str) -> bytes:
    body = bytearray()
    while request.stream and (chunk := await request.stream.read()):
        body += chunk
        if len(body) > limit:
            raise RefusedError(too_large)
    return bytes(body)


async def _drop_the_rest(request: Request) -> None:
    dropped = 0
    while dropped < _PATIENCE_BYTES and request.stream and (chunk := await request.stream.read()):
        dropped += len(chunk)


def _refusal(reason: str, status: int) -> HTTPResponse:
    return response.json({"error": reason, "try_again": status != 422}, status)
