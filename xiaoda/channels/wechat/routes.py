"""The channel of a WeChat official account."""

import asyncio
import logging

from sanic import Blueprint, HTTPResponse, Request, response

from xiaoda.assistant import Assistant
from xiaoda.channels.wechat.api import AccountApi
from xiaoda.channels.wechat.envelope import Envelope, UntrustedError
from xiaoda.channels.wechat.pushes import read_push
from xiaoda.channels.wechat.receiver import NotStoredError, Receiver
from xiaoda.errors import XiaodaError
from xiaoda.gateway.gateway import Gateway
from xiaoda.gateway.rates import Rate
from xiaoda.settings import Settings

logger = logging.getLogger(__name__)

PATH = "/webhooks/wechat"
MAX_PUSH_BYTES = 64 * 2**10
#: WeChat tries again only after a silence.
_SILENCE_SECONDS = 5


def blueprint(assistant: Assistant, gateway: Gateway) -> Blueprint:
    routes, settings = Blueprint("wechat"), assistant.settings
    if not _is_set_up(settings):
        return routes
    api, envelope, complaints = AccountApi(settings), Envelope(settings), Rate(1, 60)
    receiver = Receiver(assistant, gateway, api)
    api.service.attend(
        routes, receiver.intake.run, receiver.sender.courier.run, api.watch_permission
    )

    @routes.route(PATH, methods=["GET", "POST"])
    async def receive(request: Request) -> HTTPResponse:
        query = dict(request.query_args)
        if len(request.body) > MAX_PUSH_BYTES:
            return response.text("The push is too large.", 413)
        try:
            if request.method == "GET":
                return response.text(envelope.echo(query))
            push = read_push(envelope.open(query, request.body), api)
            answer = await receiver.answer(push) if push else None
        except UntrustedError as error:
            if complaints.allows(str(error)):
                logger.warning("A request to %s was refused: %s", PATH, error)
            return response.text("Refused; the server's log tells why.", 403)
        except NotStoredError:
            await asyncio.sleep(_SILENCE_SECONDS)
            return response.text("", 503)
        if not answer:
            return response.text("success")
        return response.raw(envelope.seal(answer), content_type="application/xml; charset=utf-8")

    return routes


def _is_set_up(settings: Settings) -> bool:
    needs_the_account = settings.wechat_app_secret or settings.wechat_aes_key
    if (needs_the_account or settings.wechat_app_id) and not settings.wechat_token:
        raise XiaodaError("WeChat needs wechat_token, the Token in the account's server settings.")
    if needs_the_account and not settings.wechat_app_id:
        raise XiaodaError("wechat_app_secret and wechat_aes_key need wechat_app_id as well.")
    return bool(settings.wechat_token)
