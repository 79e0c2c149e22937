"""What the console asks of the action server, which holds the models."""

import asyncio
import hmac
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from pydantic import BaseModel, Field
from sanic import Blueprint, HTTPResponse, Request, response
from sanic.models.handler_types import RouteHandler

from xiaoda.assistant import Assistant
from xiaoda.gateway.private_log import log_failure
from xiaoda.replies.suggester import Suggester

logger = logging.getLogger(__name__)

Asked = TypeVar("Asked", bound=BaseModel)


class _Search(BaseModel):
    text: str = Field(max_length=2000)


class _Dialogue(BaseModel):
    context: list[str] = Field(max_items=100)


def blueprint(assistant: Assistant) -> Blueprint:
    routes, settings = Blueprint("desk", url_prefix="/desk"), assistant.settings
    suggester = Suggester(assistant.home, settings)

    def search(asked: _Search) -> dict[str, Any]:
        entries = (each.entry for each in assistant.search.find(asked.text).candidates)
        return {
            "entries": [
                {"id": each.id, "question": each.question, "answer": settings.fill(each.answer)}
                | {"is_demo": each.is_demo}
                for each in entries
            ]
        }

    def suggest(dialogue: _Dialogue) -> dict[str, Any]:
        return {"suggestions": suggester.suggest(dialogue.context)}

    routes.add_route(_handler(assistant, _Search, search), "/faq", ["POST"], name="faq")
    routes.add_route(
        _handler(assistant, _Dialogue, suggest), "/suggestions", ["POST"], name="suggestions"
    )
    return routes


def _handler(
    assistant: Assistant, form: type[Asked], work: Callable[[Asked], object]
) -> RouteHandler:
    # One thread each, so that however busy the agents are, customers' turns keep their core.
    thread = ThreadPoolExecutor(1, "desk")

    async def handle(request: Request) -> HTTPResponse:
        given = request.headers.get("Authorization", "").encode(errors="replace")
        if not hmac.compare_digest(given, f"Bearer {assistant.api_token}".encode()):
            return response.json({"error": "The token is missing or wrong."}, 401)
        try:
            asked = form.parse_raw(request.body)
        except ValueError:
            return response.json({"error": f"Send JSON with: {', '.join(form.__fields__)}."}, 400)
        try:
            answer = await asyncio.get_running_loop().run_in_executor(thread, work, asked)
        except Exception:
            log_failure(logger, request.path, str(asked))
            return response.empty(500)
        return response.json(answer)

    return handle
