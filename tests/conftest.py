import asyncio
import os
import re
import shutil
import socket
import threading
import time
import uuid
from pathlib import Path

import pytest
from hypothesis import settings
from sanic import Sanic

from xiaoda.assistant import Assistant
from xiaoda.desk.reception import Reception
from xiaoda.dialogue.turn import Reply
from xiaoda.faq.export import export_entries
from xiaoda.gateway.gateway import Gateway
from xiaoda.home import Home
from xiaoda.serving.template import create_assistant
from xiaoda.store.database import Database
from xiaoda.store.schema import accounts
from xiaoda.text.lexicon import Lexicon
from xiaoda.text.segment import Segmenter

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A developer's own settings must not reach the tests; where the encoders are kept may.
for variable in [name for name in os.environ if name.startswith("XIAODA_")]:
    if variable != "XIAODA_CACHE_DIR":
        del os.environ[variable]


@pytest.fixture(scope="session")
def segmenter():
    return Segmenter(Lexicon.read())


@pytest.fixture
def database(tmp_path):
    return Database(tmp_path / "test.db")


@pytest.fixture
def home(tmp_path):
    create_assistant(tmp_path / "shop")
    return Home(tmp_path / "shop")


@pytest.fixture
def load(tmp_path):
    """Imports entries into an assistant, by way of a file."""

    def load(assistant, entries, **options):
        export_entries(entries, tmp_path / "entries.jsonl")
        return assistant.import_faq(tmp_path / "entries.jsonl", **options)

    return load


@pytest.fixture(scope="session")
def small_shop(tmp_path_factory):
    """An assistant whose whole FAQ is tests/data/small_faq.csv. Tests only read from it."""
    root = tmp_path_factory.mktemp("small-shop")
    create_assistant(root)
    (root / "data/faq/demo.csv").unlink()
    (root / "data/graph/demo.csv").unlink()
    shutil.copy("tests/data/small_faq.csv", root / "data/faq")
    assistant = Assistant(Home(root))
    assistant.search.update()
    assistant.graph.update()
    assistant.small_talk.update()
    return assistant


@pytest.fixture(scope="session")
def documented_task():
    """The task that docs/tasks.md has the operator add."""
    return re.search(
        r"```yaml\n(# data/tasks/gift_wrap.*?)```", Path("docs/tasks.md").read_text(), re.S
    )[1]


class Loopback:
    """A Sanic app on a free port, in a thread of its own. `make_app` runs at each start."""

    def __init__(self, make_app):
        self._make_app, self.port, self._thread = make_app, 0, None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port, started = listener.getsockname()[1], threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(listener, started)])
        self._thread.start()
        while not started.wait(0.05):
            assert self._thread.is_alive(), "The server did not start."
        return self

    def stop(self):
        if self._thread and self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join()

    async def _serve(self, listener, started):
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        Sanic.test_mode = True
        app = self._make_app()
        app.config.MOTD = False
        server = await app.create_server(
            sock=listener, return_asyncio_server=True, access_log=False
        )
        await server.startup()
        await server.before_start()
        await server.after_start()
        started.set()
        await self._stopping.wait()
        await server.before_stop()
        server.server.close()
        for connection in list(server.connections):
            connection.abort()
        await server.after_stop()


@pytest.fixture
def loopback():
    """Starts a Sanic app, and stops it after the test."""
    servers = []

    def loopback(make_app):
        servers.append(Loopback(make_app))
        return servers[-1].start()

    yield loopback
    for server in servers:
        server.stop()


class Parrot:
    """Stands where Rasa does, so that a channel's own tests are quick; tests/live has the real one.

    It says 收到 and the text, unless `script` has replies for that text; 转人工 asks for a person.
    """

    def __init__(self):
        self.heard, self.seconds = [], 0
        self.script = {"转人工": [Reply("", "handoff", {"reason": "asked"}).as_message()]}

    async def __call__(self, incoming):
        await asyncio.sleep(self.seconds)
        self.heard.append(incoming)
        return self.script.get(incoming.text) or [Reply(f"收到{incoming.text}", "faq").as_message()]


@pytest.fixture
def parrot():
    return Parrot()


@pytest.fixture
def open_shop(home, monkeypatch):
    """Makes an assistant with these settings, whose agents work at all hours."""

    def open_shop(**settings):
        for key, value in {"working_hours": "00:00-24:00", **settings}.items():
            monkeypatch.setenv(f"XIAODA_{key.upper()}", str(value))
        return Assistant(home)

    return open_shop


@pytest.fixture
def serve_channel(loopback, parrot):
    """Serves a channel's `blueprint` over a real gateway and database."""

    def serve_channel(blueprint, assistant):
        def make_app():
            reception = Reception(assistant.database, assistant.settings, assistant.clock)
            gateway, app = Gateway(assistant.database, reception, parrot), Sanic("channel")
            app.config.REQUEST_MAX_SIZE = 2**20
            app.blueprint(blueprint(assistant, gateway))
            gateway.resume()
            return app

        return loopback(make_app)

    return serve_channel


@pytest.fixture
def hire():
    """Adds an agent who is at their desk, and gives the account's id."""

    def hire(database, name="小王"):
        row = {"login": uuid.uuid4().hex, "name": name, "role": "agent", "password_hash": ""}
        row |= {"is_disabled": False, "is_away": False, "seen_at": time.time()}
        with database.writing() as connection:
            return connection.execute(accounts.insert(), row).inserted_primary_key[0]

    return hire
