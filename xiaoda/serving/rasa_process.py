"""How Rasa's programs are started: quietly, privately, and tied to this process."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import IO, Any

from xiaoda.clock import STARTED_AT_VARIABLE

_QUIET = {
    "LOG_LEVEL": "WARNING",
    "PYTHONWARNINGS": "ignore",
    "SQLALCHEMY_SILENCE_UBER_WARNING": "1",
    "TF_CPP_MIN_LOG_LEVEL": "3",
    "TF_ENABLE_ONEDNN_OPTS": "0",
    "SANIC_MOTD": "false",
    "SANIC_ACCESS_LOG": "false",
}
_PRIVATE = {"RASA_TELEMETRY_ENABLED": "false", "SANIC_HOST": "127.0.0.1"}
_ONE_CLOCK = {STARTED_AT_VARIABLE: str(time.time())}
_PR_SET_PDEATHSIG = 1


def start(
    module: str, *arguments: object, folder: Path, output: IO[Any] = sys.stderr, threads: int = 0
) -> subprocess.Popen[bytes]:
    """Run `python -m module`. Its own session keeps Ctrl-C for us, who stop it in order."""
    limit = {"OMP_NUM_THREADS": str(threads)} if threads else {}
    return subprocess.Popen(
        [sys.executable, "-m", "xiaoda.serving.quietly", module, *map(str, arguments)],
        cwd=folder,
        env=os.environ | _QUIET | _PRIVATE | _ONE_CLOCK | limit,
        stdin=subprocess.DEVNULL,
        stdout=output,
        start_new_session=True,
        preexec_fn=_die_with_parent if sys.platform == "linux" else None,
    )


def stop(process: subprocess.Popen[bytes], patience_seconds: float = 8) -> None:
    process.terminate()
    try:
        process.wait(patience_seconds)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def _die_with_parent() -> None:
    """A server that outlived a killed `xiaoda run` would keep its port from the next one."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
