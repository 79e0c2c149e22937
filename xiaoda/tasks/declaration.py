"""A task as its file in data/tasks declares it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import validator

from xiaoda.errors import XiaodaError
from xiaoda.yaml_file import StrictModel, checked, read_mapping

_NAME = re.compile("[a-z][a-z0-9_]*")


class TaskFile(StrictModel):
    #: How the assistant names it. These very words always start it.
    title: str
    #: Sentences that ask for it, in Rasa's format.
    examples: list[str]
    #: It starts only if the message holds one of these, where any are given.
    keywords: list[str] = []
    #: What it is about: alarm, ticket, order, or a word of the operator's own.
    subject: str = ""
    #: Words that start it when said alone, just after a task on the same subject.
    follow_ups: list[str] = []
    #: The answer to a question with one of these words comes with a button for it.
    offered_on: list[str] = []
    #: It is off whenever this task is.
    part_of: str = ""
    #: The slots, checks and wording. The alarm and ticket tasks have theirs in Python.
    form: dict[str, Any] | None = None

    @validator("examples", pre=True)
    def _one_a_line(cls, examples: object) -> object:  # noqa: N805
        if isinstance(examples, str):
            lines = (line.strip().removeprefix("-").strip() for line in examples.splitlines())
            examples = list(filter(None, lines))
        if not isinstance(examples, list) or len(examples) < 2:
            raise ValueError("give at least two sentences, one a line; twenty or more work best")
        return examples


@dataclass(frozen=True)
class Declaration:
    path: Path
    file: TaskFile

    @cached_property
    def name(self) -> str:
        """Also the name of its intent."""
        return self.path.stem


def form_name(task: str) -> str:
    return f"{task}_form"


def read_declarations(folder: Path) -> list[Declaration]:
    paths = sorted(path for path in folder.glob("[!.~]*") if path.suffix in (".yml", ".yaml"))
    for path in paths:
        if not _NAME.fullmatch(path.stem) or [each.stem for each in paths].count(path.stem) > 1:
            raise XiaodaError(
                f"{path}: a task needs a name of its own, in small Latin letters, digits and "
                "underscores. Rename the file, as in gift_wrap.yml."
            )
    return [Declaration(path, checked(TaskFile, read_mapping(path), path)) for path in paths]


def names_that_are_on(declarations: Sequence[Declaration], off: Collection[str]) -> list[str]:
    names = [each.name for each in declarations]
    require_known(off, names, "settings.yml: tasks_off")
    return [
        each.name for each in declarations if each.name not in off and each.file.part_of not in off
    ]


def require_known(given: Collection[str], names: Sequence[str], place: str) -> None:
    if unknown := sorted(set(given) - set(names)):
        raise XiaodaError(f"{place}: '{unknown[0]}' is not a task. Use: {', '.join(names)}.")
