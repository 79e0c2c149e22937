"""What is remembered for a while only."""

import time
from collections import OrderedDict
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Recent(Generic[Value]):
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._kept: OrderedDict[object, tuple[float, Value]] = OrderedDict()

    def setdefault(self, key: object, value: Value) -> Value:
        now = time.monotonic()
        while self._kept and next(iter(self._kept.values()))[0] < now:
            self._kept.popitem(last=False)
        return self._kept.setdefault(key, (now + self._seconds, value))[1]

    def forget(self, key: object) -> None:
        self._kept.pop(key, None)
