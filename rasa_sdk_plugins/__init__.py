"""rasa-sdk takes routes and middleware only from a top-level package of this name."""

import sys

import pluggy
from sanic import HTTPResponse, Request, Sanic, response
from sanic.response import BaseHTTPResponse


def init_hooks(manager: pluggy.PluginManager) -> None:
    manager.register(sys.modules[__name__])


@pluggy.HookimplMarker("rasa_sdk")
def attach_sanic_app_extensions(app: Sanic) -> None:
    app.register_middleware(_keep_the_request_out_of_errors, "response")
    # Every rasa-sdk server in this environment loads us, and only ours has opened an assistant.
    opener = sys.modules.get("xiaoda.assistant")
    if opener and opener.current_assistant.cache_info().currsize:
        from .desk import blueprint

        app.blueprint(blueprint(opener.current_assistant()))


async def _keep_the_request_out_of_errors(
    _: Request, reply: BaseHTTPResponse
) -> HTTPResponse | None:
    """rasa-sdk's 500 reply echoes the whole conversation, and Rasa would log that."""
    if reply.status == 500:
        return response.json({"error": "The action failed; see the action server's log."}, 500)
    return None
