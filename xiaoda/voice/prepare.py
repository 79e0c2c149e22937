"""Fetching a Whisper model and quantising it, once for each machine."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from xiaoda.errors import XiaodaError
from xiaoda.fingerprint import digest
from xiaoda.progress import announce

#: A model that has this file is in CTranslate2's format already.
WEIGHTS_FILE = "model.bin"
#: The converter's exit status when the model could not be had.
UNAVAILABLE = 3


def prepared(name: str, cache: Path) -> Path:
    """The folder that faster-whisper loads for this hub name or folder, made now if need be."""
    source = Path(name).expanduser()
    if (source / WEIGHTS_FILE).exists():
        return source
    # Reading gigabytes of weights at each start, to see whether they changed, would be slow.
    files = [(f.name, f.stat().st_size, f.stat().st_mtime) for f in sorted(source.glob("*.*"))]
    models = cache.expanduser() / "whisper"
    folder = models / f"{source.name}-{digest(name, files)}"
    if folder.exists():
        return folder
    models.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"), TemporaryDirectory(dir=models) as scratch:
        if not folder.exists():
            unfinished = Path(scratch, "model")
            _convert(str(source), unfinished)
            unfinished.rename(folder)
    return folder


def _convert(name: str, folder: Path) -> None:
    announce(f"Downloading and quantising the speech model {name} (once on this machine)...")
    converter = subprocess.run(
        [sys.executable, "-m", "xiaoda.voice.convert", name, str(folder)],
        env=os.environ | {"HF_HUB_DISABLE_TELEMETRY": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    if converter.returncode == 0:
        return
    cause = (converter.stderr.strip() or f"exit status {converter.returncode}").splitlines()[-1]
    if converter.returncode == UNAVAILABLE:
        raise XiaodaError(
            f"Could not download the speech model {name} ({cause}). Check whisper_model and the "
            "network. In mainland China, set HF_ENDPOINT to a Hugging Face mirror; or copy the "
            "model to a folder and name that folder in settings.yml."
        )
    raise XiaodaError(
        f"Could not quantise the speech model {name} ({cause}). whisper_model must name a "
        "multilingual Whisper, such as openai/whisper-small."
    )
