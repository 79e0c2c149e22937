"""`python -m xiaoda.console` serves the console of the assistant in the current folder."""

import argparse
import logging
import socket
import sys

from xiaoda.assistant import current_assistant
from xiaoda.console.app import create_app
from xiaoda.errors import XiaodaError


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m xiaoda.console", description=__doc__)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=5006)
    parser.add_argument("--actions-url", default="http://127.0.0.1:5055")
    options = parser.parse_args()
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(name)s: %(message)s")
    family = socket.AF_INET6 if ":" in options.host else socket.AF_INET
    try:
        app = create_app(current_assistant(), options.actions_url)
        listener = socket.create_server((options.host, options.port), family=family)
    except (XiaodaError, OSError) as error:
        sys.exit(f"The console cannot start: {error}")
    app.run(sock=listener, access_log=False, motd=False)


if __name__ == "__main__":
    main()
