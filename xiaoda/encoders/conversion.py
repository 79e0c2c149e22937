"""Downloading and converting a pretrained model, once for each machine."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from filelock import FileLock

#: A converter's exit status when the model could not be had.
UNAVAILABLE = 3


class Failure(NamedTuple):
    is_unavailable: bool
    cause: str


def made_once(folder: Path, make: Callable[[Path], None]) -> Path:
    """`make` creates the folder that it is given, which takes its place only when it is whole."""
    if folder.exists():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"), TemporaryDirectory(dir=folder.parent) as scratch:
        if not folder.exists():
            make(unfinished := Path(scratch, "model"))
            unfinished.rename(folder)
    return folder


def run_converter(module: str, *arguments: object) -> Failure | None:
    """In a process of its own, to keep its memory apart."""
    converter = subprocess.run(
        [sys.executable, "-m", module, *map(str, arguments)],
        env=os.environ | {"HF_HUB_DISABLE_TELEMETRY": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    if converter.returncode == 0:
        return None
    cause = (converter.stderr.strip() or f"exit status {converter.returncode}").splitlines()[-1]
    return Failure(converter.returncode == UNAVAILABLE, cause)
