"""The customers' channels. Each is a blueprint of `xiaoda.channels`, over the one gateway."""

from importlib import import_module

from rasa.core.channels.channel import InputChannel
from sanic import Blueprint

from xiaoda.assistant import current_assistant

from .gateway import Handler, gateway_of, with_gateway


class _Channel(InputChannel):
    def url_prefix(self) -> str:
        return "/"

    def blueprint(self, on_new_message: Handler) -> Blueprint:
        # Imported late, so that training does not wait for any channel's libraries.
        channel = import_module(f"xiaoda.channels.{self.name()}.routes")
        routes = channel.blueprint(current_assistant(), gateway_of(on_new_message))
        return with_gateway(routes, on_new_message)


class WebChannel(_Channel):
    @classmethod
    def name(cls) -> str:
        return "web"


class TelegramChannel(_Channel):
    @classmethod
    def name(cls) -> str:
        return "telegram"


class WeChatChannel(_Channel):
    @classmethod
    def name(cls) -> str:
        return "wechat"
