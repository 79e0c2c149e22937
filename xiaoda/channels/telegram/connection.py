"""Getting updates to come: by long polling, or by telling Telegram of the webhook."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from xiaoda.channels.telegram.api import POLL_SECONDS, BotApi, TelegramError
from xiaoda.channels.telegram.receiver import Receiver
from xiaoda.channels.telegram.updates import KINDS
from xiaoda.gateway.private_log import log_failure

logger = logging.getLogger(__name__)

_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 1, 60
#: While one chat's file is being fetched, the others' updates are asked for this often.
_BUSY_POLL_SECONDS = 0.25


async def set_webhook(api: BotApi, url: str, secret: str) -> None:
    await _insist(
        lambda: api.call("setWebhook", url=url, secret_token=secret, allowed_updates=KINDS)
    )


class Poller:
    """Asking from an offset confirms all before it, so the offset passes only what is stored."""

    def __init__(self, api: BotApi, receiver: Receiver) -> None:
        self._api, self._receiver = api, receiver
        self._offset: int | None = None
        self._receipts: dict[int, asyncio.Task[None]] = {}

    async def run(self) -> None:
        await _insist(lambda: self._api.call("deleteWebhook"))
        while True:
            await _insist(self._poll)

    async def _poll(self) -> None:
        updates = await self._api.call(
            "getUpdates", offset=self._offset, timeout=POLL_SECONDS, allowed_updates=KINDS
        )
        self._receipts = {update["update_id"]: self._receipt(update) for update in updates}
        # No offset outlives its updates: after a quiet week, Telegram numbers them afresh.
        self._offset = None
        if self._receipts:
            await asyncio.wait(self._receipts.values(), timeout=_BUSY_POLL_SECONDS)
        for number, receipt in self._receipts.items():
            if not receipt.done():
                break
            if error := receipt.exception():
                self._receipts = {n: r for n, r in self._receipts.items() if not r.done()}
                raise error
            self._offset = number + 1

    def _receipt(self, update: dict[str, Any]) -> "asyncio.Task[None]":
        begun = self._receipts.get(update["update_id"])
        return begun or asyncio.create_task(self._receiver.receive(update))


async def _insist(attempt: Callable[[], Awaitable[object]]) -> None:
    """Try until it works, ever more slowly, and tell each new trouble once."""
    pause, told = _FIRST_PAUSE_SECONDS, ""
    while True:
        try:
            await attempt()
        except (TelegramError, ConnectionError) as error:
            if told != (trouble := f"{error} {_remedy(error)}"):
                logger.error("%s", told := trouble)
            await asyncio.sleep(getattr(error, "retry_after", None) or pause)
        except Exception:
            log_failure(logger, "Storing an update from Telegram", "")
            await asyncio.sleep(pause)
        else:
            return
        pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)


def _remedy(error: TelegramError | ConnectionError) -> str:
    if isinstance(error, ConnectionError):
        return "Trying again. Where Telegram is blocked, set HTTPS_PROXY or telegram_api_url."
    if error.is_wrong_token:
        return "Check telegram_token against the one that @BotFather gave."
    if error.code == 409:
        return "Another program is taking this bot's updates. Stop it, or use another bot."
    if error.code == 400:
        return "A webhook needs a public_url with HTTPS, on port 443, 80, 88 or 8443."
    return "Trying again."
