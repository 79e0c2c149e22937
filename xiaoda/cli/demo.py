"""The command that ends the demo."""

import re
import sys
from typing import Annotated

import typer

demo = typer.Typer(help="The demo content.\n\nExample: xiaoda demo off", no_args_is_help=True)


@demo.command()
def off(
    tasks: Annotated[
        str | None,
        typer.Option(metavar="NAMES", help="The tasks to leave on, parted by commas."),
    ] = None,
) -> None:
    """Remove the demo's FAQ, orders and timetable, and switch off every task that you do not pick.

    Your own entries stay, and so do demo entries that you edited.

    Example: xiaoda demo off --tasks order_status,order_track,invoice
    """
    from xiaoda.assistant import current_assistant
    from xiaoda.serving.demo import end_demo
    from xiaoda.tasks.declaration import read_declarations

    assistant = current_assistant()
    kept = None if tasks is None else re.findall(r"[^\s,，、]+", tasks)
    if kept is None and assistant.is_demo() and sys.stdin.isatty():
        kept = [
            each.name
            for each in read_declarations(assistant.home.tasks)
            if not each.file.part_of and typer.confirm(f"Leave on {each.name} ({each.file.title})?")
        ]
    removed, on = end_demo(assistant, kept)
    print(f"The demo is off; {removed} demo entries were removed.")
    print(f"Tasks that are on: {', '.join(on) or 'none'}.")
    print("To change that, edit tasks_off in settings.yml.")
