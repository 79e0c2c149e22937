import hmac
import json
from typing import Any
from urllib.parse import unquote

from rasa.core.channels.channel import InputChannel
from sanic import Blueprint, HTTPResponse, Request, Sanic, response

from xiaoda.assistant import current_assistant
from xiaoda.gateway.gateway import Incoming
from xiaoda.store.messages import Outgoing
from xiaoda.store.pictures import PICTURE_TYPE, find_picture

from .gateway import Handler, gateway_of, with_gateway

_MAX_BODY_BYTES = 1024 * 1024
_MAX_ID_CHARACTERS = 200


class RestChannel(InputChannel):
    """Rasa's REST protocol behind a token, through the gateway, with an outbox to poll."""

    @classmethod
    def name(cls) -> str:
        return "rest"

    def blueprint(self, on_new_message: Handler) -> Blueprint:
        routes = with_gateway(Blueprint("rest"), on_new_message)
        gateway = gateway_of(on_new_message)
        token = current_assistant().api_token.encode()

        @routes.before_server_start
        async def limit_bodies(app: Sanic, _loop: object) -> None:
            app.config.REQUEST_MAX_SIZE = _MAX_BODY_BYTES

        @routes.on_request
        async def require_token(request: Request) -> HTTPResponse | None:
            scheme, _, given = request.headers.get("authorization", "").partition(" ")
            is_right = hmac.compare_digest(given.strip().encode(errors="replace"), token)
            if scheme.lower() == "bearer" and is_right:
                return None
            error = {"error": "Send the API token as `Authorization: Bearer TOKEN`."}
            return response.json(error, 401, {"WWW-Authenticate": "Bearer"})

        @routes.post("/webhook")
        async def receive(request: Request) -> HTTPResponse:
            try:
                sender, incoming = _read(request.body)
            except ValueError as error:
                return response.json({"error": str(error)}, 400)
            replies = await gateway.receive(incoming)
            return _addressed(replies, sender)

        @routes.get("/outbox/<sender:path>")
        async def collect(request: Request, sender: str) -> HTTPResponse:
            sender = unquote(sender)
            replies = gateway.collect(_conversation(sender))
            return _addressed(replies, sender)

        @routes.get("/pictures/<name>")
        async def picture(request: Request, name: str) -> HTTPResponse:
            if content := find_picture(current_assistant().database, name):
                return response.raw(content, content_type=PICTURE_TYPE)
            return response.json({"error": "There is no picture of that name."}, 404)

        return routes


def _read(body: bytes) -> tuple[str, Incoming]:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise ValueError('The body must be a JSON object: {"sender": "u1", "message": "你好"}.')
    if not isinstance(text := fields.get("message"), str):
        raise ValueError("`message` must be a string.")
    sender = _identifier(fields, "sender")
    message_id, customer = (
        None if fields.get(name) in (None, "") else _identifier(fields, name)
        for name in ("message_id", "customer")
    )
    return sender, Incoming(_conversation(sender), text, message_id, customer)


def _identifier(fields: dict[str, Any], name: str) -> str:
    value = str(fields[name]) if type(fields.get(name)) in (str, int) else ""
    if not (0 < len(value) <= _MAX_ID_CHARACTERS and value.isprintable()):
        raise ValueError(f"`{name}` must be 1 to {_MAX_ID_CHARACTERS} printable characters.")
    return value


def _conversation(sender: str) -> str:
    return f"{RestChannel.name()}:{sender}"


def _addressed(replies: list[Outgoing], sender: str) -> HTTPResponse:
    body = [{"recipient_id": sender, **reply} for reply in replies]
    return response.json(body, ensure_ascii=False)
