"""Calling a messenger's HTTP API, whose URLs hold secrets, for as long as the server runs."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

import aiohttp
from sanic import Blueprint

from xiaoda.errors import RefusedError

_MAX_ANSWER_BYTES = 20 * 2**20
_TOO_LARGE = "文件太大了，请换一个小一些的。"


class Service:
    def __init__(self, name: str, url: str, *, obeys_proxy: bool) -> None:
        self._name, self._url, self._obeys_proxy = name, url.rstrip("/"), obeys_proxy
        self._session: aiohttp.ClientSession | None = None

    async def request(
        self, method: str, path: str, seconds: float = 20, **options: Any
    ) -> tuple[int, bytes]:
        """The status and the body. Whatever may pass by itself raises `ConnectionError`."""
        self._session = self._session or aiohttp.ClientSession(trust_env=self._obeys_proxy)
        options |= {"timeout": aiohttp.ClientTimeout(total=seconds), "allow_redirects": False}
        body = bytearray()
        try:
            async with self._session.request(method, self._url + path, **options) as response:
                async for chunk in response.content.iter_any():
                    body += chunk
                    if len(body) > _MAX_ANSWER_BYTES:
                        raise RefusedError(_TOO_LARGE)
        except (aiohttp.ClientError, asyncio.TimeoutError) as error:
            # Only its kind is told, since its message may quote the URL.
            cause = type(error).__name__
            raise ConnectionError(f"{self._name} could not be reached ({cause}).") from None
        if response.status >= 500:
            raise ConnectionError(f"{self._name} answered with status {response.status}.")
        return response.status, bytes(body)

    def attend(self, routes: Blueprint, *jobs: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Run these while the server is up, and then hang up."""
        running: list[asyncio.Task[None]] = []

        @routes.after_server_start
        async def start(*_: object) -> None:
            running.extend(asyncio.create_task(job()) for job in jobs)

        @routes.before_server_stop
        async def stop(*_: object) -> None:
            for task in running:
                task.cancel()
            await asyncio.gather(*running, return_exceptions=True)

        @routes.after_server_stop
        async def hang_up(*_: object) -> None:
            if self._session:
                await self._session.close()
