"""What an agent does with a chat. The queue decides whether they may."""

import asyncio

from pydantic import Field
from sanic import Blueprint, HTTPResponse, Request, response
from sqlalchemy import select

from xiaoda.assistant import Assistant
from xiaoda.console.access import caller
from xiaoda.console.bodies import Body
from xiaoda.console.lines import lines_with_ids
from xiaoda.desk.queue import Queue
from xiaoda.errors import RefusedError
from xiaoda.store.pictures import keep_picture
from xiaoda.store.schema import handoffs, pictures


class _Reply(Body):
    text: str = ""
    picture: str | None = None
    #: The same for every try at sending one reply.
    key: str = Field(regex="^[A-Za-z0-9_-]{1,64}\\Z")


class _Transfer(Body):
    #: A colleague's account, or None for the queue.
    to: int | None = Field(..., ge=1, lt=10**15)


def blueprint(assistant: Assistant) -> Blueprint:
    routes, database = Blueprint("handoffs", url_prefix="/api/handoffs"), assistant.database
    queue = Queue(database)

    def require_own_picture(handoff: int, name: str) -> None:
        """One customer's picture must not be sent to another."""
        is_theirs = pictures.c.conversation == handoffs.c.conversation
        query = select(handoffs.c.id).join(pictures, is_theirs)
        with database.reading() as connection:
            if not connection.scalar(
                query.where(handoffs.c.id == handoff, pictures.c.name == name)
            ):
                raise RefusedError("找不到这张图片，请重新上传。")

    @routes.post("/<handoff:id>/claim")
    async def claim(request: Request, handoff: int) -> HTTPResponse:
        await asyncio.to_thread(queue.claim, handoff, caller(request).id)
        return response.json({})

    @routes.post("/<handoff:id>/pictures")
    async def upload(request: Request, handoff: int) -> HTTPResponse:
        found = queue.get(handoff)
        if not found or (found.state, found.agent) != ("agent", caller(request).id):
            raise RefusedError("这个会话现在不由您接待。")
        name = await asyncio.to_thread(keep_picture, database, found.conversation, request.body)
        return response.json({"picture": name}, 201)

    @routes.post("/<handoff:id>/replies")
    async def reply(request: Request, handoff: int) -> HTTPResponse:
        said, agent = _Reply.of(request), caller(request).id
        if said.picture:
            require_own_picture(handoff, said.picture)
        sent = await asyncio.to_thread(
            queue.reply, handoff, agent, said.text, said.key, said.picture
        )
        with database.reading() as connection:
            return response.json(lines_with_ids(connection, {sent})[0])

    @routes.post("/<handoff:id>/transfer")
    async def transfer(request: Request, handoff: int) -> HTTPResponse:
        to = _Transfer.of(request).to
        await asyncio.to_thread(queue.transfer, handoff, caller(request).id, to)
        return response.json({})

    @routes.post("/<handoff:id>/close")
    async def close(request: Request, handoff: int) -> HTTPResponse:
        await asyncio.to_thread(queue.close, handoff, caller(request).id)
        return response.json({})

    return routes
