import asyncio
import io
import os
import subprocess
import sys
import threading
from pathlib import Path

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from opencc import OpenCC

from tests.mocks.telegram import Telegram
from tests.mocks.wechat import WeChat
from xiaoda.channels.telegram import routes as telegram_routes
from xiaoda.channels.wechat import routes as wechat_routes
from xiaoda.errors import RefusedError, XiaodaError
from xiaoda.settings import Settings
from xiaoda.voice import audio, limits
from xiaoda.voice import transcriber as transcribing
from xiaoda.voice.audio import SAMPLE_RATE, samples_of
from xiaoda.voice.transcriber import Transcriber, prepare_voice, transcriber_of

MODEL, SAID = "openai/whisper-tiny", "这个多少钱？我想买一个。"
FORMATS = {
    "ogg": ("libopus", 48000),
    "webm": ("libopus", 48000),
    "mp4": ("aac", 44100),
    "amr": ("libopencore_amrnb", 8000),
    "wav": ("pcm_s16le", 16000),
}


def recording(samples, kind="wav"):
    frame = av.AudioFrame.from_ndarray(samples[None].astype(np.float32), "flt", "mono")
    frame.sample_rate, frame.pts, file = SAMPLE_RATE, 0, io.BytesIO()
    with av.open(file, "w", kind) as container:
        stream = container.add_stream(*FORMATS[kind], layout="mono")
        stream.bit_rate = 12200 if kind == "amr" else 48000
        container.mux([*stream.encode(frame), *stream.encode()])
    return file.getvalue()


def is_heard(text):
    """The smallest Whisper often mishears a synthetic voice, so a part will do."""
    return len(set(text) & set(SAID)) >= 4


def silence(seconds):
    return np.zeros(seconds * SAMPLE_RATE)


@pytest.fixture(scope="module")
def speech():
    command = ["espeak-ng", "-v", "cmn-latn-pinyin", "-s", "150", "--stdout", SAID]
    return samples_of(subprocess.run(command, capture_output=True, check=True).stdout)


@pytest.fixture(scope="module")
def settings():
    cache = os.environ.get("XIAODA_CACHE_DIR", Settings().cache_dir)
    return Settings(whisper_model=MODEL, cache_dir=cache)


def test_speech_becomes_simplified_chinese(settings, speech):
    text = asyncio.run(transcriber_of(settings).transcribe(recording(speech, "webm")))
    assert is_heard(text) and OpenCC("t2s").convert(text) == text


@pytest.mark.parametrize("loudness", [0, 0.05])
def test_silence_and_noise_are_given_no_words(settings, loudness):
    noise = np.random.default_rng(0).normal(0, loudness, 3 * SAMPLE_RATE)
    with pytest.raises(RefusedError, match=limits.NOT_HEARD):
        asyncio.run(transcriber_of(settings).transcribe(recording(noise)))


def test_a_telegram_voice_note_is_heard_before_what_follows(open_shop, serve_channel, speech):
    with Telegram() as telegram:
        serve_channel(
            telegram_routes.blueprint, open_shop(**telegram.settings, whisper_model=MODEL)
        )
        customer = telegram.customer()
        customer.send_voice(recording(speech, "ogg"))
        customer.send_voice(recording(silence(1), "ogg"))
        customer.say("再见")
        customer.wait_for("收到再见", seconds=120)
    assert is_heard(customer.texts[0]) and customer.texts[1:] == [limits.NOT_HEARD, "收到再见"]


def test_a_wechat_voice_message_is_heard(open_shop, serve_channel, speech):
    with WeChat() as wechat:
        assistant = open_shop(**wechat.settings, whisper_model=MODEL)
        wechat.connect(serve_channel(wechat_routes.blueprint, assistant).url)
        customer = wechat.customer()
        customer.send_voice(recording(speech))  # As AMR, this voice is too poor for this model.
        assert is_heard(customer.wait_for("收到", seconds=120).text)


@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_is_decoded(speech, kind):
    samples = samples_of(recording(speech, kind))
    assert len(samples) == pytest.approx(len(speech), abs=SAMPLE_RATE / 5)
    assert samples.std() == pytest.approx(speech.std(), rel=0.4)


def test_a_long_recording_is_refused_before_it_is_all_decoded(monkeypatch):
    assert len(samples_of(recording(silence(60)))) == 60 * SAMPLE_RATE
    pieces = audio._decoded(recording(silence(120)))
    monkeypatch.setattr(audio, "_decoded", lambda _: pieces)
    with pytest.raises(RefusedError, match=limits.TOO_LONG):
        samples_of(b"")
    assert sum(map(len, pieces)) > 55 * SAMPLE_RATE


def test_a_playlist_is_not_followed(tmp_path, monkeypatch, speech):
    monkeypatch.chdir(tmp_path)
    Path("private.wav").write_bytes(recording(speech))
    with pytest.raises(RefusedError, match=limits.NOT_AUDIO):
        samples_of(b"ffconcat version 1.0\nfile private.wav\n")


@given(st.sampled_from([b"", b"OggS", b"RIFF", b"\x1aE\xdf\xa3", b"\0\0\0\x18ftyp"]), st.binary())
def test_what_is_not_audio_is_refused(opening, rest):
    with pytest.raises(RefusedError, match=limits.NOT_AUDIO):
        samples_of(opening + rest)


def test_a_full_queue_or_a_large_file_is_refused_and_the_rest_are_heard_in_turn():
    may_go_on = threading.Event()
    transcriber = Transcriber(lambda sound: may_go_on.wait(30) and sound.decode())

    async def rush():
        sounds = [b"1", b"2", b"3", b"4", b"5", bytes(limits.MAX_AUDIO_BYTES + 1)]
        tasks = [asyncio.create_task(transcriber.transcribe(sound)) for sound in sounds]
        await asyncio.wait(tasks[-2:])
        may_go_on.set()
        results = await asyncio.gather(*tasks, return_exceptions=True)
        return [*map(str, results), await transcriber.transcribe(b"6")]

    assert asyncio.run(rush()) == ["1", "2", "3", "4", limits.BUSY, limits.TOO_LONG, "6"]


def test_a_converted_folder_is_used_as_it_is_and_by_all_channels(settings):
    folder = prepare_voice(settings)
    assert transcriber_of(Settings(whisper_model=str(folder))) is transcriber_of(settings)


def test_a_missing_extra_is_explained(settings, monkeypatch):
    monkeypatch.setattr(transcribing, "find_spec", lambda name: None)
    with pytest.raises(XiaodaError, match=r"xiaoda\[voice\]"):
        transcriber_of(settings)


def test_a_folder_with_a_broken_model_is_explained(tmp_path):
    (tmp_path / "model.bin").write_bytes(bytes(16))
    with pytest.raises(XiaodaError, match="not a Whisper model"):
        transcriber_of(Settings(whisper_model=str(tmp_path)))


def test_with_voice_off_nothing_of_whisper_is_imported():
    script = (
        "import sys, xiaoda.settings as s, xiaoda.voice.transcriber as t;"
        "assert t.transcriber_of(s.Settings()) is None;"
        "assert not {'av', 'ctranslate2', 'faster_whisper'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
