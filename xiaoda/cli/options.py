"""What several commands take in the same way."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Protocol

import typer

File = Annotated[Path, typer.Argument(metavar="FILE")]
Replace = Annotated[bool, typer.Option("--replace", help="Remove all that is not in FILE.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Report, but change nothing.")]
AsJson = Annotated[bool, typer.Option("--json", help="Write one JSON object a line.")]


class Knowledge(Protocol):
    def update(self) -> None: ...

    def follow(self) -> None: ...


def typed_lines(knowledge: Knowledge) -> Iterator[str]:
    """Standard input, once the knowledge is loaded. In a terminal it follows later imports."""
    if sys.stdin.isatty():
        knowledge.follow()
        print("Type one question a line; Ctrl-D ends.", file=sys.stderr)
    else:
        knowledge.update()
    return (line.decode(errors="replace") for line in sys.stdin.buffer)
