import json
import re
import socket
import uuid

import pytest
import requests
from argon2 import PasswordHasher

from xiaoda.console.app import create_app
from xiaoda.desk import accounts
from xiaoda.desk.queue import Queue
from xiaoda.store import messages
from xiaoda.tasks.backends.contract import Errand
from xiaoda.tasks.backends.ledger import Ledger

STAFF = {"admin": ("店长", "admin"), "wang": ("小王", "agent"), "zhao": ("小赵", "agent")}


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(accounts, "_HASHER", PasswordHasher(1, 8, 1))


class Client:
    """A browser's requests, without the browser."""

    def __init__(self, url, **headers):
        self.url, self.http = url, requests.Session()
        self.http.trust_env = False
        self.http.headers.update(headers)
        page = self.call("GET", "/login").text
        self.http.headers["X-CSRF-Token"] = re.search('csrf-token" content="(.*?)"', page)[1]

    def call(self, method, path, body=None, **options):
        options = {"json": body, "allow_redirects": False, "timeout": 30} | options
        return self.http.request(method, self.url + path, **options)

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, **body):
        answer = self.call("POST", path, body)
        if token := answer.json().get("csrf_token"):
            self.http.headers["X-CSRF-Token"] = token
        return answer

    def log_in(self, login, password):
        return self.post("/api/login", login=login, password=password)

    def events(self):
        stream = self.call("GET", "/api/events", stream=True)
        frames = (line for line in stream.iter_lines(None) if line.startswith(b"data: "))
        return (event for frame in frames for event in json.loads(frame.removeprefix(b"data: ")))


class Office:
    """A running console with three accounts, and customers who write as Rasa's process would."""

    password = "correct horse"

    def __init__(self, assistant, loopback, actions_url):
        self.assistant, self.database = assistant, assistant.database
        self.accounts, self.queue = accounts.Accounts(self.database), Queue(self.database)
        self.ids = {
            login: self.accounts.add(login, name, role, self.password).id
            for login, (name, role) in STAFF.items()
        }
        self.server = loopback(lambda: self._made(create_app(assistant, actions_url)))

    def _made(self, app):
        self.app = app
        return app

    def stranger(self, **headers):
        return Client(self.server.url, **headers)

    def client(self, login):
        client = self.stranger()
        assert client.log_in(login, self.password).ok
        return client

    def say(self, conversation, text, **extras):
        with self.database.writing() as connection:
            return messages.record_message(connection, conversation, text, None, extras)

    def hand_off(self, conversation, topic="退款没到账", **fields):
        self.say(conversation, topic)
        usual = {"reason": "asked", "topic": topic, "task": {}, "contact": "", "is_message": False}
        return self.queue.add(conversation, **usual | fields).id

    def file(self, conversation, summary="订单 1001 改地址", **options):
        errand = Errand(uuid.uuid4().hex, conversation, None, "order_address", "改地址", summary)
        values = {"values": {"address": "漕溪北路 88 号"}}
        filed = Ledger(self.database).file(errand, "change_address", "1001", values, **options)
        return int(filed.reference.removeprefix("R"))

    def told(self, conversation):
        """What waits for the customer in the outbox."""
        with self.database.reading() as connection:
            return list(messages.waiting(connection, conversation).values())

    def replies(self, conversation):
        return [each.get("text") for each in self.told(conversation) if "agent" in each]


@pytest.fixture
def open_office(open_shop, loopback, home):
    # The console reads no knowledge, and seeding it is most of the cost of a new assistant.
    for seed in [*home.data.glob("faq/*"), *home.data.glob("graph/*")]:
        seed.unlink()
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        nobody = f"http://127.0.0.1:{refusing.getsockname()[1]}"
        yield lambda actions_url=nobody, **settings: Office(
            open_shop(**settings), loopback, actions_url
        )


@pytest.fixture
def office(open_office):
    return open_office()
