"""Decoding a recording into the samples that Whisper hears."""

import io
from collections.abc import Iterator

import av
import numpy as np

from xiaoda.errors import RefusedError
from xiaoda.voice.limits import MAX_AUDIO_SECONDS, NOT_AUDIO, TOO_LONG

SAMPLE_RATE = 16_000
#: A recorder that stops at the limit runs a little past it.
_MAX_SAMPLES = (MAX_AUDIO_SECONDS + 1) * SAMPLE_RATE
#: FFmpeg also reads playlists, which could make it open files and addresses of a sender's choice.
_FORMATS = {"format_whitelist": "ogg,matroska,mov,amr,wav,mp3", "protocol_whitelist": "none"}


def samples_of(recording: bytes) -> np.ndarray:
    """Mono, from -1 to 1. The length that a file states is not trusted; browsers state none."""
    pieces, count = [], 0
    try:
        for piece in _decoded(recording):
            pieces.append(piece)
            if (count := count + len(piece)) > _MAX_SAMPLES:
                raise RefusedError(TOO_LONG)
    except (av.FFmpegError, ValueError, OSError) as error:
        raise RefusedError(NOT_AUDIO) from error
    if not count:
        raise RefusedError(NOT_AUDIO)
    return np.concatenate(pieces).astype(np.float32) / 2**15


def _decoded(recording: bytes) -> Iterator[np.ndarray]:
    resampler = av.AudioResampler("s16", "mono", SAMPLE_RATE)
    with av.open(io.BytesIO(recording), "r", options=_FORMATS, metadata_errors="ignore") as file:
        for frame in file.decode(audio=0) if file.streams.audio else ():
            for resampled in resampler.resample(frame):
                yield resampled.to_ndarray()[0]
