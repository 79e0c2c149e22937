"""Parse a test file with the model in the current folder, and time each message."""

import asyncio
import json
import sys
import time
from pathlib import Path
from statistics import median

from rasa.core.agent import Agent
from rasa.utils.log_utils import configure_structlog


async def parse_all(tests: Path, output: Path) -> None:
    configure_structlog()  # As `rasa run` does; unconfigured, it prints every parse.
    agent = Agent.load("models")
    parses, seconds = [], []
    for line in tests.read_text(encoding="utf-8").splitlines():
        text = json.loads(line)["text"]
        started = time.perf_counter()
        parses.append(await agent.parse_message(text))
        seconds.append(time.perf_counter() - started)
    output.write_text(json.dumps([parses, 1000 * median(seconds)], default=float))


if __name__ == "__main__":
    asyncio.run(parse_all(Path(sys.argv[1]), Path(sys.argv[2])))
