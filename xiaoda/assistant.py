"""One assistant's parts, put together from its folder. Each is made when it is first needed."""

import os
import secrets
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from xiaoda.clock import Clock
from xiaoda.errors import XiaodaError
from xiaoda.faq.plan import Plan, plan_import
from xiaoda.faq.sheet import read_sheet
from xiaoda.faq.shelf import FaqShelf
from xiaoda.fingerprint import digest_files
from xiaoda.graph.plan import GraphPlan, plan_graph_import
from xiaoda.graph.sheet import Shape, read_graph
from xiaoda.graph.shelf import GraphShelf
from xiaoda.home import Home
from xiaoda.rules.book import RuleBook
from xiaoda.rules.shelf import RuleShelf
from xiaoda.settings import Settings
from xiaoda.store.database import Database, record_fact
from xiaoda.text.lexicon import Lexicon

if TYPE_CHECKING:
    from xiaoda.chitchat.small_talk import SmallTalk
    from xiaoda.faq.question import QuestionReader
    from xiaoda.faq.search import FaqSearch
    from xiaoda.graph.graph import Graph

_SEEDED = "seeded"
_DEMO_ENDED = "demo ended"
_SEED_FOLDERS = {"faq": "kb import", "graph": "graph import"}
_DEMO_FILE = "demo.csv"
_DEMO_PHONE = "400-000-0000"


class Assistant:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.settings = Settings.read(home.settings_file)
        self.clock = Clock(self.settings.time_zone)
        self.database = Database(home.state("xiaoda.db"))
        self.faq = FaqShelf(self.database)
        self.things = GraphShelf(self.database)
        self.rules = RuleShelf(self.database)
        with FileLock(home.state("seed.lock")):
            if not self.database.fact(_SEEDED):
                self._seed()

    @cached_property
    def reader(self) -> "QuestionReader":
        # These libraries load slowly, so only what searches imports them.
        from xiaoda.faq.question import QuestionReader

        return QuestionReader(Lexicon.read(self.home.data), self.settings, self.home.state("index"))

    @cached_property
    def search(self) -> "FaqSearch":
        from xiaoda.faq.search import FaqSearch

        return FaqSearch(self.faq, self.reader, self.home.state("index"))

    @cached_property
    def small_talk(self) -> "SmallTalk":
        from xiaoda.chitchat.shelf import ChatShelf
        from xiaoda.chitchat.small_talk import SmallTalk

        return SmallTalk(ChatShelf(self.home), self.reader, self.settings, self.clock)

    @cached_property
    def graph(self) -> "Graph":
        from xiaoda.encoders.encoder import character_table
        from xiaoda.encoders.prepare import Pretrained
        from xiaoda.graph.graph import Graph

        return Graph(self.things, character_table(Pretrained.for_characters(self.settings)))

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
        self.things.remove_demo()
        return self.faq.remove_demo()

    def import_faq(
        self,
        path: Path,
        answers: Path | None = None,
        *,
        alone: bool = False,
        force: bool = False,
        dry_run: bool = False,
    ) -> Plan:
        sheet = read_sheet(path, answers)
        if self._is_demo_file(path):
            sheet.entries = [replace(entry, is_demo=True) for entry in sheet.entries]
        with self.faq.history.editing():
            try:
                plan = plan_import(sheet, self.faq, alone=alone, force=force)
            except XiaodaError as error:
                raise XiaodaError(f"{path}: {error}") from error
            if plan.changes_something and not dry_run:
                source = self._source(path)
                # Seeding may fall to any command, and most must not wait for an encoder.
                with self.search.changing(plan.new_questions()) if source else nullcontext():
                    self.faq.commit(plan.added, plan.changed, plan.removed, source)
        if not dry_run:
            self._record_import(path)
        return plan

    def import_graph(
        self, path: Path, shape: Shape | None = None, *, alone: bool = False, dry_run: bool = False
    ) -> GraphPlan:
        sheet, is_demo = read_graph(path, shape), self._is_demo_file(path)
        with self.things.history.editing():
            plan = plan_graph_import(sheet, self.things, alone=alone, is_demo=is_demo)
            if not dry_run:
                plan.commit(self.things, self._source(path))
                self._record_import(path)
        return plan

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
        demo_is_in = {"faq": has_demo, "graph": self.things.has_demo()}
        commands = {
            path: command
            for folder, command in _SEED_FOLDERS.items()
            for path in self._seeds(folder)
            if self.database.fact(_import_of(path)) != digest_files([path])
            and (demo_is_in[folder] or path.name != _DEMO_FILE)
        }
        rules_file = self.home.rules_file
        if rules_file.exists() and not self.rules.holds(RuleBook.read(rules_file).answers):
            commands[rules_file] = "rules import"
        for path, command in commands.items():
            name = path.relative_to(self.home.root)
            yield f"{name} has changed since it was imported. To apply it: xiaoda {command} {name}"

    def _seed(self) -> None:
        for path in self._seeds("faq"):
            self.import_faq(path)
        for path in sorted(self._seeds("graph"), key=lambda path: path.name != _DEMO_FILE):
            self.import_graph(path)
        if self.home.rules_file.exists():
            self.rules.replace(RuleBook.read(self.home.rules_file).answers)
        self._record(_SEEDED, "yes")

    def _seeds(self, folder: str) -> list[Path]:
        """Less hidden files, and the lock files that Excel leaves beside an open workbook."""
        return sorted(path for path in self.home.data.glob(f"{folder}/[!.~]*") if path.is_file())

    def _is_seed(self, path: Path) -> bool:
        folders = (self.home.data / folder for folder in _SEED_FOLDERS)
        return path.resolve().parent in map(Path.resolve, folders)

    def _is_demo_file(self, path: Path) -> bool:
        return path.name == _DEMO_FILE and self._is_seed(path)

    def _source(self, path: Path) -> str:
        """Nothing while the database is being seeded, which cannot be undone."""
        return path.name if self.database.fact(_SEEDED) else ""

    def _record_import(self, path: Path) -> None:
        if self._is_seed(path):
            self._record(_import_of(path), digest_files([path]))

    def _record(self, name: str, value: str) -> None:
        with self.database.writing() as connection:
            record_fact(connection, name, value)


def _import_of(seed: Path) -> str:
    return f"imported {seed.resolve().parent.name}/{seed.name}"


@cache
def current_assistant() -> Assistant:
    """The assistant in the current folder, shared by everything in the process."""
    return Assistant(Home.current())
