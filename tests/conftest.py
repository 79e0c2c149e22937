import os
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from xiaoda.assistant import Assistant
from xiaoda.faq.export import export_entries
from xiaoda.home import Home
from xiaoda.serving.template import create_assistant
from xiaoda.store.database import Database
from xiaoda.text.lexicon import Lexicon
from xiaoda.text.segment import Segmenter

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A developer's own settings must not reach the tests; where the encoders are kept may.
for variable in [name for name in os.environ if name.startswith("XIAODA_")]:
    if variable != "XIAODA_CACHE_DIR":
        del os.environ[variable]


@pytest.fixture(scope="session")
def segmenter():
    return Segmenter(Lexicon.read())


@pytest.fixture
def database(tmp_path):
    return Database(tmp_path / "test.db")


@pytest.fixture
def home(tmp_path):
    create_assistant(tmp_path / "shop")
    return Home(tmp_path / "shop")


@pytest.fixture
def load(tmp_path):
    """Imports entries into an assistant, by way of a file."""

    def load(assistant, entries, **options):
        export_entries(entries, tmp_path / "entries.jsonl")
        return assistant.import_faq(tmp_path / "entries.jsonl", **options)

    return load


@pytest.fixture(scope="session")
def small_shop(tmp_path_factory):
    """An assistant whose whole FAQ is tests/data/small_faq.csv. Tests only read from it."""
    root = tmp_path_factory.mktemp("small-shop")
    create_assistant(root)
    (root / "data/faq/demo.csv").unlink()
    (root / "data/graph/demo.csv").unlink()
    shutil.copy("tests/data/small_faq.csv", root / "data/faq")
    assistant = Assistant(Home(root))
    assistant.search.update()
    assistant.graph.update()
    return assistant


@pytest.fixture(scope="session")
def documented_task():
    """The task that docs/tasks.md has the operator add."""
    return re.search(
        r"```yaml\n(# data/tasks/gift_wrap.*?)```", Path("docs/tasks.md").read_text(), re.S
    )[1]
