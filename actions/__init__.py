"""rasa-sdk adapters. They are installed as `xiaoda.actions`."""

import os

from .alarm_form import AlarmFormAction
from .answer import AnswerAction

__all__ = ["AlarmFormAction", "AnswerAction"]

# rasa-sdk would listen on every address, and it checks no token.
os.environ.setdefault("SANIC_HOST", "127.0.0.1")
