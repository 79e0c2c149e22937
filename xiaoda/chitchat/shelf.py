"""Where an assistant keeps its small talk: its own pairs, the corpora it learned, its model."""

import json
import logging
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from xiaoda.chitchat.cleaning import Cleaned, clean
from xiaoda.chitchat.corpus import read_corpus
from xiaoda.chitchat.pair import Pair
from xiaoda.chitchat.safety import Safety
from xiaoda.chitchat.seq2seq.generator import Generator
from xiaoda.errors import XiaodaError
from xiaoda.fingerprint import digest_files
from xiaoda.home import Home

logger = logging.getLogger(__name__)


class ChatShelf:
    def __init__(self, home: Home) -> None:
        self._own_folder = home.chitchat
        self.folder = home.state("chitchat")
        self.folder.mkdir(exist_ok=True)
        self.templates_file = self._own_folder / "templates.yml"
        self.model_file = home.models / "chitchat.zip"
        self._learned_file = self.folder / "learned.jsonl"

    def own_files(self) -> list[Path]:
        files = self._own_folder.glob("[!.~]*")
        return sorted(path for path in files if path.is_file() and path != self.templates_file)

    def own(self, safety: Safety) -> Cleaned:
        return clean(chain.from_iterable(map(read_corpus, self.own_files())), safety)

    def has_learned(self) -> bool:
        return self._learned_file.exists()

    def learned(self) -> list[Pair]:
        """The cleaned pairs of the corpora that `chitchat train` was given."""
        if not self.has_learned():
            return []
        try:
            with self._learned_file.open(encoding="utf-8") as lines:
                return [Pair(p, r, tuple(context)) for *context, p, r in map(json.loads, lines)]
        except (ValueError, TypeError) as error:
            raise XiaodaError(
                f"{self._learned_file}: is damaged. Put a backup in its place, or name the corpora "
                "again: xiaoda chitchat train --replace FILE..."
            ) from error

    def keep_learned(self, pairs: Iterable[Pair]) -> None:
        dialogues = ([*pair.context, pair.prompt, pair.reply] for pair in pairs)
        if text := "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in dialogues):
            (unfinished := self._learned_file.with_suffix(".part")).write_text(text, "utf-8")
            unfinished.replace(self._learned_file)
        else:
            self._learned_file.unlink(missing_ok=True)

    def generator(self, encoder: str) -> Generator | None:
        """The model in service, if it is whole and reads this sentence encoder's vectors."""
        if not self.model_file.exists():
            return None
        try:
            generator = Generator.load(self.model_file)
        except Exception:  # A damaged archive or graph can raise anything.
            logger.warning("%s is damaged. `xiaoda train` makes it anew.", self.model_file)
            return None
        return generator if generator.card.encoder == encoder else None

    def own_digest(self) -> str:
        return digest_files(self.own_files())

    def pairs_digest(self) -> str:
        return digest_files([*self.own_files(), *filter(Path.exists, [self._learned_file])])

    def revision(self) -> object:
        """Cheap to poll. An edit of the own pairs waits for `xiaoda train`, like other data."""
        files = filter(Path.exists, [self.templates_file, self.model_file, self._learned_file])
        return [path.stat().st_mtime_ns for path in files]
