"""An assistant as an operator has it: installed from a wheel, made by `init`, and running."""

import os
import shutil
import subprocess
import sys
import time
import uuid
import zipfile
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import requests

from xiaoda.serving.servers import Address

BIN = Path(sys.executable).parent
OWN_ACTION = """
from rasa_sdk import Action


class Broken(Action):
    def name(self):
        return "action_broken"

    def run(self, dispatcher, tracker, domain):
        raise RuntimeError("the warehouse system is down")
"""


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(requests.ConnectionError):
            if result := condition():
                return result
        time.sleep(0.1)
    pytest.fail(f"Still not so after {seconds} s.")


class Shop:
    def __init__(self, root, site):
        self.root = root
        self.environment = os.environ | {"PYTHONPATH": str(site), "RASA_TELEMETRY_ENABLED": "false"}
        self.environment["XIAODA_NOW"] = "2027-03-10T14:20"

    def command(self, program, *arguments, check=True, **options):
        done = subprocess.run(
            [BIN / program, *arguments],
            cwd=self.root,
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=600,
            **options,
        )
        assert done.returncode == 0 or not check, done.stdout + done.stderr
        return done

    def start(self, program, *arguments, **options):
        command = [BIN / program, *map(str, arguments)]
        return subprocess.Popen(command, cwd=self.root, env=self.environment, **options)

    def edit(self, name, old, new):
        text = (self.root / name).read_text()
        assert old in text
        (self.root / name).write_text(text.replace(old, new))

    def serve(self, address=None):
        return Running(self, address or Address.unused())


class Running:
    wait_for = staticmethod(wait_for)

    def __init__(self, shop, address):
        self.address = address
        self.log = shop.root / f"run-{self.address.port}.log"
        with self.log.open("w") as log:
            self.process = shop.start(
                "xiaoda", "run", "--port", self.address.port, stdout=log, stderr=log
            )
        wait_for(lambda: "is ready" in self.log.read_text() or self.process.poll() is not None)
        assert self.process.poll() is None, self.log.read_text()
        self.token = (shop.root / "var/api_token").read_text()
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(30)

    def request(self, method, path, **options):
        options.setdefault("headers", self.headers)
        with requests.Session() as session:
            session.trust_env = False
            return session.request(method, self.address.url + path, timeout=60, **options)

    def post(self, **options):
        return self.request("POST", "/webhooks/rest/webhook", **options)

    def customer(self):
        sender = f"顾客/{uuid.uuid4().hex}"

        def say(text, **fields):
            return self.post(json={"sender": sender, "message": text, **fields}).json()

        say.waiting = lambda: self.request("GET", f"/webhooks/rest/outbox/{sender}").json()
        return say

    def servers(self):
        children = psutil.Process(self.process.pid).children()
        return {child.cmdline()[3]: child for child in children}


@pytest.fixture(scope="session")
def wheel_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    generated = shutil.ignore_patterns(".*", "var", "models", "build", "results", "*.egg-info")
    source = shutil.copytree(Path.cwd(), folder / "source", ignore=generated)
    build = [BIN / "uv", "build", "--wheel", "--python", sys.executable, "--out-dir", folder]
    subprocess.run(build, cwd=source, check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


@pytest.fixture(scope="session")
def shop(tmp_path_factory, wheel_site, documented_task):
    """With the small FAQ beside the demo, an eleventh task, and an action of its own that fails."""
    shop = Shop(tmp_path_factory.mktemp("live"), wheel_site)
    shop.command("xiaoda", "init", ".")
    (shop.root / "actions/broken.py").write_text(OWN_ACTION)
    shop.edit("domain.yml", "intents:\n", "intents:\n  - stocktake\n")
    shop.edit("domain.yml", "actions:\n", "actions:\n  - action_broken\n")
    shop.edit(
        "data/business_rules.yml",
        "intents:\n",
        "intents:\n  - {intent: stocktake, phrases: 盘点}\n",
    )
    (shop.root / "data/own.yml").write_text(
        "version: '3.1'\nnlu:\n- intent: stocktake\n  examples: |\n    - 盘点仓库\n    - 开始盘点\n"
        "rules:\n- rule: Own\n  steps:\n  - intent: stocktake\n  - action: action_broken\n"
    )
    (shop.root / "data/tasks/gift_wrap.yml").write_text(documented_task)
    shop.command("xiaoda", "kb", "import", Path("tests/data/small_faq.csv").resolve())
    shop.command("xiaoda", "train")
    return shop


@pytest.fixture(scope="module")
def running(shop):
    with shop.serve() as running:
        yield running
