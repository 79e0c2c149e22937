"""The terminal chat."""

import re
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPException
from queue import Empty, Queue
from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.patch_stdout import patch_stdout

from xiaoda.dialogue.wording import APOLOGY
from xiaoda.serving.client import RestClient
from xiaoda.serving.servers import Servers

#: Always the same customer, so that an alarm set in one sitting rings in the next.
_SENDER = "terminal"
_ENDINGS = ("/stop", "/quit", "/exit")
_POLL_SECONDS = 0.5
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def chat(client: RestClient, servers: Servers) -> None:
    print("小答已就绪，请输入消息。输入 /stop 或按 Ctrl-D 退出。", flush=True)
    if sys.stdin.isatty():
        with patch_stdout():  # An alarm then prints above the line that is being typed.
            _converse(client, servers, PromptSession("你：").prompt)
    else:
        _converse(client, servers, _read_piped_line)


def _read_piped_line() -> str:
    if line := sys.stdin.buffer.readline():
        return line.decode(errors="replace").strip()
    raise EOFError


def _converse(client: RestClient, servers: Servers, read_line: Callable[[], str]) -> None:
    """Lines are read in a thread, so that this one is free to poll for alarms."""
    lines: Queue[str | None] = Queue()

    def read() -> None:
        with suppress(EOFError, KeyboardInterrupt):
            while (line := read_line()).strip() not in _ENDINGS:
                lines.put(line)
                lines.join()
        lines.put(None)

    threading.Thread(target=read, daemon=True).start()
    while True:
        servers.keep_alive()
        try:
            line = lines.get(timeout=_POLL_SECONDS)
        except Empty:
            with suppress(OSError, HTTPException):  # The server is being restarted.
                _show(client.waiting(_SENDER))
            continue
        if line is None:
            return
        try:
            _show(client.say(_SENDER, line) if line.strip() else [])
        except (OSError, HTTPException):
            _show([{"text": APOLOGY}])
        lines.task_done()


def _show(replies: list[dict[str, Any]]) -> None:
    for reply in replies:
        parts = reply.get("text"), reply.get("image"), reply.get("picture") and "[图片]"
        speaker = f"客服{reply['agent']}" if "agent" in reply else "小答"
        text = f"{speaker}：{' '.join(filter(None, parts))}"
        print(_CONTROL_CHARACTERS.sub("", text), flush=True)
