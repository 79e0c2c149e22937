"""Training whatever is out of date."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from threadpoolctl import threadpool_limits

from xiaoda.assistant import Assistant
from xiaoda.chitchat.upkeep import train_if_out_of_date
from xiaoda.encoders.prepare import Pretrained
from xiaoda.errors import XiaodaError
from xiaoda.fingerprint import digest, digest_code, digest_files
from xiaoda.progress import announce
from xiaoda.rules.book import RuleBook
from xiaoda.serving import rasa_process
from xiaoda.serving.template import refresh_assistant
from xiaoda.tasks.catalog import tasks_that_are_on
from xiaoda.tasks.declaration import read_declarations
from xiaoda.text.lexicon import Lexicon
from xiaoda.voice.transcriber import prepare_voice
from xiaoda.yaml_file import read_mapping

_TRAINING_FILES = ["config.yml", "domain.yml", "data/**/*.y*ml", "custom_components/**/*.py"]


def bring_up_to_date(assistant: Assistant, *, force: bool = False) -> Path:
    """Prepare the encoders, the indexes and the models; return the model to serve."""
    for notice in [*refresh_assistant(assistant.home.root), *assistant.notices()]:
        announce(notice)
    tasks_that_are_on(assistant, assistant.settings)  # A slip is told before a minute's training.
    _check_rule_intents(assistant)
    encoders = [Pretrained.for_characters, Pretrained.for_sentences]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda encoder: encoder(assistant.settings).prepared(), encoders))
    prepare_voice(assistant.settings)
    with FileLock(assistant.home.state("training.lock")):
        # A model is named by its inputs and its own bytes, so that a stale or damaged one, or
        # one from a plain `rasa train nlu`, is never served for being the newest.
        prefix = f"xiaoda-{_inputs_digest(assistant)}"
        for model in assistant.home.models.glob(f"{prefix}-*.tar.gz"):
            if model.name == _name(prefix, model) and not force:
                _prepare_knowledge(assistant)
                return model
        return _train(assistant, prefix, force)


def _prepare_knowledge(assistant: Assistant) -> None:
    assistant.search.update()
    assistant.small_talk.update()
    train_if_out_of_date(assistant.small_talk.shelf, assistant.reader)


def _train(assistant: Assistant, prefix: str, force: bool) -> Path:
    announce("Training the model; this takes about two minutes...")
    home, started = assistant.home, time.monotonic()
    home.models.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=home.models) as scratch:
        options = ["--out", scratch, "--fixed-model-name", "candidate", *["--force"] * force]
        report = Path(scratch, "report.txt")
        with report.open("w") as output:
            # Small talk trains on one core meanwhile, and threads that share a core only spin.
            threads = max((os.cpu_count() or 1) - 1, 1)
            training = rasa_process.start(
                "rasa", "train", *options, folder=home.root, output=output, threads=threads
            )
        try:
            with threadpool_limits(1):
                _prepare_knowledge(assistant)
            training.wait()
        finally:
            rasa_process.stop(training)
        candidate = Path(scratch, "candidate.tar.gz")
        if not candidate.exists():
            raise XiaodaError(f"Training failed. {report.read_text().strip() or 'See above.'}")
        model = candidate.replace(home.models / _name(prefix, candidate))
    for older in set(home.models.glob("xiaoda-*-*.tar.gz")) - {model}:
        older.unlink()
    announce(f"Trained {model.relative_to(home.root)} in {time.monotonic() - started:.0f} s.")
    return model


def _name(prefix: str, model: Path) -> str:
    return f"{prefix}-{digest_files([model])[:8]}.tar.gz"


def _inputs_digest(assistant: Assistant) -> str:
    home = assistant.home
    files = [path for pattern in _TRAINING_FILES for path in sorted(home.root.glob(pattern))]
    files = [path for path in files if path.parent not in (home.tasks, home.chitchat)]
    lexicon = Lexicon.read(home.data)
    return digest(
        digest_files([*files, *_files_named_in_pipeline(home.root)]),
        # The rest of a task's file is read at the start, and needs no training.
        [(task.name, task.file.examples) for task in read_declarations(home.tasks)],
        digest_code("text", "encoders", "nlu", "rules", "components"),
        lexicon.words,
        lexicon.stop_words,
        Pretrained.for_characters(assistant.settings).fingerprint,
    )[:10]


def _files_named_in_pipeline(root: Path) -> list[Path]:
    """Such as the operator's word vectors or a second folder of word lists."""
    pipeline = read_mapping(root / "config.yml").get("pipeline") or []
    options = ("vectors", "file", "word_lists")
    named = [root / step[key] for step in pipeline for key in options if key in step]
    return [
        path for each in named for path in [each, *sorted(each.glob("**/*.txt"))] if path.is_file()
    ]


def _check_rule_intents(assistant: Assistant) -> None:
    """The component passes over a rule for an unknown intent, which here can only be a slip."""
    home = assistant.home
    if not home.rules_file.exists():
        return
    declared = read_mapping(home.root / "domain.yml").get("intents") or []
    known = {
        name for intent in declared for name in ([intent] if isinstance(intent, str) else intent)
    }
    known |= {task.name for task in read_declarations(home.tasks)}
    for number, rule in enumerate(RuleBook.read(home.rules_file).intents, 1):
        if rule.intent not in known:
            raise XiaodaError(
                f"{home.rules_file}: intents: item {number}: '{rule.intent}' is not an intent in "
                "domain.yml. Correct the name, or add the intent with some examples."
            )
