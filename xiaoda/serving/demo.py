"""Leaving the demo, and keeping it from real customers."""

import ipaddress
import re
from collections.abc import Collection

from xiaoda.assistant import Assistant
from xiaoda.errors import XiaodaError
from xiaoda.settings import Settings
from xiaoda.tasks.backends.ledger import Ledger
from xiaoda.tasks.declaration import names_that_are_on, read_declarations, require_known
from xiaoda.text.decode import read_text

#: The key with its value, whether that is on the line or in a list below it.
_TASKS_OFF = re.compile(
    r"^tasks_off *:(?: *\[[^\]]*\])?.*(?:(?:\n(?:#.*)?)*\n[ -].*)*", re.MULTILINE
)


def end_demo(assistant: Assistant, kept: Collection[str] | None) -> tuple[int, list[str]]:
    """The number of demo entries removed, and the tasks that are on.

    With no word on which to keep, the first time keeps none, and a later one changes nothing.
    """
    declarations = read_declarations(assistant.home.tasks)
    off = assistant.settings.tasks_off
    if kept is not None or assistant.is_demo():
        kept = set(kept or ())
        require_known(kept, [each.name for each in declarations], "--tasks")
        kept |= {each.file.part_of for each in declarations if each.name in kept}
        off = [each.name for each in declarations if not (each.name in kept or each.file.part_of)]
        _write_tasks_off(assistant, off)
    removed = assistant.end_demo()
    Ledger(assistant.database, is_demo=True).clear()
    return removed, names_that_are_on(declarations, off)


def _write_tasks_off(assistant: Assistant, off: list[str]) -> None:
    """Only that key is rewritten, so that the operator's comments stay."""
    path, line = assistant.home.settings_file, f"tasks_off: [{', '.join(off)}]"
    text, count = _TASKS_OFF.subn(line, read_text(path).replace("\r\n", "\n"))
    edited = path.with_name(f".{path.name}.part")
    edited.write_text(text if count else f"{text.rstrip()}\n\n{line}\n", encoding="utf-8")
    edited.chmod(path.stat().st_mode)
    Settings.read(edited)
    edited.replace(path)


def require_no_public_demo(assistant: Assistant, host: str) -> None:
    if assistant.is_demo() and not _is_loopback(host):
        raise XiaodaError(
            f"The demo is on, and on {host} real customers could be shown its made-up orders. "
            "End it with `xiaoda demo off`, or keep it on purpose with --keep-demo."
        )


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
