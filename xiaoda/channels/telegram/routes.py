"""The Telegram channel."""

import hmac
from functools import partial

from sanic import Blueprint, HTTPResponse, Request, response

from xiaoda.assistant import Assistant
from xiaoda.channels.intake import Intake
from xiaoda.channels.telegram.api import BotApi
from xiaoda.channels.telegram.connection import Poller, set_webhook
from xiaoda.channels.telegram.receiver import Receiver
from xiaoda.channels.telegram.sender import Sender
from xiaoda.errors import XiaodaError
from xiaoda.gateway.courier import Courier
from xiaoda.gateway.gateway import Gateway

PATH = "/webhooks/telegram"


def blueprint(assistant: Assistant, gateway: Gateway) -> Blueprint:
    routes, settings, database = Blueprint("telegram"), assistant.settings, assistant.database
    if not settings.telegram_token:
        return routes
    api, secret = BotApi(settings), settings.telegram_webhook_secret
    intake = Intake(assistant, gateway)
    receiver = Receiver(api, database, intake)
    courier = Courier(database, "telegram", Sender(api, database).send)
    if not secret:
        api.service.attend(routes, intake.run, courier.run, Poller(api, receiver).run)
        return routes
    if not settings.public_url:
        raise XiaodaError(
            "telegram_webhook_secret needs public_url, the HTTPS address that Telegram is to call. "
            "Set that too, or leave the secret empty to use long polling."
        )
    url = settings.public_url.rstrip("/") + PATH
    api.service.attend(routes, intake.run, courier.run, partial(set_webhook, api, url, secret))

    @routes.post(PATH)
    async def receive(request: Request) -> HTTPResponse:
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not (given.isascii() and hmac.compare_digest(given, secret)):
            return response.text("The secret token is wrong.", 403)
        await receiver.receive(request.json)
        return response.text("")

    return routes
