"""The official account's API: access tokens, customer-service messages and media."""

import asyncio
import json
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from aiohttp import FormData

from xiaoda.channels.service import Service
from xiaoda.settings import Settings
from xiaoda.store.pictures import PICTURE_TYPE

logger = logging.getLogger(__name__)

NO_SUCH_USER, NOT_PERMITTED, NO_SECRET = 40003, 48001, 41004
_BUSY = -1
_STALE_TOKEN = {40001, 40014, 42001}
#: WeChat gives a new token five minutes before the old one ends.
_RENEWAL_SECONDS = 240
_RECHECK_SECONDS = 600
_REMEDIES = {
    40013: "Check wechat_app_id.",
    40125: "Check wechat_app_secret.",
    40164: "Add this server's address to the account's IP whitelist.",
    NO_SECRET: "Set wechat_app_secret.",
    NOT_PERMITTED: "Only a verified account may send customer-service messages.",
}


class WeChatError(Exception):
    def __init__(self, code: int) -> None:
        super().__init__(f"WeChat answered with error {code}. {_REMEDIES.get(code, '')}".strip())
        self.code = code


class AccountError(WeChatError):
    """The account, as it is set up, can make no such call for any customer."""


class AccountApi:
    def __init__(self, settings: Settings) -> None:
        # A proxy, set for Telegram's sake, would not be on the account's IP whitelist.
        self.service = Service("WeChat", settings.wechat_api_url, obeys_proxy=False)
        self._credentials = {"appid": settings.wechat_app_id, "secret": settings.wechat_app_secret}
        self._token, self._renew_at, self._renewing = "", 0.0, asyncio.Lock()
        self.has_secret = bool(settings.wechat_app_secret)
        #: Whether customer-service messages can be sent, as far as is known.
        self.may_send = self.has_secret

    async def send(self, user: str, message: dict[str, Any]) -> None:
        # WeChat would show \u escapes to the customer as they are.
        body = json.dumps({"touser": user, **message}, ensure_ascii=False).encode()
        try:
            await self._call("POST", "message/custom/send", {}, lambda: body)
        except WeChatError as error:
            was_allowed, self.may_send = self.may_send, not isinstance(error, AccountError)
            if was_allowed and not self.may_send:
                logger.warning("%s Late replies wait for each customer's next message.", error)
            raise
        self.may_send = True

    async def watch_permission(self) -> None:
        """A message to nobody shows whether the account may send, before anyone depends on it."""
        while self.has_secret:
            with suppress(WeChatError, ConnectionError):
                await self.send("", {"msgtype": "text", "text": {"content": "."}})
            await asyncio.sleep(_RECHECK_SECONDS)
            while self.may_send:
                await asyncio.sleep(_RECHECK_SECONDS)

    async def upload(self, picture: bytes) -> str:
        """Its media id, which is good for three days."""

        def form() -> FormData:
            fields = FormData()
            fields.add_field("media", picture, filename="picture.jpg", content_type=PICTURE_TYPE)
            return fields

        answer = await self._call("POST", "media/upload", {"type": "image"}, form)
        return json.loads(answer)["media_id"]

    async def download(self, media_id: str) -> bytes:
        return await self._call("GET", "media/get", {"media_id": media_id}, lambda: None)

    async def _call(
        self, method: str, path: str, query: dict[str, str], body: Callable[[], object]
    ) -> bytes:
        async def attempt(token: str) -> bytes:
            return await self._request(
                method, path, params=query | {"access_token": token}, data=body()
            )

        token = await self._current_token()
        try:
            return await attempt(token)
        except WeChatError as error:
            if error.code not in _STALE_TOKEN:
                raise
        return await attempt(await self._current_token(stale=token))

    async def _current_token(self, stale: str | None = None) -> str:
        """A stable token, unlike the older kind, leaves those of other programs valid."""
        if not self.has_secret:
            raise AccountError(NO_SECRET)
        async with self._renewing:
            if self._token == stale or time.monotonic() >= self._renew_at:
                request = {"grant_type": "client_credential", **self._credentials}
                try:
                    answer = json.loads(await self._request("POST", "stable_token", json=request))
                except WeChatError as error:
                    raise AccountError(error.code) from None
                self._token = answer["access_token"]
                self._renew_at = time.monotonic() + answer["expires_in"] - _RENEWAL_SECONDS
            return self._token

    async def _request(self, method: str, path: str, **options: Any) -> bytes:
        status, content = await self.service.request(method, f"/cgi-bin/{path}", **options)
        if status != 200:
            raise ConnectionError(f"WeChat answered with status {status}.")
        # An error comes as JSON with status 200, even in place of a file.
        code = json.loads(content).get("errcode") if content.startswith(b"{") else None
        if code == _BUSY:
            raise ConnectionError("WeChat is busy.")
        if code:
            raise AccountError(code) if code == NOT_PERMITTED else WeChatError(code)
        return content
