"""The command that shows how times are read."""

import json
import sys
from datetime import datetime
from functools import partial
from typing import Annotated
from zoneinfo import ZoneInfo

import typer

from xiaoda.cli.options import AsJson
from xiaoda.errors import XiaodaError

Found = dict[str, str | None]


def time(
    now: Annotated[
        str | None,
        typer.Option("--now", metavar="TIME", help="Read as if it were this local time."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Find the times in each line of standard input.

    Example: echo 明早七点半 | xiaoda time --now 2027-01-04T22:30
    """
    from xiaoda.clock import Clock

    read_clock = Clock(_time_zone()).now if now is None else partial(_parsed, now)
    read_clock()  # A bad --now is refused before any input is waited for.
    if sys.stdin.isatty():
        print("Type one message a line; Ctrl-D ends.", file=sys.stderr)
    for line in sys.stdin.buffer:
        found = _found(line.decode(errors="replace"), read_clock().replace(tzinfo=None))
        output = json.dumps({"found": found}, ensure_ascii=False) if as_json else _as_text(found)
        print(output, flush=True)


def _parsed(written: str) -> datetime:
    try:
        moment = datetime.fromisoformat(written)
        if moment.tzinfo:
            moment = moment.astimezone(ZoneInfo(_time_zone()))
    except (ValueError, OverflowError):
        raise XiaodaError(
            f"--now: '{written}' is not a time. Write it as 2027-01-04T22:30."
        ) from None
    return moment


def _time_zone() -> str:
    from xiaoda.home import Home
    from xiaoda.settings import Settings

    return Settings.read(Home().settings_file).time_zone


def _found(typed: str, now: datetime) -> list[Found]:
    from xiaoda.text.normalize import normalize
    from xiaoda.time.grammar import find_times

    normalized = normalize(typed)
    found = []
    for expression in find_times(normalized.text, now):
        if expression.when:
            first, last = normalized.to_original(expression.start, expression.end)
            found.append({"text": typed[first:last], **expression.when.resolve(now).as_json()})
    return found


def _as_text(found: list[Found]) -> str:
    described = (
        f"{each['text']}: {each['start']}"
        + (f" to {each['end']}" if each["end"] else "")
        + (f", repeating {each['repeat']}" if each["repeat"] else "")
        for each in found
    )
    return " | ".join(described) or "no time found"
