"""The commands that change and question the knowledge."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from xiaoda.faq.index import Finding

kb = typer.Typer(help="The FAQ.\n\nExample: xiaoda kb import faq.xlsx", no_args_is_help=True)
rules = typer.Typer(
    help="Pinned answers and promotions.\n\nExample: xiaoda rules import data/business_rules.yml",
    no_args_is_help=True,
)

File = Annotated[Path, typer.Argument(metavar="FILE")]


@kb.command("import")
def import_faq(
    file: File,
    replace: Annotated[
        bool, typer.Option("--replace", help="Remove every entry that is not in FILE.")
    ] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Let FILE take over the ids of unrelated entries.")
    ] = False,
) -> None:
    """Add or update entries from a CSV, Excel or JSON Lines file.

    A running assistant answers from them at once.

    Example: xiaoda kb import faq.xlsx
    """
    from xiaoda.assistant import current_assistant
    from xiaoda.progress import announce, announce_notes

    assistant = current_assistant()
    changes, notes = assistant.import_faq(file, alone=replace, force=overwrite)
    announce_notes(file, notes)
    print(f"{file}:", ", ".join(f"{count} {what}" for what, count in vars(changes).items()))
    assistant.search.update()
    for notice in assistant.notices():
        announce(notice)


@kb.command("export")
def export_faq(file: File) -> None:
    """Write every entry to a .csv, .tsv, .xlsx or .jsonl file.

    Example: xiaoda kb export faq.xlsx
    """
    from xiaoda.assistant import current_assistant
    from xiaoda.faq.export import export_entries

    entries = current_assistant().faq.entries()
    export_entries(entries, file)
    print(f"{file}: {len(entries)} entries written")


@kb.command()
def ask(
    as_json: Annotated[bool, typer.Option("--json", help="Write one JSON object a line.")] = False,
) -> None:
    """Search the FAQ for each line of standard input.

    Example: echo 运费谁出 | xiaoda kb ask
    """
    from xiaoda.assistant import current_assistant

    search = current_assistant().search
    search.update()
    if sys.stdin.isatty():
        search.follow()
        print("Type one question a line; Ctrl-D ends.", file=sys.stderr)
    for line in sys.stdin.buffer:
        finding = search.find(line.decode(errors="replace"))
        print(_as_json(finding) if as_json else _as_text(finding), flush=True)


def _as_json(finding: "Finding") -> str:
    candidates = [
        {"id": each.entry.id, "score": round(each.score, 4), "question": each.entry.question}
        for each in finding.candidates
    ]
    fields = {"decision": finding.decision, "confidence": round(finding.confidence, 4)}
    return json.dumps(fields | {"candidates": candidates}, ensure_ascii=False)


def _as_text(finding: "Finding") -> str:
    verdict = f"{finding.decision} (confidence {finding.confidence:.2f})"
    if finding.decision == "answer":
        verdict += f": {finding.candidates[0].entry.answer}"
    listed = (f"  {c.score:.2f}  [{c.entry.id}] {c.entry.question}" for c in finding.candidates)
    return "\n".join([verdict, *listed])


@rules.command("import")
def import_rules(file: File) -> None:
    """Replace the pinned answers and promotions with those in FILE.

    Example: xiaoda rules import data/business_rules.yml
    """
    from xiaoda.assistant import current_assistant
    from xiaoda.rules.book import RuleBook

    book = RuleBook.read(file)
    current_assistant().rules.replace(book.answers)
    print(f"{file}: {len(book.pinned)} pinned answers and {len(book.promotions)} promotions")
