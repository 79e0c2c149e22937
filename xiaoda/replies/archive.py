"""The masked dialogues that have been taught, kept so that each training adds to the last."""

import json
import os
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

from xiaoda.errors import XiaodaError
from xiaoda.home import Home
from xiaoda.replies.dialogue import Dialogue, Turn


def model_file(home: Home) -> Path:
    return home.models / "replies.pickle"


def archive_file(home: Home) -> Path:
    return home.state("replies.json")


def read_archive(home: Home) -> list[Dialogue]:
    """Oldest first."""
    path = archive_file(home)
    try:
        return [tuple(Turn(*turn) for turn in turns) for turns in json.loads(path.read_bytes())]
    except FileNotFoundError:
        return []
    except (OSError, ValueError, TypeError) as error:
        raise XiaodaError(
            f"{path}: cannot be read ({error}). Put a backup in its place, or begin anew: "
            "xiaoda replies train --replace FILE..."
        ) from error


def write_archive(home: Home, dialogues: list[Dialogue]) -> None:
    lines = ",\n".join(json.dumps(dialogue, ensure_ascii=False) for dialogue in dialogues)
    replace_file(archive_file(home), f"[\n{lines}\n]\n".encode(errors="replace"))


def distinct(dialogues: Iterable[Dialogue]) -> list[Dialogue]:
    """Less repeats, and less any that is only the start of another, as when a chat has gone on."""
    once = dict.fromkeys(dialogues)
    begun = {first for first, then in pairwise(sorted(once)) if then[: len(first)] == first}
    return [dialogue for dialogue in once if dialogue not in begun]


def replace_file(path: Path, content: bytes) -> None:
    """Whole or not at all, and readable by its owner alone. The caller holds the training lock."""
    unfinished = path.with_suffix(".unfinished")
    try:
        path.parent.mkdir(exist_ok=True)
        unfinished.touch(mode=0o600)
        with unfinished.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    except OSError as error:
        raise XiaodaError(
            f"{path}: cannot be written ({error.strerror}). Check its folder's permissions and "
            "the free disk space."
        ) from error
    finally:
        if unfinished.is_file():
            unfinished.unlink()
