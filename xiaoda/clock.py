"""The assistant's clock."""

import os
import time
from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

from xiaoda.errors import XiaodaError

#: When XIAODA_NOW was true, in Unix time. It lets several processes keep one pretended clock.
STARTED_AT_VARIABLE = "XIAODA_CLOCK_STARTED_AT"


class Clock:
    """Local time. It runs on from XIAODA_NOW if that is set, for tests."""

    def __init__(self, time_zone: str) -> None:
        self._zone = ZoneInfo(time_zone)
        self._shift = timedelta()
        if pretended := os.environ.get("XIAODA_NOW"):
            try:
                start = datetime.fromisoformat(pretended).replace(tzinfo=self._zone)
            except ValueError:
                raise XiaodaError(
                    f"XIAODA_NOW: '{pretended}' is not a time. Write it as 2027-01-04T10:00."
                ) from None
            started_at = float(os.environ.get(STARTED_AT_VARIABLE, time.time()))
            self._shift = timedelta(seconds=start.timestamp() - started_at)

    def now(self) -> datetime:
        return (datetime.now(timezone.utc) + self._shift).astimezone(self._zone)

    def local(self) -> datetime:
        """What the clock on the wall shows, with no zone."""
        return self.now().replace(tzinfo=None)
