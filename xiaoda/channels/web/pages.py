"""What browsers fetch: the chat page, the widget's files, and the pictures in a conversation."""

import gzip
import hashlib
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from sanic import Blueprint, HTTPResponse, Request, response

from xiaoda.assistant import Assistant
from xiaoda.channels.web.callers import other_origins
from xiaoda.channels.web.identity import Identities
from xiaoda.gateway.gateway import MAX_MESSAGE_CHARACTERS
from xiaoda.settings import Settings
from xiaoda.store.pictures import MAX_PICTURE_BYTES, PICTURE_TYPE, find_picture
from xiaoda.voice.transcriber import MAX_AUDIO_SECONDS

_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}


class _File:
    def __init__(self, name: str, text: str) -> None:
        # The charset is stated, since the host page may be in GBK.
        self._type = f"{_TYPES[Path(name).suffix]}; charset=utf-8"
        self._plain = text.encode()
        self._packed = gzip.compress(self._plain)
        self._tag = f'W/"{hashlib.sha256(self._plain).hexdigest()[:16]}"'

    def served_to(self, request: Request) -> HTTPResponse:
        # Always checked, so that no page mixes the modules of two releases.
        headers = {"ETag": self._tag, "Cache-Control": "no-cache"}
        if request.headers.get("if-none-match") == self._tag:
            return response.empty(304, headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return HTTPResponse(
                self._packed, 200, headers | {"Content-Encoding": "gzip"}, self._type
            )
        return HTTPResponse(self._plain, 200, headers, self._type)


def serve_pages(
    routes: Blueprint, assistant: Assistant, identities: Identities, has_voice: bool
) -> None:
    settings = assistant.settings
    templates = Environment(
        loader=PackageLoader(__package__), autoescape=select_autoescape(), undefined=StrictUndefined
    )
    page, loader = (
        _File(name, templates.get_template(name).render(widget=_defaults(settings, has_voice)))
        for name in ("chat.html", "widget.js")
    )
    files = {
        path.name: _File(path.name, path.read_text(encoding="utf-8"))
        for path in Path(__file__).with_name("static").iterdir()
        if path.suffix in _TYPES
    }
    policy = (
        "default-src 'self'; img-src * blob: data:; connect-src 'self' ws: wss:; base-uri 'none'; "
        f"frame-ancestors 'self' {' '.join(other_origins(settings))}"
    )

    @routes.get("/chat")
    async def chat_page(request: Request) -> HTTPResponse:
        # The page's links are relative, so that a proxy can put it under a prefix.
        if request.path.endswith("/"):
            return response.redirect("../chat")
        served = page.served_to(request)
        served.headers["Content-Security-Policy"] = policy
        return served

    @routes.get("/widget.js")
    async def widget(request: Request) -> HTTPResponse:
        return loader.served_to(request)

    @routes.get("/chat/static/<name>")
    async def static_file(request: Request, name: str) -> HTTPResponse:
        return files[name].served_to(request) if name in files else response.empty(404)

    @routes.get("/chat/pictures/<signed>")
    async def picture(request: Request, signed: str) -> HTTPResponse:
        name = identities.picture_name(signed)
        if not (content := name and find_picture(assistant.database, name)):
            return response.empty(404)
        # A shared browser keeps no copy for its next user.
        return HTTPResponse(content, 200, {"Cache-Control": "no-store"}, PICTURE_TYPE)


def _defaults(settings: Settings, has_voice: bool) -> dict[str, object]:
    return {
        "name": settings.assistant_name,
        "shop": settings.shop_name,
        "colour": settings.widget_colour,
        "greeting": settings.fill(settings.widget_greeting),
        "privacyUrl": settings.privacy_url,
        "hasVoice": has_voice,
        "limits": {
            "characters": MAX_MESSAGE_CHARACTERS,
            "pictureBytes": MAX_PICTURE_BYTES,
            "audioSeconds": MAX_AUDIO_SECONDS,
        },
    }
