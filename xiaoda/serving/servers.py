"""Running the Rasa server, the action server and the console, and restarting one that dies."""

import errno
import socket
import time
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from types import TracebackType

import yaml

from xiaoda.errors import XiaodaError
from xiaoda.home import Home
from xiaoda.progress import announce
from xiaoda.serving import rasa_process
from xiaoda.text.decode import read_text

LOOPBACK = "127.0.0.1"
CONSOLE_PORT_OFFSET, ACTIONS_PORT_OFFSET = 1, 50
_START_SECONDS = 300
_MAX_PAUSE_SECONDS = 30


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    @classmethod
    def unused(cls) -> "Address":
        while True:
            with socket.create_server((LOOPBACK, 0)) as probe:
                address = cls(LOOPBACK, probe.getsockname()[1])
            others = (address.console.port, address.actions_port)
            if max(others) < 2**16 and not any(_obstacle(LOOPBACK, port) for port in others):
                return address

    @property
    def console(self) -> "Address":
        return Address(self.host, self.port + CONSOLE_PORT_OFFSET)

    @property
    def actions_port(self) -> int:
        return self.port + ACTIONS_PORT_OFFSET

    @property
    def url(self) -> str:
        return (
            f"http://[{self.host}]:{self.port}"
            if ":" in self.host
            else f"http://{self.host}:{self.port}"
        )

    def connect(self, timeout_seconds: float) -> HTTPConnection:
        """A direct connection: a proxy from the environment could not reach this machine."""
        host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(self.host, self.host)
        return HTTPConnection(host, self.port, timeout=timeout_seconds)

    def require_free(self) -> None:
        public = [(self.host, port) for port in (self.port, self.console.port)]
        for host, port in (*public, (LOOPBACK, self.actions_port)):
            if (error := _obstacle(host, port)) and error.errno == errno.EADDRINUSE:
                raise XiaodaError(
                    f"Port {port} is taken. Stop the program that holds it, or choose other "
                    f"ports: xiaoda run --port {self.port + 100}"
                )
            if error:
                raise XiaodaError(
                    f"Cannot listen on {host}:{port} ({error}). Choose another --host or --port."
                )


def _obstacle(host: str, port: int) -> OSError | None:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        return error
    return None


def _health(address: Address) -> tuple[int | None, bytes]:
    connection = address.connect(timeout_seconds=5)
    try:
        connection.request("GET", "/health")
        answer = connection.getresponse()
        return answer.status, answer.read()
    except (OSError, HTTPException):
        return None, b""
    finally:
        connection.close()


class _Server:
    def __init__(self, name: str, command: list[object], folder: Path) -> None:
        self.name = name
        self._start = lambda: rasa_process.start(str(command[0]), *command[1:], folder=folder)
        self.process = self._start()
        self._started_at = time.monotonic()
        self._pause = 0.0
        self._restart_at: float | None = None

    def keep_alive(self) -> None:
        """Restart at once, but ever more slowly while it keeps dying young."""
        now = time.monotonic()
        if self.process.poll() is None:
            return
        if self._restart_at is None:
            announce(f"The {self.name} stopped (status {self.process.returncode}); restarting it.")
            pause = self._pause if now - self._started_at < _MAX_PAUSE_SECONDS else 0
            self._restart_at, self._pause = now + pause, min(2 * pause + 0.5, _MAX_PAUSE_SECONDS)
        if now >= self._restart_at:
            self.process, self._started_at, self._restart_at = self._start(), now, None


class Servers:
    """Inside `with`, all three servers run and have been healthy once."""

    def __init__(self, home: Home, model: Path, address: Address) -> None:
        self._home = home
        self._model = model
        self._address = address
        self._endpoints = home.state(f"endpoints-{address.port}.yml")
        self._servers: list[_Server] = []

    def __enter__(self) -> "Servers":
        announce("Starting the servers...")
        try:
            self._start()
            self._wait_until_healthy()
        except BaseException:
            self._stop()
            raise
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self._stop()

    def keep_alive(self) -> None:
        for server in self._servers:
            server.keep_alive()

    def _start(self) -> None:
        address, root = self._address, self._home.root
        endpoints = yaml.safe_load(read_text(root / "endpoints.yml")) or {}
        actions_url = f"http://{LOOPBACK}:{address.actions_port}"
        url = f"{actions_url}/webhook"
        endpoints["action_endpoint"] = (endpoints.get("action_endpoint") or {}) | {"url": url}
        self._endpoints.write_text(yaml.safe_dump(endpoints))

        chat = ["rasa", "run", "--model", self._model, "--endpoints", self._endpoints]
        chat += ["--interface", address.host, "--port", address.port]
        actions = ["rasa_sdk", "--actions", "actions", "--port", address.actions_port, "--quiet"]
        console: list[object] = ["xiaoda.console", "--actions-url", actions_url]
        console += ["--host", address.host, "--port", address.console.port]
        self._servers.append(_Server("Rasa server", chat, root))
        self._servers.append(_Server("action server", actions, root))
        self._servers.append(_Server("console", console, root))

    def _wait_until_healthy(self) -> None:
        deadline = time.monotonic() + _START_SECONDS
        while time.monotonic() < deadline:
            status, report = _health(self._address)
            if status == 200 and _health(self._address.console)[0] == 200:
                return
            for server in self._servers:
                if server.process.poll() is not None:
                    raise XiaodaError(f"The {server.name} could not start, for the reason above.")
            if b'"model":false' in report:
                raise XiaodaError("The model did not load. Make it anew: xiaoda train --force")
            if status == 404:
                raise XiaodaError("credentials.yml must list custom_components.HealthCheck.")
            time.sleep(0.1)
        raise XiaodaError(f"The servers were not ready in {_START_SECONDS} s; see the log above.")

    def _stop(self) -> None:
        # Rasa goes first, so that the turns it is finishing still find the action server.
        for server in self._servers:
            rasa_process.stop(server.process)
        self._endpoints.unlink(missing_ok=True)
