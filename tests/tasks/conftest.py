"""The tasks on a real database, with the intent stated by each test instead of by a model."""

import json
import threading
import time
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

import pytest

from xiaoda.assistant import Assistant
from xiaoda.dialogue.turn import Entity, Heard, Memory
from xiaoda.nlu.numbers import NumberFinder
from xiaoda.serving.demo import end_demo
from xiaoda.store.messages import take_waiting
from xiaoda.tasks.declaration import read_declarations
from xiaoda.tasks.service import Service
from xiaoda.text.normalize import normalize


class Answer:
    """A turn's replies. `task`, `status` and `slots` are those of the last reply of a task."""

    def __init__(self, replies):
        self.replies = replies
        self.text = "\n".join(reply.text for reply in replies)
        self.sources = [reply.source for reply in replies]
        trace = next((each.details for each in replies[::-1] if each.source == "task"), {})
        self.task, self.status, self.slots = map(trace.get, ("task", "status", "slots"))

    def __repr__(self):
        return self.text


class Customer:
    _numbers = count()

    def __init__(self, shop, verified):
        self.conversation, self.memory = f"rest:{next(self._numbers)}", Memory()
        self._shop, self._verified = shop, verified

    def __call__(self, text, intent="inform"):
        normalized = normalize(text)
        entities = tuple(
            Entity(span.entity, value, *normalized.to_original(span.start, span.end))
            for span, value in NumberFinder().find(normalized.text)
        )
        heard = Heard(self.conversation, text, intent, 0.95, entities, customer=self._verified)
        replies = self._shop.service.take_turn(heard, self.memory)
        self.memory = Memory(**json.loads(json.dumps(vars(self.memory))))  # As a slot keeps it.
        return Answer(replies)

    def waiting(self):
        with self._shop.assistant.database.writing() as connection:
            return [each["text"] for each in take_waiting(connection, self.conversation).values()]


class Shop:
    def __init__(self, home, knowledge):
        (home.data / "faq/demo.csv").unlink()
        self.home, self.now = home, datetime(2027, 3, 10, 14, 20)  # A Wednesday.
        self.assistant = Assistant(home)
        self.assistant.search, self.assistant.small_talk = knowledge.search, knowledge.small_talk
        self.assistant.graph.update()
        self.assistant.clock.local = lambda: self.now
        self.service = Service(self.assistant)

    def customer(self, verified=None):
        return Customer(self, verified)

    def wait(self, **length):
        self.now += timedelta(**length)

    def go_live(self, **settings):
        with self.home.settings_file.open("a") as file:
            file.writelines(f"{key}: {value}\n" for key, value in settings.items())
        end_demo(self.assistant, [each.name for each in read_declarations(self.home.tasks)])
        self.service.reload()


@pytest.fixture
def shop(home, small_shop):
    return Shop(home, small_shop)


@pytest.fixture
def say(shop):
    return shop.customer()


@pytest.fixture
def backend():
    """A business's system on loopback. `answers[route]` is a body, or a list to give in turn.

    A number in its place is a status to fail with, and "slow" outlasts the time-out.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            route = self.path.removeprefix("/api/")
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.calls.append((route, self.headers, body))
            answer = server.answers[route]
            answer = answer.pop(0) if isinstance(answer, list) else answer
            if answer == "slow":
                time.sleep(1)
                return
            self.send_response(answer if isinstance(answer, int) else 200)
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.calls, server.answers = [], {}
        server.url = f"http://127.0.0.1:{server.server_port}/api"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
