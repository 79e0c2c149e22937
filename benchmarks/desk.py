"""From customer to agent and back, with many chats open on the running servers."""

import asyncio
import json
import os
import random
import re
import time
from pathlib import Path
from statistics import median

import aiohttp

from benchmarks.workbench import p95, print_header, print_row, scratch_home
from xiaoda.assistant import Assistant
from xiaoda.desk.accounts import Accounts, new_password
from xiaoda.desk.queue import Queue
from xiaoda.home import Home
from xiaoda.serving.servers import Address, Servers
from xiaoda.serving.training import bring_up_to_date

Socket = aiohttp.ClientWebSocketResponse

_CHATS, _AGENTS = 200, 10
#: Each customer writes about this often, and the agent replies at once.
_SECONDS_BETWEEN_MESSAGES, _MESSAGES_A_CHAT = 10, 6
_SETTINGS = {"XIAODA_WORKING_HOURS": "00:00-24:00", "XIAODA_TRUSTED_PROXIES": "1"}


def report() -> None:
    with scratch_home() as home:
        report_on(home, bring_up_to_date(Assistant(home)))


def report_on(home: Home, model: Path) -> None:
    os.environ.update(_SETTINGS)
    try:
        with Servers(home, model, address := Address.unused()):
            there, back = asyncio.run(_play(Assistant(home), address))
    finally:
        for variable in _SETTINGS:
            del os.environ[variable]
    print_header(f"{_CHATS} chats, {_AGENTS} agents", "Messages", "Median ms", "p95 ms")
    print_row("Customer to agent", len(there), median(there), p95(there))
    print_row("Agent to customer", len(back), median(back), p95(back))


async def _play(assistant: Assistant, address: Address) -> tuple[list[float], list[float]]:
    there: list[float] = []
    back: list[float] = []
    agents = [await _log_in(assistant, address, f"agent{n}") for n in range(_AGENTS)]
    internet = aiohttp.ClientSession(address.url, connector=aiohttp.TCPConnector(limit=0))
    customers = [await _join_the_queue(internet, number) for number in range(_CHATS)]
    listeners = [asyncio.create_task(_listen(customer, back)) for customer in customers]
    handoffs = Queue(assistant.database).open_ones()
    for number, agent in enumerate(agents):
        own = {handoff.conversation: handoff.id for handoff in handoffs[number::_AGENTS]}
        for handoff in own.values():
            await agent.post(f"/api/handoffs/{handoff}/claim")
        listeners.append(asyncio.create_task(_answer(agent, own, there)))
    await asyncio.sleep(2)
    await asyncio.gather(*(_write(each, random.Random(n)) for n, each in enumerate(customers)))
    await asyncio.sleep(2)
    for listener in listeners:
        listener.cancel()
    await asyncio.gather(*(session.close() for session in (internet, *agents)))
    return there, back


async def _log_in(assistant: Assistant, address: Address, login: str) -> aiohttp.ClientSession:
    Accounts(assistant.database).add(login, login, "agent", password := new_password())
    jar = aiohttp.CookieJar(unsafe=True)  # Or it would drop the cookies of a bare IP address.
    agent = aiohttp.ClientSession(address.console.url, cookie_jar=jar, raise_for_status=True)
    page = await (await agent.get("/login")).text()
    agent.headers["X-CSRF-Token"] = re.findall('name="csrf-token" content="(.*?)"', page)[0]
    answer = await agent.post("/api/login", json={"login": login, "password": password})
    agent.headers["X-CSRF-Token"] = (await answer.json())["csrf_token"]
    await agent.post("/api/presence")
    return agent


async def _join_the_queue(internet: aiohttp.ClientSession, number: int) -> Socket:
    """The packets are socket.io's: 40 connects, 42 is an event, and 3 answers the ping 2."""
    forwarded = {"X-Forwarded-For": f"198.51.100.{number + 1}"}
    customer = await internet.ws_connect("/socket.io/?EIO=4&transport=websocket", headers=forwarded)
    for packet, answer in [
        ("40", "40"),
        ('42["session_request",{}]', "session_confirm"),
        (_uttered("转人工"), "bot_uttered"),
    ]:
        await customer.send_str(packet)
        while answer not in await customer.receive_str():
            pass
    return customer


async def _listen(customer: Socket, times: list[float]) -> None:
    async for packet in customer:
        if packet.data == "2":
            await customer.send_str("3")
        elif packet.data.startswith('42["bot_uttered"'):
            text = json.loads(packet.data[2:])[1]["text"]
            times += [_milliseconds_since(text)] if text.isdigit() else []


async def _write(customer: Socket, chance: random.Random) -> None:
    for _ in range(_MESSAGES_A_CHAT):
        await asyncio.sleep(chance.uniform(0, 2 * _SECONDS_BETWEEN_MESSAGES))
        await customer.send_str(_uttered(_stamp()))


def _uttered(text: str) -> str:
    return "42" + json.dumps(["user_uttered", {"message": text}])


async def _answer(agent: aiohttp.ClientSession, own: dict[str, int], times: list[float]) -> None:
    feed = await agent.get("/api/events", read_bufsize=2**22)
    async for frame in feed.content:
        for event in json.loads(frame[5:]) if frame.startswith(b"data:") else []:
            line = event["line"] if event["type"] == "line" else {}
            if event["type"] == "ping":
                await agent.post("/api/presence")
            elif line.get("author") == "customer" and (handoff := own.get(line["conversation"])):
                times.append(_milliseconds_since(line["text"]))
                reply = {"key": line["text"], "text": _stamp()}
                await agent.post(f"/api/handoffs/{handoff}/replies", json=reply)


def _stamp() -> str:
    """A message's text is the time at which it was sent."""
    return str(time.monotonic_ns())


def _milliseconds_since(stamp: str) -> float:
    return (time.monotonic_ns() - int(stamp)) / 1e6
