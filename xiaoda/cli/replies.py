"""The commands that train and try the reply suggestions for agents."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from xiaoda.cli.options import AsJson
from xiaoda.errors import XiaodaError
from xiaoda.home import Home

if TYPE_CHECKING:
    from xiaoda.replies.ranker import Ranker

_MAX_CANDIDATES = 1000
_RANK_LINE = '{"context": ["能开发票吗"], "candidates": ["可以开的", "明天发货"]}'

replies = typer.Typer(
    help="Reply suggestions for agents.\n\nExample: xiaoda replies train dialogues.jsonl",
    no_args_is_help=True,
)


@replies.command()
def train(
    files: Annotated[list[Path] | None, typer.Argument(metavar="[FILE]...")] = None,
    transcripts: Annotated[
        bool, typer.Option("--transcripts", help="Also learn what agents replied here.")
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Forget the dialogues that were taught before.")
    ] = False,
    minutes: Annotated[float, typer.Option(min=0, help="The time budget.")] = 10,
) -> None:
    """Learn from past service dialogues: JSON Lines of turn lists, or JDDC's TSV.

    Each training adds to the dialogues taught before, which are kept with customers' details
    masked. A file may have 20 MB, and the newest 50,000 replies are learned. The earlier model
    serves until the new one is whole.

    Example: xiaoda replies train dialogues.jsonl --transcripts
    """
    from xiaoda.progress import announce
    from xiaoda.replies.dialogue import Dialogue, examples_of
    from xiaoda.replies.reading import read_dialogues, read_transcripts
    from xiaoda.settings import Settings
    from xiaoda.store.database import Database

    home = Home.current()
    settings = Settings.read(home.settings_file)
    sources: dict[object, list[Dialogue]] = {path: read_dialogues(path) for path in files or []}
    if transcripts:
        sources["transcripts"] = read_transcripts(Database(home.state("xiaoda.db")))
    for source, read in sources.items():
        print(f"{source}: {len(read)} dialogues, {len(examples_of(read))} replies", flush=True)

    # PyTorch loads slowly, and a fault in a file should be told at once.
    from xiaoda.replies import training

    given = [dialogue for read in sources.values() for dialogue in read]
    outcome = training.train(home, settings, given, minutes, alone=replace)
    if outcome.masked:
        print("Masked:", ", ".join(f"{n} {what}" for what, n in outcome.masked.most_common()))
    print(
        f"Learned {outcome.learned} replies ({outcome.different} different). "
        f"{outcome.dialogues} dialogues are kept, {outcome.new_dialogues} of them new."
    )
    if outcome.learned < min(outcome.replies, training.MAX_REPLIES):
        announce("Time ran out before the older replies. To go on: xiaoda replies train")
    elif outcome.learned < outcome.replies:
        announce(f"The oldest {outcome.replies - outcome.learned} replies are over the limit.")


@replies.command()
def rank(as_json: AsJson = False) -> None:
    """Score the candidate replies in each line of standard input. Higher is better.

    Example: echo '{"context": ["能开发票吗"], "candidates": ["可以开的", "明天发货"]}' |
    xiaoda replies rank
    """
    ranker = _ranker()
    for number, line in _lines():
        fields = _json(line)
        context, candidates = _texts(fields, "context"), _texts(fields, "candidates")
        if context is None or candidates is None:
            raise _bad_line(number, f"lacks a list of texts. Write it as {_RANK_LINE}")
        if len(candidates) > _MAX_CANDIDATES:
            raise _bad_line(number, f"has more than {_MAX_CANDIDATES} candidates. Split it")
        scores = [round(score, 5) for score in ranker.scores(context, candidates)]
        ranked = sorted(zip(scores, candidates, strict=True), reverse=True)
        text = "".join(f"{score:6.2f}  {candidate}\n" for score, candidate in ranked)
        print(json.dumps({"scores": scores}) if as_json else text, flush=True)


@replies.command()
def suggest(as_json: AsJson = False) -> None:
    """Suggest up to three replies to each line of standard input.

    A line is what a customer said, or a JSON list of turns, oldest first.

    Example: echo 什么时候发货 | xiaoda replies suggest
    """
    ranker = _ranker()
    if not ranker.model:
        raise XiaodaError("No replies are learned yet. Run: xiaoda replies train FILE...")
    for number, line in _lines(blank_too=True):
        fields = _json(line)
        if isinstance(fields, list):
            fields = {"context": fields}
        context = _texts(fields, "context") if isinstance(fields, dict) else [line]
        if context is None:
            raise _bad_line(
                number, 'is not a list of texts. Write it as ["在吗", "在的", "包邮吗"]'
            )
        found = ranker.suggest(context)
        text = "".join(f"{n}. {reply}\n" for n, reply in enumerate(found, 1)) or "(no suggestion)\n"
        print(
            json.dumps({"suggestions": found}, ensure_ascii=False) if as_json else text, flush=True
        )


def _ranker() -> "Ranker":
    from xiaoda.replies.ranker import Ranker
    from xiaoda.settings import Settings

    home = Home.current()
    return Ranker(home, Settings.read(home.settings_file))


def _lines(*, blank_too: bool = False) -> Iterator[tuple[int, str]]:
    if sys.stdin.isatty():
        print("Type one conversation a line; Ctrl-D ends.", file=sys.stderr)
    for number, line in enumerate(sys.stdin.buffer, 1):
        try:
            text = line.decode("utf-8-sig").strip()
        except UnicodeDecodeError:
            raise _bad_line(number, "is not UTF-8. Save the input as UTF-8") from None
        if text or blank_too:
            yield number, text


def _json(line: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _texts(fields: Any, key: str) -> list[str] | None:
    texts = fields.get(key) if isinstance(fields, dict) else None
    return texts if isinstance(texts, list) and all(isinstance(t, str) for t in texts) else None


def _bad_line(number: int, fault: str) -> XiaodaError:
    return XiaodaError(f"standard input: line {number} {fault}.")
