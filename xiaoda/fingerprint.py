"""Digests that tell whether something derived is out of date."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent
#: Public word vectors run to gigabytes, too much to read at every start.
_MAX_HASHED_BYTES = 200 * 2**20


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def digest_files(paths: Iterable[Path]) -> str:
    """Contents count and places do not, so that a moved folder is still up to date."""
    return digest(*map(_identity, paths))


def _identity(path: Path) -> object:
    status = path.stat()
    if status.st_size > _MAX_HASHED_BYTES:
        return status.st_size, status.st_mtime
    return hashlib.sha256(path.read_bytes()).digest()


@cache
def digest_code(*packages: str) -> str:
    """Changes when an upgrade changes the code or word lists of these Xiaoda packages."""
    files = [path for package in packages for path in sorted((_PACKAGE / package).rglob("*"))]
    return digest_files(path for path in files if path.suffix in (".py", ".txt"))
