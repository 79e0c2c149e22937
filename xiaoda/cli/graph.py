"""The commands that change and question the knowledge graph."""

import json
from typing import Annotated, Literal

import typer

from xiaoda.cli.options import AsJson, DryRun, File, Replace, typed_lines

graph = typer.Typer(
    help="The knowledge graph.\n\nExample: xiaoda graph import products.xlsx", no_args_is_help=True
)


@graph.command("import")
def import_graph(
    file: File,
    replace: Replace = False,
    dry_run: DryRun = False,
    shape: Annotated[
        Literal["triples", "table"] | None,
        typer.Option("--as", help="What three columns are, if that is unclear."),
    ] = None,
) -> None:
    """Add or update things, from triples or from a table with a row for each thing.

    Example: xiaoda graph import products.xlsx
    """
    from xiaoda.assistant import current_assistant
    from xiaoda.progress import announce, announce_notes

    assistant = current_assistant()
    plan = assistant.import_graph(file, shape, alone=replace, dry_run=dry_run)
    announce_notes(file, plan.sheet.notes)
    counts = ", ".join(f"{count} {what}" for what, count in plan.counts.items())
    print(f"{file}: {len(plan.sheet.things)} things; facts: {counts}")
    for notice in ["This was a dry run: nothing is changed."] if dry_run else assistant.notices():
        announce(notice)


@graph.command()
def undo() -> None:
    """Put the graph back as it was before its last import.

    Example: xiaoda graph undo
    """
    from xiaoda.assistant import current_assistant

    print(f"The import of {current_assistant().things.history.undo()} is undone.")


@graph.command()
def ask(as_json: AsJson = False) -> None:
    """Answer each line of standard input from the graph.

    Example: echo 保温杯多少钱 | xiaoda graph ask
    """
    from xiaoda.assistant import current_assistant

    asked = current_assistant().graph
    for line in typed_lines(asked):
        answer = asked.ask(line)
        fields = {
            "answers": answer.answers if answer else [],
            "standing": answer and answer.standing,
            "options": answer.options if answer else [],
        }
        text = "\n  ".join([answer.text, *answer.options]) if answer else "(no answer)"
        print(json.dumps(fields, ensure_ascii=False) if as_json else text, flush=True)
