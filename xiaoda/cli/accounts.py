"""The commands that look after the staff's accounts."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from xiaoda.errors import XiaodaError

if TYPE_CHECKING:
    from xiaoda.desk.accounts import Account, Accounts

accounts = typer.Typer(
    help="Who may log in to the console.\n\nExample: xiaoda accounts reset admin",
    no_args_is_help=True,
)

Login = Annotated[str, typer.Argument(metavar="LOGIN")]
FromStdin = Annotated[
    bool, typer.Option("--password-stdin", help="Read the password, instead of generating one.")
]


@accounts.command("list")
def list_accounts() -> None:
    """Show the accounts, and who is at the desk.

    Example: xiaoda accounts list
    """
    from xiaoda.progress import announce

    with _staff() as staff:
        listed = staff.listed()
    width = max((len(each.login) for each in listed), default=0)
    for each in listed:
        status = "disabled" if each.is_disabled else each.status
        print(f"{each.login:{width}}  {each.role}  {status:8}  {each.name}")
    if not listed:
        announce("There are no accounts. `xiaoda run` makes the first.")


@accounts.command()
def add(
    login: Login,
    name: Annotated[str, typer.Option(help="What customers see; the login unless given.")] = "",
    admin: Annotated[bool, typer.Option("--admin", help="It may manage accounts.")] = False,
    from_stdin: FromStdin = False,
) -> None:
    """Add an agent or an admin, and print a generated password.

    Example: xiaoda accounts add wang --name 小王
    """
    password = _password(from_stdin)
    with _staff() as staff:
        added = staff.add(login, name or login, "admin" if admin else "agent", password)
    print(f"Added the {added.role} {added.login}." + f" Password: {password}" * (not from_stdin))


@accounts.command()
def reset(login: Login, from_stdin: FromStdin = False) -> None:
    """Give an account a new password, and log it out everywhere.

    Example: xiaoda accounts reset admin
    """
    from xiaoda.progress import announce

    with _staff() as staff:
        account, password = _named(staff, login), _password(from_stdin)
        staff.set_password(account.id, password)
    print(f"{account.login} has a new password" + ("." if from_stdin else f": {password}"))
    if account.is_disabled:
        announce(f"It is disabled. To let it log in: xiaoda accounts enable {account.login}")


@accounts.command()
def disable(login: Login) -> None:
    """Log an account out, and keep it out. Its chats go back to the queue.

    Example: xiaoda accounts disable wang
    """
    with _staff() as staff:
        print(f"{staff.set_disabled(_named(staff, login).id, True).login} is disabled.")


@accounts.command()
def enable(login: Login) -> None:
    """Let a disabled account log in again.

    Example: xiaoda accounts enable wang
    """
    with _staff() as staff:
        print(f"{staff.set_disabled(_named(staff, login).id, False).login} is enabled.")


@contextmanager
def _staff() -> Iterator["Accounts"]:
    from xiaoda.assistant import current_assistant
    from xiaoda.desk.accounts import AccountError, Accounts

    try:
        yield Accounts(current_assistant().database)
    except AccountError as error:
        raise XiaodaError(error.english) from error


def _named(staff: "Accounts", login: str) -> "Account":
    if account := staff.named(login):
        return account
    raise XiaodaError(f"{login!r} is not an account. See them all: xiaoda accounts list")


def _password(from_stdin: bool) -> str:
    from xiaoda.desk.accounts import new_password

    if from_stdin:
        return sys.stdin.buffer.readline().decode(errors="replace").rstrip("\r\n")
    return new_password()
