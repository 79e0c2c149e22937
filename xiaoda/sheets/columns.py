"""Telling a sheet's columns by what people call them."""

import re
from collections.abc import Iterable, Mapping, Sequence

from xiaoda.text.normalize import bare


class Columns:
    def __init__(
        self,
        names: Mapping[str, str],
        *,
        needed: Sequence[str],
        remedy: str,
        example: str,
        numbered: Sequence[str] = (),
    ) -> None:
        """`names` has each field's headings, and `needed` sets of fields of which a header must
        have one each; both are parted by spaces. `numbered` fields may come as 相似问1, 相似问2.
        """
        self._fields = {name: field for field, each in names.items() for name in each.split()}
        self._needed = [set(fields.split()) for fields in needed]
        self._numbered = numbered
        #: What to say of a file with no header, and a record to show for JSON Lines.
        self.remedy, self.example = remedy, example

    def field_named(self, heading: object) -> str | None:
        """The field that a heading means. Remarks, as in 问题（必填）, are ignored."""
        name = bare(re.sub(r"[(（].*", "", str(heading)[:100], flags=re.DOTALL))
        field = self._fields.get(name) or self._fields.get(name.rstrip("0123456789"))
        return field if name in self._fields or field in self._numbered else None

    def is_header(self, cells: Iterable[object]) -> bool:
        fields = set(map(self.field_named, cells))
        return all(fields & needed for needed in self._needed)
