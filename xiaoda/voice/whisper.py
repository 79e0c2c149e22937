"""Whisper, kept from inventing words."""

import os
from pathlib import Path

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.transcribe import Segment
from faster_whisper.vad import get_speech_timestamps
from opencc import OpenCC

from xiaoda.errors import RefusedError, XiaodaError
from xiaoda.voice.audio import SAMPLE_RATE, samples_of
from xiaoda.voice.limits import NOT_HEARD

#: Whisper goes on in the manner of its prompt: Simplified Chinese, with punctuation.
_PROMPT = "以下是普通话的句子。"
#: When it cannot make out the speech, it may say the prompt back in other words.
_ECHO = "普通话的句子"
#: Above this a text is a few words said over and over; the value is from Whisper's paper.
_LOOPING_COMPRESSION = 2.4
#: Faster than anyone speaks. It cuts short a model that has begun to loop.
_TOKENS_A_SECOND, _MOST_TOKENS = 16, 400


class Whisper:
    def __init__(self, folder: Path) -> None:
        threads = min(4, max(1, (os.cpu_count() or 1) // 2))  # The rest keep answering text.
        try:
            self._model = WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=threads)
        except (RuntimeError, ValueError) as error:
            raise XiaodaError(f"{folder}: is not a Whisper model ({error}).") from error
        if "zh" not in self._model.supported_languages:
            raise XiaodaError(f"{folder}: knows only English. Use a multilingual Whisper.")
        self._simplifier = OpenCC("t2s")

    def recognise(self, recording: bytes) -> str:
        speech = _speech_in(samples_of(recording))
        segments, _ = self._model.transcribe(
            speech,
            language="zh",
            initial_prompt=_PROMPT,
            temperature=0,
            condition_on_previous_text=False,
            max_new_tokens=min(_MOST_TOKENS, _TOKENS_A_SECOND * (len(speech) // SAMPLE_RATE + 2)),
        )
        heard = "".join(segment.text for segment in segments if _is_sound(segment))
        text = self._simplifier.convert(heard).replace("\ufffd", "").strip()
        if not any(map(str.isalnum, text)) or _ECHO in text:
            raise RefusedError(NOT_HEARD)
        return text


def _speech_in(samples: np.ndarray) -> np.ndarray:
    """Given silence or noise, Whisper recites the credits of the subtitles that it learnt from."""
    if spans := get_speech_timestamps(samples):
        return np.concatenate([samples[span["start"] : span["end"]] for span in spans])
    raise RefusedError(NOT_HEARD)


def _is_sound(segment: Segment) -> bool:
    return segment.compression_ratio <= _LOOPING_COMPRESSION
