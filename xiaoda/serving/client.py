"""Talking to a running assistant over its REST channel."""

import json
from contextlib import closing
from typing import Any
from urllib.parse import quote

from xiaoda.serving.servers import Address

_TIMEOUT_SECONDS = 60


class RestClient:
    def __init__(self, address: Address, token: str) -> None:
        self._address = address
        self._headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def say(self, sender: str, text: str, customer: str | None = None) -> list[dict[str, Any]]:
        body = {"sender": sender, "message": text, "customer": customer}
        return self._call("POST", "webhook", json.dumps(body))

    def waiting(self, sender: str) -> list[dict[str, Any]]:
        return self._call("GET", f"outbox/{quote(sender, safe='')}")

    def _call(self, method: str, route: str, body: str | None = None) -> list[dict[str, Any]]:
        with closing(self._address.connect(_TIMEOUT_SECONDS)) as connection:
            connection.request(method, f"/webhooks/rest/{route}", body, self._headers)
            answer = connection.getresponse()
            if answer.status != 200:
                raise ConnectionError(f"{answer.status} {answer.reason}")
            return json.load(answer)
