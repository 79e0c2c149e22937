"""Reading a text file in whichever encoding Chinese software saved it."""

from pathlib import Path

from charset_normalizer import from_bytes

from xiaoda.errors import XiaodaError

_ENCODINGS = ["utf_8", "gb18030", "utf_16"]


def read_text(path: Path) -> str:
    try:
        match = from_bytes(path.read_bytes(), cp_isolation=_ENCODINGS, threshold=1.0).best()
    except OSError as error:
        raise XiaodaError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error
    if match is None:
        raise XiaodaError(f"{path}: is not UTF-8, GBK or UTF-16 text. Save it as UTF-8.")
    return str(match)
