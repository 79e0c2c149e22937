"""One assistant's parts, put together from its folder. Each is made when it is first needed."""

import os
import secrets
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from xiaoda.clock import Clock
from xiaoda.errors import XiaodaError
from xiaoda.faq.sheet import read_sheet
from xiaoda.faq.shelf import Changes, FaqShelf
from xiaoda.fingerprint import digest_files
from xiaoda.home import Home
from xiaoda.rules.book import RuleBook
from xiaoda.rules.shelf import RuleShelf
from xiaoda.settings import Settings
from xiaoda.store.database import Database, record_fact
from xiaoda.text.lexicon import Lexicon

if TYPE_CHECKING:
    from xiaoda.faq.search import FaqSearch

_SEEDED = "seeded"
_DEMO_ENDED = "demo ended"
_DEMO_FILE = "demo.csv"
_DEMO_PHONE = "400-000-0000"


class Assistant:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.settings = Settings.read(home.settings_file)
        self.clock = Clock(self.settings.time_zone)
        self.database = Database(home.state("xiaoda.db"))
        self.faq = FaqShelf(self.database)
        self.rules = RuleShelf(self.database)
        with FileLock(home.state("seed.lock")):
            if not self.database.fact(_SEEDED):
                self._seed()

    @cached_property
    def search(self) -> "FaqSearch":
        # These libraries load slowly, so only what searches imports them.
        from xiaoda.faq.question import QuestionReader
        from xiaoda.faq.search import FaqSearch

        reader = QuestionReader(Lexicon.read(self.home.data), self.settings)
        return FaqSearch(self.faq, reader, self.home.state("faq.index"))

    @cached_property
    def api_token(self) -> str:
        if token := os.environ.get("XIAODA_API_TOKEN", "").strip():
            return token
        path = self.home.state("api_token")
        with FileLock(f"{path}.lock"):
            if not (path.exists() and path.read_text().strip()):
                path.touch(mode=0o600)
                path.write_text(secrets.token_urlsafe(32))
            return path.read_text().strip()

    def is_demo(self) -> bool:
        """Whether orders and timetables are made up. Only `end_demo` ends that."""
        return not self.database.fact(_DEMO_ENDED)

    def end_demo(self) -> int:
        """The number of demo entries that left the FAQ."""
        self._record(_DEMO_ENDED, "yes")
        return self.faq.remove_demo()

    def import_faq(
        self, path: Path, *, alone: bool = False, force: bool = False
    ) -> tuple[Changes, list[str]]:
        """What the import changed, and its notes on the file."""
        sheet = read_sheet(path)
        is_seed = path.resolve() in map(Path.resolve, self._faq_files())
        is_demo = is_seed and path.name == _DEMO_FILE
        entries = [replace(entry, is_demo=is_demo) for entry in sheet.entries]
        try:
            changes = self.faq.put(entries, alone=alone, force=force)
        except XiaodaError as error:
            raise XiaodaError(f"{path}: {error}") from error
        if is_seed:
            self._record(f"imported {path.name}", digest_files([path]))
        return changes, sheet.notes

    def notices(self) -> Iterator[str]:
        """What the operator may not expect: the demo is on, or a file's change is not in effect."""
        has_demo = self.faq.has_demo()
        if has_demo or self.is_demo():
            made_up = "answers, orders and timetables" if has_demo else "orders and timetables"
            yield (
                f"The demo is on: its {made_up} are made up and marked 【演示】. "
                "End it: xiaoda demo off"
            )
        elif self.settings.shop_phone == _DEMO_PHONE:
            yield f"Customers are given the phone number {_DEMO_PHONE}. Put yours in settings.yml."
        commands = {
            path: "kb import"
            for path in self._faq_files()
            if self.database.fact(f"imported {path.name}") != digest_files([path])
            and (has_demo or path.name != _DEMO_FILE)
        }
        rules_file = self.home.rules_file
        if rules_file.exists() and not self.rules.holds(RuleBook.read(rules_file).answers):
            commands[rules_file] = "rules import"
        for path, command in commands.items():
            name = path.relative_to(self.home.root)
            yield f"{name} has changed since it was imported. To apply it: xiaoda {command} {name}"

    def _seed(self) -> None:
        for path in self._faq_files():
            self.import_faq(path)
        if self.home.rules_file.exists():
            self.rules.replace(RuleBook.read(self.home.rules_file).answers)
        self._record(_SEEDED, "yes")

    def _faq_files(self) -> list[Path]:
        """Less hidden files, and the lock files that Excel leaves beside an open workbook."""
        return sorted(path for path in self.home.data.glob("faq/[!.~]*") if path.is_file())

    def _record(self, name: str, value: str) -> None:
        with self.database.writing() as connection:
            record_fact(connection, name, value)


@cache
def current_assistant() -> Assistant:
    """The assistant in the current folder, shared by everything in the process."""
    return Assistant(Home.current())
