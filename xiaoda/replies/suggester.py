"""Suggestions for a long-running server, from whichever model was trained last."""

import logging
from collections.abc import Sequence
from threading import Lock
from typing import TYPE_CHECKING

from xiaoda.errors import XiaodaError
from xiaoda.home import Home
from xiaoda.replies.archive import model_file
from xiaoda.settings import Settings

if TYPE_CHECKING:
    from xiaoda.replies.ranker import Ranker

_log = logging.getLogger(__name__)


class Suggester:
    """Loads nothing until there is a model and a call. Threads may share one."""

    def __init__(self, home: Home, settings: Settings) -> None:
        self._home, self._settings = home, settings
        self._ranker: Ranker | None = None
        self._loaded: tuple[int, ...] | None = None
        self._loading = Lock()

    def suggest(self, context: Sequence[str]) -> list[str]:
        """Up to three different replies, best first, to these turns, oldest first."""
        ranker = self._current()
        return ranker.suggest(context) if ranker else []

    def _current(self) -> "Ranker | None":
        with self._loading:
            try:
                status = model_file(self._home).stat()
            except FileNotFoundError:
                self._ranker = self._loaded = None
                return None
            version = (status.st_ino, status.st_mtime_ns, status.st_size)
            if version != self._loaded:
                self._load()
                self._loaded = version
            return self._ranker

    def _load(self) -> None:
        # These libraries load slowly, and many shops never train a model.
        from xiaoda.replies.ranker import Ranker

        try:
            self._ranker = Ranker(self._home, self._settings)
        except XiaodaError as error:
            # The desk works without suggestions, and an earlier model is better than none.
            _log.warning("%s", error)
