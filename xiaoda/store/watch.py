"""Keeping something in memory up to date with the database."""

import logging
import threading
import time
from collections.abc import Callable

logger = logging.getLogger(__name__)

_POLL_SECONDS = 0.2
_RETRY_SECONDS = 5


def watch(name: str, revision: Callable[[], object], load: Callable[[], None]) -> None:
    """Load now, and again in the background whenever the revision changes."""

    def follow(loaded: object) -> None:
        while True:
            time.sleep(_POLL_SECONDS)
            try:
                if (current := revision()) != loaded:
                    load()
                    loaded = current
            except Exception:
                logger.exception("The %s could not be updated; trying again.", name)
                time.sleep(_RETRY_SECONDS)

    first = revision()
    load()
    threading.Thread(target=follow, args=[first], name=name, daemon=True).start()
