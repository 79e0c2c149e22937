"""The commands that feed the tasks and serve their requests."""

import json
from dataclasses import asdict
from datetime import datetime
from typing import Annotated

import typer

from xiaoda.cli.options import AsJson, File, Replace

orders = typer.Typer(
    help="The order sheet.\n\nExample: xiaoda orders import orders.xlsx", no_args_is_help=True
)
stations = typer.Typer(
    help="Station lists.\n\nExample: xiaoda stations import station_name.js", no_args_is_help=True
)
requests = typer.Typer(
    help="What customers have asked staff to do.\n\nExample: xiaoda requests list",
    no_args_is_help=True,
)

Reference = Annotated[str, typer.Argument(metavar="REQUEST")]
Note = Annotated[str, typer.Option(help="Words for the customer, such as a seat or a reason.")]


@orders.command("import")
def import_orders(file: File, replace: Replace = False) -> None:
    """Add or update orders from a CSV, Excel or JSON Lines file.

    Example: xiaoda orders import orders.xlsx
    """
    from xiaoda.assistant import current_assistant
    from xiaoda.progress import announce, announce_notes
    from xiaoda.tasks.shop.sheet import read_orders
    from xiaoda.tasks.shop.shelf import OrderShelf

    assistant = current_assistant()
    notes: list[str] = []
    imported = read_orders(file, notes)
    total = OrderShelf(assistant.database).put(imported, alone=replace)
    announce_notes(file, notes)
    print(f"{file}: {len(imported)} orders imported, {total} in all")
    if assistant.settings.shop_url:
        announce("Customers do not see them while `shop_url` is set in settings.yml.")
    elif assistant.is_demo():
        announce("Customers do not see them while the demo is on. End it: xiaoda demo off")


@stations.command("import")
def import_stations(file: File, replace: Replace = False) -> None:
    """Add stations from 12306's list, or from lines of a station and perhaps its city.

    Example: xiaoda stations import station_name.js
    """
    from xiaoda.assistant import current_assistant
    from xiaoda.tasks.tickets.stations import StationShelf, read_stations

    shelf, imported = StationShelf(current_assistant().database), read_stations(file)
    print(f"{file}: {len(imported)} stations imported, {shelf.put(imported, alone=replace)} in all")


@requests.command("list")
def list_requests(
    closed_too: Annotated[bool, typer.Option("--all", help="Closed ones too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show the open requests, oldest first.

    Example: xiaoda requests list
    """
    from xiaoda.assistant import current_assistant
    from xiaoda.progress import announce
    from xiaoda.tasks.backends.ledger import Ledger

    assistant = current_assistant()
    listed = Ledger(assistant.database).listed(closed_too=closed_too)
    for request in listed:
        filed = datetime.fromtimestamp(request.filed_at, assistant.clock.now().tzinfo)
        who = request.customer or request.conversation
        who += ", identity NOT verified" * request.needs_approval
        line = f"{request.reference}  {filed:%Y-%m-%d %H:%M}  {request.state}  {request.summary}"
        record = json.dumps({"reference": request.reference} | asdict(request), ensure_ascii=False)
        # A customer's words must not drive the terminal.
        print("".join(filter(str.isprintable, record if as_json else f"{line}  [{who}]")))
    if not listed:
        announce("There are no requests.")


@requests.command()
def done(reference: Reference, note: Note = "") -> None:
    """Tell the customer that you have carried the request out.

    Example: xiaoda requests done R12 --note "G102，5车12A"
    """
    from xiaoda.assistant import current_assistant
    from xiaoda.tasks.backends.ledger import Ledger

    ledger = Ledger(current_assistant().database)
    ledger.close(ledger.waiting(reference), "done", note)
    print(f"{reference} is done, and the customer is told.")


@requests.command()
def decline(reference: Reference, note: Note = "") -> None:
    """Tell the customer that the request will not be carried out.

    Example: xiaoda requests decline R12 --note "商品已经发出"
    """
    from xiaoda.assistant import current_assistant
    from xiaoda.tasks.backends.ledger import Ledger

    ledger = Ledger(current_assistant().database)
    ledger.close(ledger.waiting(reference), "declined", note)
    print(f"{reference} is declined, and the customer is told.")


@requests.command()
def approve(reference: Reference) -> None:
    """Vouch for a customer's identity, and pass their request on to `shop_url`.

    Example: xiaoda requests approve R12
    """
    from xiaoda.assistant import current_assistant
    from xiaoda.tasks.approval import approve_request

    outcome = approve_request(current_assistant(), reference)
    print(f"{reference}: the back end answered “{outcome}”, and the customer is told.")
