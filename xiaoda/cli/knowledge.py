"""The commands that change and question the knowledge."""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from xiaoda.cli.options import AsJson, DryRun, File, Replace, typed_lines

if TYPE_CHECKING:
    from xiaoda.faq.index import Finding

kb = typer.Typer(help="The FAQ.\n\nExample: xiaoda kb import faq.xlsx", no_args_is_help=True)
rules = typer.Typer(
    help="Pinned answers and promotions.\n\nExample: xiaoda rules import data/business_rules.yml",
    no_args_is_help=True,
)

_LISTED = 5
#: While it encodes on every core, a running assistant must still get its turn.
_NICENESS = 10


@kb.command("import")
def import_faq(
    file: File,
    answers: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A text file whose lines answer the lines of FILE."),
    ] = None,
    replace: Replace = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Let FILE take over the ids of unrelated entries.")
    ] = False,
    dry_run: DryRun = False,
    verbose: Annotated[bool, typer.Option("--verbose", help="Report on every row.")] = False,
) -> None:
    """Add or update entries from an Excel, CSV, JSON, text or ChatterBot file.

    A running assistant answers from them at once.

    Example: xiaoda kb import faq.xlsx --dry-run
    """
    from xiaoda.assistant import current_assistant
    from xiaoda.progress import announce, announce_notes

    os.nice(_NICENESS)
    assistant = current_assistant()
    plan = assistant.import_faq(file, answers, alone=replace, force=overwrite, dry_run=dry_run)
    for lines in plan.accounts():
        announce_notes(file, lines, None if verbose else _LISTED)
    announce_notes(file, plan.sheet.notes, None if verbose else 4 * _LISTED)
    print(f"{file}:", ", ".join(f"{count} {what}" for what, count in plan.counts.items()))
    for notice in ["This was a dry run: nothing is changed."] if dry_run else assistant.notices():
        announce(notice)


@kb.command()
def undo() -> None:
    """Put the FAQ back as it was before its last import. Repeat it to go further back.

    Example: xiaoda kb undo
    """
    from xiaoda.assistant import current_assistant

    assistant = current_assistant()
    with assistant.faq.history.editing(), assistant.search.changing():
        print(f"The import of {assistant.faq.history.undo()} is undone.")


@kb.command("export")
def export_faq(file: File) -> None:
    """Write every entry to a .csv, .tsv, .xlsx, .json or .jsonl file.

    Example: xiaoda kb export faq.xlsx
    """
    from xiaoda.assistant import current_assistant
    from xiaoda.faq.export import export_entries

    entries = current_assistant().faq.entries()
    export_entries(entries, file)
    print(f"{file}: {len(entries)} entries written")


@kb.command()
def ask(as_json: AsJson = False) -> None:
    """Search the FAQ for each line of standard input.

    Example: echo 运费谁出 | xiaoda kb ask
    """
    from xiaoda.assistant import current_assistant

    search = current_assistant().search
    for line in typed_lines(search):
        finding = search.find(line)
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
