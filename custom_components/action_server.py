"""Whether the action server is there."""

import asyncio

import aiohttp
from rasa.core.agent import Agent

_TIMEOUT = aiohttp.ClientTimeout(total=3)


async def actions_answer(agent: Agent) -> bool:
    if agent.action_endpoint is None:
        return False
    url = agent.action_endpoint.url.removesuffix("/webhook") + "/health"
    try:
        async with aiohttp.request("GET", url, timeout=_TIMEOUT) as answer:
            return answer.ok
    except (aiohttp.ClientError, asyncio.TimeoutError):
        return False


async def wait_for_actions(agent: Agent, seconds: float) -> None:
    deadline = asyncio.get_running_loop().time() + seconds
    while not await actions_answer(agent) and asyncio.get_running_loop().time() < deadline:
        await asyncio.sleep(0.1)
