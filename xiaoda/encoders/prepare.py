"""Fetching a pretrained encoder and quantising it, once for each machine."""

from dataclasses import dataclass
from pathlib import Path

from xiaoda.encoders.conversion import made_once, run_converter
from xiaoda.errors import XiaodaError
from xiaoda.fingerprint import digest, digest_files
from xiaoda.progress import announce
from xiaoda.settings import Settings

NETWORK_FILE = "network.onnx"
TOKENIZER_FILE = "tokenizer.json"
CHARACTERS_FILE = "characters.npz"

#: Raise this when the exported files change, so that old ones are made anew.
_FORMAT = 2
#: Deeper layers of Chinese BERT gain little, and each costs 0.55 ms a message.
_CHARACTER_LAYERS = 4


@dataclass(frozen=True)
class Pretrained:
    """A BERT-like model, by hub name or folder, cut to its first layers if `layers` is set."""

    name: str
    cache: Path
    layers: int | None = None

    @classmethod
    def for_sentences(cls, settings: Settings) -> "Pretrained":
        return cls(settings.sentence_encoder, settings.cache_dir)

    @classmethod
    def for_characters(cls, settings: Settings) -> "Pretrained":
        return cls(settings.character_encoder, settings.cache_dir, _CHARACTER_LAYERS)

    @property
    def fingerprint(self) -> str:
        local_files = sorted(Path(self.name).expanduser().glob("*.*"))
        return digest(
            self.name, self.layers, digest_files(filter(Path.is_file, local_files)), _FORMAT
        )

    def prepared(self) -> Path:
        """The folder of the exported model, made now if there is none."""
        encoders = self.cache.expanduser() / "encoders"
        return made_once(encoders / f"{Path(self.name).name}-{self.fingerprint}", self._export)

    def _export(self, folder: Path) -> None:
        announce(f"Downloading and quantising the encoder {self.name} (once on this machine)...")
        folder.mkdir()
        source, layers = Path(self.name).expanduser(), self.layers or 0
        if not (failure := run_converter("xiaoda.encoders.export", source, folder, layers)):
            return
        is_unavailable, cause = failure
        if is_unavailable:
            raise XiaodaError(
                f"Could not download the encoder {self.name} ({cause}). Check the name and the "
                "network. In mainland China, set HF_ENDPOINT to a Hugging Face mirror; or copy "
                "the model to a folder and name that folder in settings.yml."
            )
        raise XiaodaError(
            f"Could not quantise the encoder {self.name} ({cause}). It must be a BERT or "
            "XLM-RoBERTa model with a fast tokenizer, and 1 GB of disk must be free."
        )
