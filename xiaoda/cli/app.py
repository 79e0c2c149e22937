"""The commands, gathered under one name."""

import signal
import sys

import typer

from xiaoda.cli import (
    accounts,
    chitchat,
    demo,
    dictionaries,
    graph,
    knowledge,
    lifecycle,
    replies,
    tasks,
    time,
)
from xiaoda.errors import XiaodaError

app = typer.Typer(
    help="Xiaoda (小答), a Chinese customer-service assistant. Commands act on the assistant in "
    "the current folder.\n\nExample: xiaoda kb import faq.xlsx && xiaoda run",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (lifecycle.init, lifecycle.train, lifecycle.run, lifecycle.shell, time.time):
    app.command()(command)
app.add_typer(knowledge.kb, name="kb")
app.add_typer(graph.graph, name="graph")
app.add_typer(chitchat.chitchat, name="chitchat")
app.add_typer(replies.replies, name="replies")
app.add_typer(dictionaries.dictionaries, name="dict")
app.add_typer(knowledge.rules, name="rules")
app.add_typer(tasks.orders, name="orders")
app.add_typer(tasks.stations, name="stations")
app.add_typer(tasks.requests, name="requests")
app.add_typer(accounts.accounts, name="accounts")
app.add_typer(demo.demo, name="demo")


def main() -> None:
    for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        # Under nohup, a hang-up is ignored already and must stay so.
        if ending != signal.SIGHUP or signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, signal.default_int_handler)
    try:
        app(prog_name="xiaoda")
    except XiaodaError as error:
        sys.exit(f"xiaoda: {error}")
