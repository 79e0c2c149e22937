"""What makes a serving process fast, once it has loaded its model."""

import gc
from typing import Any

from jsonschema import Draft7Validator
from threadpoolctl import threadpool_limits

_check_schema = Draft7Validator.check_schema
_checked_schemas: set[str] = set()


def tune_for_serving() -> None:
    # Rasa validates each action's reply, for which jsonschema checks the schema itself anew: a
    # fifth of a turn. Neither has an option against it.
    Draft7Validator.check_schema = staticmethod(_check_schema_once)
    # One message's matrices are too small to gain from threads, which spin after each use.
    threadpool_limits(1)
    # What is loaded by now stays for good. Rescanning it would pause a turn for 300 ms.
    gc.freeze()


def _check_schema_once(schema: Any) -> None:
    if (written := repr(schema)) not in _checked_schemas:
        _check_schema(schema)
        _checked_schemas.add(written)
