from rasa.core.agent import Agent
from rasa.core.channels.channel import InputChannel
from rasa.shared.data import TrainingType
from sanic import Blueprint, HTTPResponse, Request, response

from xiaoda.assistant import current_assistant

from .action_server import actions_answer
from .gateway import Handler


class HealthCheck(InputChannel):
    """`GET /health`. It is a channel because that is how a project adds a route to Rasa."""

    def url_prefix(self) -> str:
        return "/"

    def blueprint(self, on_new_message: Handler) -> Blueprint:
        routes = Blueprint("health")

        @routes.get("/health")
        async def health(request: Request) -> HTTPResponse:
            agent = request.app.ctx.agent
            parts = {
                "model": _can_converse(agent),
                "actions": await actions_answer(agent),
                "database": current_assistant().database.works(),
            }
            return response.json(parts, 200 if all(parts.values()) else 503)

        return routes


def _can_converse(agent: Agent) -> bool:
    return agent.is_ready() and agent.processor.model_metadata.training_type == TrainingType.BOTH
