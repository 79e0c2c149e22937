"""Limits on guessing passwords, which do not let the guesser lock staff out.

One address runs out of tries at an account long before the account does. And a browser that has
logged in before carries a device cookie, as OWASP describes it, and has tries of its own.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from itsdangerous import BadData, URLSafeSerializer
from sanic import Request

from xiaoda.console.access import DeniedError, cookie
from xiaoda.gateway.rates import Rate, network_of

_SECONDS = 300
TRIES, TRIES_OF_AN_ADDRESS, TRIES_AT_AN_ACCOUNT = 5, 20, 30


class Throttle:
    def __init__(self, secret: str) -> None:
        self._signer = URLSafeSerializer(secret, salt="console device")
        self._of_one = Rate(TRIES, _SECONDS)
        self._of_an_address = Rate(TRIES_OF_AN_ADDRESS, _SECONDS)
        self._at_an_account = Rate(TRIES_AT_AN_ACCOUNT, _SECONDS)

    @contextmanager
    def attempt(self, request: Request, login: str) -> Iterator[None]:
        """It is counted at once, so that many cannot be made together, and kept if it raises."""
        limits = self._limits(request, login)
        if not all(rate.allows(key) for rate, key in limits):
            raise DeniedError(429, "密码输错的次数太多了，请过一分钟再试。")
        yield
        for rate, key in limits:
            rate.give_back(key)

    def device_cookie(self, login: str) -> str:
        return self._signer.dumps([login, secrets.token_hex(8)])

    def _limits(self, request: Request, login: str) -> list[tuple[Rate, object]]:
        try:
            owner, device = self._signer.loads(cookie(request, "device").encode(errors="replace"))
        except BadData:
            owner = device = None
        if owner == login:
            return [(self._of_one, device)]
        caller = request.remote_addr or request.ip
        address = network_of(caller) or caller
        return [
            (self._of_one, (login, address)),
            (self._of_an_address, address),
            (self._at_an_account, login),
        ]
