"""Working out what a sheet would change in the stored FAQ."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from xiaoda.errors import XiaodaError
from xiaoda.faq.entry import Entry
from xiaoda.faq.sheet import Sheet, has_derived_id
from xiaoda.faq.shelf import FaqShelf, Shelved


@dataclass
class Plan:
    sheet: Sheet
    added: list[Entry] = field(default_factory=list)
    changed: list[tuple[Shelved, Entry]] = field(default_factory=list)
    removed: list[Shelved] = field(default_factory=list)

    @property
    def counts(self) -> dict[str, int]:
        unchanged = len(self.sheet.entries) - len(self.added) - len(self.changed)
        counts = {"added": len(self.added), "changed": len(self.changed), "unchanged": unchanged}
        return counts | {"removed": len(self.removed), "skipped": self.sheet.skipped}

    @property
    def changes_something(self) -> bool:
        return bool(self.added or self.changed or self.removed)

    def new_questions(self) -> Iterator[str]:
        for entry in [*self.added, *(new for _, new in self.changed)]:
            yield from entry.questions

    def accounts(self) -> Iterator[list[str]]:
        """For each kind of change, a line about each entry."""
        places = self.sheet.places
        yield [f"{places[new.id]}: added “{new.question}”" for new in self.added]
        yield [f"{places[new.id]}: changed “{new.question}”" for _, new in self.changed]
        yield [f"removed “{old.entry.question}”" for old in self.removed]


def plan_import(sheet: Sheet, shelf: FaqShelf, *, alone: bool = False, force: bool = False) -> Plan:
    """Entries are added or updated by id. With `alone`, every other entry is removed."""
    ids = {entry.id for entry in sheet.entries}
    stored = {old.entry.id: old for old in (shelf.everything() if alone else shelf.with_ids(ids))}
    if not alone:
        stored |= _find_by_question(sheet, shelf, ids, stored)
    plan, kept = Plan(sheet), []
    for entry in sheet.entries:
        if (old := stored.pop(entry.id, None)) is None:
            plan.added.append(entry)
            continue
        kept.append((old.entry, entry))
        # A demo entry that comes back unedited is still a demo.
        if replace(entry, is_demo=old.entry.is_demo) != old.entry:
            plan.changed.append((old, entry))
    plan.removed = list(stored.values())
    if not (alone or force):
        _refuse_to_overwrite_strangers(kept)
    return plan


def _find_by_question(
    sheet: Sheet, shelf: FaqShelf, ids: set[str], stored: dict[str, Shelved]
) -> dict[str, Shelved]:
    """A row with no id takes that of the stored entry with its question, and so updates it."""
    asked = (entry.bare_question for entry in sheet.entries if entry.id not in stored)
    twins = {
        old.entry.bare_question: old
        for old in sorted(shelf.asking(asked), key=lambda old: -old.position)
        if not old.entry.is_demo and old.entry.id not in ids
    }
    found = {}
    for number, entry in enumerate(sheet.entries):
        old = twins.get(entry.bare_question)
        if old is None or entry.id in stored:
            continue
        if has_derived_id(entry) and old.entry.id not in found:
            sheet.entries[number] = replace(entry, id=old.entry.id)
            sheet.places[old.entry.id] = sheet.places[entry.id]
            found[old.entry.id] = old
        elif old.entry.answer != entry.answer:
            sheet.notes.append(
                f"{sheet.places[entry.id]}: repeats the question of the stored entry "
                f"{old.entry.id} with another answer; customers get only one of the two"
            )
    return found


def _refuse_to_overwrite_strangers(pairs: list[tuple[Entry, Entry]]) -> None:
    """Two unrelated sheets that both count from 1 are not an edit of one another."""
    strangers = [
        (old, new)
        for old, new in pairs
        if not old.is_demo
        and old.answer != new.answer
        and old.bare_question != new.bare_question
        and not {*old.questions} & {*new.questions}
    ]
    if len(strangers) > max(1, len(pairs) / 2):
        old, new = strangers[0]
        raise XiaodaError(
            f"{len(strangers)} of its ids belong to other entries: {old.id} is stored as "
            f"“{old.question}”, and would become “{new.question}”. Remove the id column to add "
            "these as new entries, or pass --overwrite (these ids) or --replace (the whole FAQ)."
        )
