"""Calling a business's own system: JSON in a POST, JSON back."""

import json
from dataclasses import asdict
from typing import Any, TypeVar

import urllib3
from pydantic import BaseModel
from pydantic.json import pydantic_encoder
from urllib3.exceptions import ConnectTimeoutError, HTTPError

from xiaoda.tasks.backends.contract import BackendError, Errand, OutcomeUnknownError, Receipt

Answer = TypeVar("Answer", bound=BaseModel)

_MAX_ANSWER_BYTES = 2**20
_CONNECT_SECONDS = 3
#: These say that an earlier call with the same key may still be running.
_UNDECIDED_STATUSES = (408, 409)


class HttpService:
    def __init__(self, url: str, token: str, timeout_seconds: float) -> None:
        self._url = url.rstrip("/")
        self._timeout = urllib3.Timeout(timeout_seconds, min(_CONNECT_SECONDS, timeout_seconds))
        # A connection of its own for each call: on one that the server has closed meanwhile, a
        # failure could not be told from an answer that was lost.
        self._headers = {"Content-Type": "application/json", "Connection": "close"}
        if token:
            self._headers["Authorization"] = f"Bearer {token}"

    def look_up(self, route: str, answer: type[Answer], **fields: Any) -> Answer:
        try:
            return self._post(route, answer, fields, {})
        except OutcomeUnknownError as error:
            raise BackendError(str(error)) from error

    def submit(self, route: str, errand: Errand, **fields: Any) -> Receipt:
        body = asdict(errand) | {"owner": errand.owner} | fields
        return self._post(route, Receipt, body, {"Idempotency-Key": errand.key})

    def _post(
        self, route: str, answer: type[Answer], body: dict[str, Any], headers: dict[str, str]
    ) -> Answer:
        """Errors name the route and the kind of failure, and never what a customer said."""
        try:
            with urllib3.PoolManager(timeout=self._timeout, retries=False) as pool:
                response = pool.request(
                    "POST",
                    f"{self._url}/{route}",
                    body=json.dumps(body, default=pydantic_encoder).encode(),
                    headers=self._headers | headers,
                    preload_content=False,
                )
                content = response.read(_MAX_ANSWER_BYTES)
        except ConnectTimeoutError as error:  # A refused connection is one of these too.
            raise BackendError(f"/{route}: could not connect") from error
        except HTTPError as error:
            raise OutcomeUnknownError(f"/{route}: {type(error).__name__}") from error
        if response.status >= 500 or response.status in _UNDECIDED_STATUSES:
            raise OutcomeUnknownError(f"/{route}: status {response.status}")
        if response.status >= 400:
            raise BackendError(f"/{route}: status {response.status}")
        try:
            return answer.parse_raw(content)
        except ValueError:
            raise OutcomeUnknownError(
                f"/{route}: the answer (status {response.status}) is not as docs/backends.md says"
            ) from None
