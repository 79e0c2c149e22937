"""What the mocks of outside services share: a server on loopback, and a way to wait."""

import io
import json
import threading
import time
from contextlib import suppress
from email.parser import BytesParser
from email.policy import HTTP
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from PIL import Image


def eventually(condition, seconds=30):
    """What `condition` gives, as soon as that is true."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never came to pass."
        time.sleep(0.01)
    return result


def png(width=40, height=30):
    Image.new("RGB", (width, height), "red").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


class Call(NamedTuple):
    path: str
    query: dict
    headers: object
    body: bytes

    def fields(self):
        """Those of a JSON or multipart body, in which a file is bytes."""
        kind = self.headers.get("Content-Type", "")
        if not kind.startswith("multipart/"):
            return json.loads(self.body or "{}")
        form = BytesParser(policy=HTTP).parsebytes(f"Content-Type: {kind}\n\n".encode() + self.body)
        fields = {}
        for part in form.iter_parts():
            name = part.get_param("name", header="content-disposition")
            value = part.get_payload(decode=True)
            fields[name] = value if part.get_filename() else value.decode()
        return fields


class MockServer:
    """Use it in a `with`. A subclass's `answer` gives a status, and bytes or what JSON can hold."""

    def __enter__(self):
        mock = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                url = urlsplit(self.path)
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                call = Call(url.path, dict(parse_qsl(url.query)), self.headers, body)
                status, answer = mock.answer(call)
                content = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
                with suppress(ConnectionError):
                    self.send_response(status)
                    self.send_header("Content-Length", str(len(content)))
                    self.end_headers()
                    self.wfile.write(content)

            def do_GET(self):
                self.do_POST()

            def log_message(self, *_):
                pass

        self.closed = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self._server.request_queue_size = 128
        self._server.server_bind()
        self._server.server_activate()
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closed.set()
        self._server.shutdown()
        self._server.server_close()


class Customer:
    """`received` holds what has reached their phone; each has a `text`, which may be empty."""

    def __init__(self):
        self.received = []

    @property
    def texts(self):
        return [message.text for message in self.received]

    def wait_for(self, words, seconds=30):
        """The latest message that holds these words, once there is one."""
        return eventually(lambda: [m for m in self.received if words in m.text], seconds)[-1]
