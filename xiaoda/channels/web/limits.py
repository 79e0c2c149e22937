"""How often visitors may do things. The gateway limits each one's messages, on every channel."""

from xiaoda.dialogue.wording import TOO_FAST
from xiaoda.errors import RefusedError
from xiaoda.gateway.rates import Rate

#: A school, an office or a mobile carrier puts many people behind one address.
A_MINUTE_FOR_AN_ADDRESS = {
    "connection": 600,
    "identity": 120,
    "message": 600,
    "upload": 120,
    "lookup": 1200,
}
A_MINUTE_FOR_A_VISITOR = {"upload": 20, "lookup": 240}
MAX_OPEN_CONNECTIONS_OF_AN_ADDRESS = 500
MAX_PACKET_BYTES = 256 * 1024

_CROWDED = "现在访问的人太多了，请稍后再试。"


class TooOftenError(RefusedError):
    """The same request will do later."""


class Limits:
    def __init__(self) -> None:
        self._addresses = {deed: Rate(count, 60) for deed, count in A_MINUTE_FOR_AN_ADDRESS.items()}
        self._visitors = {deed: Rate(count, 60) for deed, count in A_MINUTE_FOR_A_VISITOR.items()}

    def count(self, deed: str, address: str, conversation: str | None = None) -> None:
        if conversation and not self._visitors[deed].allows(conversation):
            raise TooOftenError(TOO_FAST)
        if not self._addresses[deed].allows(address):
            raise TooOftenError(_CROWDED)
