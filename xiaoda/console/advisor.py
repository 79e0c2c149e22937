"""FAQ search and reply suggestions. The action server has the models, so it is asked."""

import asyncio
from collections.abc import Sequence
from typing import Any

import aiohttp

from xiaoda.console.access import DeniedError
from xiaoda.desk.reading import says_what_about
from xiaoda.store.messages import Said

#: The first call for suggestions loads their model.
_TIMEOUT = aiohttp.ClientTimeout(total=20, connect=2)


class Advisor:
    def __init__(self, url: str, token: str) -> None:
        self._url, self._headers = url.rstrip("/"), {"Authorization": f"Bearer {token}"}

    async def entries(self, text: str) -> list[dict[str, Any]]:
        return await self._ask("faq", {"text": text}, "entries")

    async def suggestions(self, transcript: Sequence[Said]) -> list[str]:
        context = [said.text for said in transcript if _is_between_people(said)]
        if not context:
            return []
        return await self._ask("suggestions", {"context": context}, "suggestions")

    async def _ask(self, route: str, body: object, field: str) -> list[Any]:
        url = f"{self._url}/desk/{route}"
        try:
            async with aiohttp.request(
                "POST", url, json=body, headers=self._headers, timeout=_TIMEOUT
            ) as answer:
                answer.raise_for_status()
                return (await answer.json())[field]
        except (aiohttp.ClientError, asyncio.TimeoutError):
            raise DeniedError(503, "暂时连不上知识库，不影响接待顾客。") from None


def _is_between_people(said: Said) -> bool:
    """Suggestions are learned from dialogues that have no bot in them, and so no 转人工."""
    only_asks_for_a_person = "人工" in said.text and not says_what_about(said.text)
    return bool(said.text) and said.author != "assistant" and not only_asks_for_a_person
