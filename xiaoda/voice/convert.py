"""Turning a Whisper checkpoint into int8 CTranslate2. Run as a process, for its memory's sake."""

import shutil
import sys
from pathlib import Path

from ctranslate2.converters import TransformersConverter
from huggingface_hub import snapshot_download

from xiaoda.encoders.conversion import UNAVAILABLE
from xiaoda.voice.prepare import WEIGHTS_FILE

#: Without these beside the weights, faster-whisper would ask the hub at every start.
_COMPANIONS = ["tokenizer.json", "preprocessor_config.json"]


def convert(name: str, folder: Path) -> None:
    source = Path(name) if Path(name).is_dir() else _downloaded(name)
    if (source / WEIGHTS_FILE).exists():
        shutil.copytree(source, folder)
    else:
        converter = TransformersConverter(str(source), copy_files=_COMPANIONS)
        converter.convert(str(folder), quantization="int8")


def _downloaded(name: str) -> Path:
    """A repository holds its weights in several formats, of which one will do."""
    wanted = ["*.json", "*.txt", WEIGHTS_FILE, "model.safetensors", "model-*.safetensors"]
    try:
        source = Path(snapshot_download(name, allow_patterns=wanted))
        if not any(source.glob("model*.safetensors")) and not (source / WEIGHTS_FILE).exists():
            snapshot_download(name, allow_patterns="pytorch_model*.bin")
    except Exception as error:  # The hub client lets each HTTP library's own errors through.
        print(str(error).strip().splitlines()[0], file=sys.stderr)
        sys.exit(UNAVAILABLE)
    return source


if __name__ == "__main__":
    convert(sys.argv[1], Path(sys.argv[2]))
