"""Limits on how often one customer, address or login may do something."""

import ipaddress
import re
import time


class Rate:
    """`count` in `seconds` for each key, at once or spread out (generic cell rate algorithm)."""

    def __init__(self, count: int, seconds: float) -> None:
        self._interval, self._seconds = seconds / count, seconds
        self._rested_at: dict[object, float] = {}
        self._sweep_at = 0.0

    def allows(self, key: object) -> bool:
        """Count one more, unless that would pass the limit."""
        now = time.monotonic()
        if now > self._sweep_at:
            self._rested_at = {key: at for key, at in self._rested_at.items() if at > now}
            self._sweep_at = now + self._seconds
        rested_at = max(self._rested_at.get(key, now), now) + self._interval
        if rested_at - now > self._seconds + 1e-6:
            return False
        self._rested_at[key] = rested_at
        return True

    def give_back(self, key: object) -> None:
        """Uncount one that was allowed, as a login that proved right."""
        if key in self._rested_at:
            self._rested_at[key] -= self._interval


def network_of(hop: str) -> str | None:
    """An IPv4 address, or the /64 that one IPv6 subscriber has to choose from."""
    with_port = re.fullmatch(r"\[(.+)\](?::\d+)?|([\d.]+):\d+", hop.strip())
    try:
        address = ipaddress.ip_address(with_port[1] or with_port[2] if with_port else hop.strip())
    except ValueError:
        return None
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
