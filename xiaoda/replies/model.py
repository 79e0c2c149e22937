"""All that training leaves, in one file that is replaced whole or not at all."""

import pickle
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from xiaoda.encoders.prepare import Pretrained
from xiaoda.errors import XiaodaError
from xiaoda.replies.archive import replace_file
from xiaoda.replies.matcher import Matcher
from xiaoda.replies.precedents import Precedents

#: Raise this when what is pickled changes, so that an old model is refused and not misread.
_FORMAT = 1
_REMEDY = "Make it anew from the kept dialogues: xiaoda replies train"


@dataclass(frozen=True)
class Model:
    precedents: Precedents
    matcher: Matcher
    weights: np.ndarray
    #: By spelling: each stored turn's vector, and each reply as an agent last wrote it, masked.
    meanings: dict[str, np.ndarray]
    written: dict[str, str]

    def save(self, path: Path, encoder: Pretrained) -> None:
        replace_file(path, pickle.dumps((_FORMAT, encoder.fingerprint)) + pickle.dumps(self))

    @staticmethod
    def load(path: Path, encoder: Pretrained) -> "Model | None":
        """None if nothing is trained."""
        try:
            with path.open("rb") as file:
                if pickle.load(file) == (_FORMAT, encoder.fingerprint):
                    return pickle.load(file)
        except FileNotFoundError:
            return None
        except Exception as error:  # A damaged pickle can raise anything.
            raise XiaodaError(f"{path}: cannot be read ({error}). {_REMEDY}") from error
        raise XiaodaError(f"{path}: is for another release or sentence encoder. {_REMEDY}")
