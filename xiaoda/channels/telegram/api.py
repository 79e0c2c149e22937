"""The Bot API: https://core.telegram.org/bots/api."""

import json
from typing import Any
from urllib.parse import quote

from aiohttp import FormData

from xiaoda.channels.service import Service
from xiaoda.settings import Settings

POLL_SECONDS = 25


class TelegramError(Exception):
    """Telegram understood a call and refused it."""

    def __init__(self, code: int, description: str, retry_after: float | None = None) -> None:
        super().__init__(f"Telegram answered {code} ({description}).")
        self.code, self.retry_after = code, retry_after

    @property
    def is_wrong_token(self) -> bool:
        """A token of the wrong shape gets 404."""
        return self.code in (401, 404)


class BotApi:
    def __init__(self, settings: Settings) -> None:
        self.service = Service("Telegram", settings.telegram_api_url, obeys_proxy=True)
        self._bot = "bot" + quote(settings.telegram_token.strip(), safe=":")

    async def call(self, method: str, **parameters: Any) -> Any:
        """The result. A parameter that is bytes is uploaded, and one that is None is left out."""
        given = {name: value for name, value in parameters.items() if value is not None}
        has_file = any(isinstance(value, bytes) for value in given.values())
        body = {"data": _form(given)} if has_file else {"json": given}
        path, seconds = f"/{self._bot}/{method}", POLL_SECONDS + 15
        status, content = await self.service.request("POST", path, seconds, **body)
        try:
            answer = json.loads(content)
            if answer["ok"]:
                return answer["result"]
        except (ValueError, KeyError, TypeError):
            raise ConnectionError(f"The answer, of status {status}, is not Telegram's.") from None
        retry_after = answer.get("parameters", {}).get("retry_after")
        raise TelegramError(status, answer.get("description", ""), retry_after)

    async def download(self, file_id: str) -> bytes:
        file = await self.call("getFile", file_id=file_id)
        path = f"/file/{self._bot}/{quote(file['file_path'])}"
        status, content = await self.service.request("GET", path)
        if status != 200:
            raise TelegramError(status, "the file could not be downloaded")
        return content


def _form(parameters: dict[str, Any]) -> FormData:
    form = FormData()
    for name, value in parameters.items():
        if isinstance(value, bytes):
            form.add_field(name, value, filename="picture.jpg")
        else:
            form.add_field(name, value if isinstance(value, str) else json.dumps(value))
    return form
