"""Writing a new assistant from the package's template, and keeping it up with upgrades."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from xiaoda.errors import XiaodaError
from xiaoda.fingerprint import digest_files

_PACKAGE = Path(__file__).parent.parent
#: A wheel carries the repository's own files; in a checkout they lie beside the package.
TEMPLATE = _PACKAGE / "template" if (_PACKAGE / "template").is_dir() else _PACKAGE.parent

_COPIED = ["*.yml", "data/**/*", "tests/test_stories.yml"]
_WRITTEN = {
    "actions/__init__.py": "from xiaoda.actions import *  # noqa: F403\n",
    "custom_components/__init__.py": "from xiaoda.components import *  # noqa: F403\n",
    ".gitignore": "/.rasa/\n/models/\n/results/\n/var/\n__pycache__/\n",
}
#: The digest of each file as it was copied, which tells an operator's edit from an old version.
_RECORD = ".xiaoda-template.json"


def create_assistant(folder: Path) -> None:
    sources = _sources()
    if taken := [name for name in [*sources, *_WRITTEN] if (folder / name).exists()]:
        raise XiaodaError(f"{folder}: already holds {taken[0]}. Choose a new or empty folder.")
    try:
        (folder / "models").mkdir(parents=True, exist_ok=True)
        for name, text in _WRITTEN.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text)
        (folder / _RECORD).write_text("{}")
        list(refresh_assistant(folder))
    except OSError as error:
        raise XiaodaError(f"{folder}: {error.strerror}. Choose another folder.") from error


def refresh_assistant(folder: Path) -> Iterator[str]:
    """Bring the files that the operator has not edited up to this release, telling of each."""
    if not (folder / _RECORD).exists():
        return
    copied = json.loads((folder / _RECORD).read_text())
    current = {name: digest_files([source]) for name, source in _sources().items()}
    for name in (name for name in current if current[name] != copied.get(name)):
        target = folder / name
        present = digest_files([target]) if target.exists() else None
        if present == copied.get(name):
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(TEMPLATE / name, target)
            yield f"{name} was brought up to this release."
        elif present and present != current[name]:
            yield f"{name} has your edits and was kept. This release's version: {TEMPLATE / name}"
    if current != copied:
        (folder / _RECORD).write_text(json.dumps(current, indent=2))


def _sources() -> dict[str, Path]:
    paths = (path for pattern in _COPIED for path in sorted(TEMPLATE.glob(pattern)))
    return {path.relative_to(TEMPLATE).as_posix(): path for path in paths if path.is_file()}
