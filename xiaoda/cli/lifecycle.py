"""The commands that make, train and run an assistant."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from xiaoda.assistant import Assistant


def init(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Write a new assistant into DIR.

    Example: xiaoda init my-shop
    """
    from xiaoda.serving.template import create_assistant

    create_assistant(folder)
    print(f"Wrote a new assistant. Put your shop's details in {folder / 'settings.yml'}, then:")
    print(f"  cd {folder} && xiaoda run")


def train(
    force: Annotated[bool, typer.Option("--force", help="Train even if nothing changed.")] = False,
) -> None:
    """Train whatever is out of date.

    Example: xiaoda train
    """
    from xiaoda.assistant import current_assistant
    from xiaoda.serving.training import bring_up_to_date

    model = bring_up_to_date(current_assistant(), force=force)
    print(f"The model is up to date: models/{model.name}")


def run(
    port: Annotated[
        int,
        typer.Option(
            min=1,
            max=65485,
            help="The chat port; the console takes this plus 1, and actions plus 50.",
        ),
    ] = 5005,
    host: Annotated[
        str, typer.Option(help="The address to serve chat and the console on.")
    ] = "127.0.0.1",
    keep_demo: Annotated[
        bool, typer.Option("--keep-demo", help="Serve beyond this machine with the demo on.")
    ] = False,
) -> None:
    """Train what is out of date, then serve until Ctrl-C.

    Example: xiaoda run --port 8000
    """
    from xiaoda.assistant import current_assistant
    from xiaoda.serving.demo import require_no_public_demo
    from xiaoda.serving.servers import Address, Servers
    from xiaoda.serving.training import bring_up_to_date

    assistant, address = current_assistant(), Address(host, port)
    if not keep_demo:
        require_no_public_demo(assistant, host)
    address.require_free()
    model = bring_up_to_date(assistant)
    token = "XIAODA_API_TOKEN" if os.environ.get("XIAODA_API_TOKEN") else "var/api_token"
    with suppress(KeyboardInterrupt), Servers(assistant.home, model, address) as servers:
        print(
            "Xiaoda is ready. Ctrl-C stops it.",
            f"  Chat:    {address.url}/chat",
            f"  API:     POST {address.url}/webhooks/rest/webhook",
            f"  Token:   in {token}; send it as `Authorization: Bearer TOKEN`",
            f"  Console: {address.console.url}",
            f"  Login:   {_first_login(assistant)}",
            f"  Health:  {address.url}/health",
            sep="\n",
            flush=True,
        )
        while True:
            servers.keep_alive()
            time.sleep(0.2)


def shell() -> None:
    """Chat in the terminal. It starts its own servers, and shows alarms and agents' replies.

    Example: xiaoda shell
    """
    from xiaoda.assistant import current_assistant
    from xiaoda.cli.chat import chat
    from xiaoda.progress import announce
    from xiaoda.serving.client import RestClient
    from xiaoda.serving.servers import Address, Servers
    from xiaoda.serving.training import bring_up_to_date

    assistant = current_assistant()
    model = bring_up_to_date(assistant)
    address = Address.unused()
    with suppress(KeyboardInterrupt), Servers(assistant.home, model, address) as servers:
        announce(f"To answer as an agent, open {address.console.url}")
        announce(f"Login: {_first_login(assistant)}")
        chat(RestClient(address, assistant.api_token), servers)


def _first_login(assistant: "Assistant") -> str:
    """Called once the servers are up, so that a failed start does not swallow the password."""
    from xiaoda.desk.accounts import FIRST_LOGIN, Accounts

    accounts = Accounts(assistant.database)
    if password := accounts.add_first_admin():
        return f"{FIRST_LOGIN}, password {password} (shown only this once)"
    admins = (each for each in accounts.listed() if each.role == "admin" and not each.is_disabled)
    login = next((each.login for each in admins), FIRST_LOGIN)
    return f"{login}; for a new password: xiaoda accounts reset {login}"
