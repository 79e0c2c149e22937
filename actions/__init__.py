"""rasa-sdk adapters. They are installed as `xiaoda.actions`."""

import os

from .turn import TURN_ACTIONS

__all__ = ["TURN_ACTIONS"]

# rasa-sdk would listen on every address, and it checks no token.
os.environ.setdefault("SANIC_HOST", "127.0.0.1")
