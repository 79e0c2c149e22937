"""Turning a customer's speech into text, on this machine."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from xiaoda.errors import RefusedError, XiaodaError
from xiaoda.settings import Settings
from xiaoda.voice.limits import BUSY, MAX_AUDIO_BYTES, MAX_AUDIO_SECONDS, TOO_LONG
from xiaoda.voice.prepare import prepared

__all__ = ["MAX_AUDIO_BYTES", "MAX_AUDIO_SECONDS", "Transcriber", "prepare_voice", "transcriber_of"]

#: One is being heard while the others wait. Behind a longer queue, typing is quicker.
MAX_RECORDINGS_AT_ONCE = 4


class Transcriber:
    def __init__(self, recognise: Callable[[bytes], str]) -> None:
        self._recognise = recognise
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="whisper")
        self._recordings = 0

    async def transcribe(self, audio: bytes) -> str:
        """Raises `RefusedError` for what is too long, is not speech, or finds the queue full."""
        if len(audio) > MAX_AUDIO_BYTES:
            raise RefusedError(TOO_LONG)
        if self._recordings >= MAX_RECORDINGS_AT_ONCE:
            raise RefusedError(BUSY)
        self._recordings += 1
        try:
            return await asyncio.wrap_future(self._worker.submit(self._recognise, audio))
        finally:
            self._recordings -= 1


def prepare_voice(settings: Settings) -> Path | None:
    """The model's folder, or None when voice is off. The first call on a machine downloads it."""
    if not settings.whisper_model:
        return None
    if not find_spec("faster_whisper"):
        raise XiaodaError(
            "The setting whisper_model needs faster-whisper. Install Xiaoda with its extra, as "
            "xiaoda[voice], or leave whisper_model empty."
        )
    return prepared(settings.whisper_model, settings.cache_dir)


def transcriber_of(settings: Settings) -> Transcriber | None:
    """The one that all channels share. It loads the model, so call it at start."""
    folder = prepare_voice(settings)
    return _loaded(folder) if folder else None


@cache
def _loaded(folder: Path) -> Transcriber:
    from xiaoda.voice.whisper import Whisper

    return Transcriber(Whisper(folder).recognise)
