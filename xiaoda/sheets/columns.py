"""Telling a sheet's columns by what people call them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from xiaoda.sheets.grids import Grid
from xiaoda.text.normalize import bare

#: What each column holds; None for one that is ignored.
Fields = list[str | None]


class Columns:
    #: These fields may come as 相似问1, 相似问2.
    numbered: Sequence[str] = ()
    #: These go on in the columns after them that have no heading.
    spreading: Sequence[str] = ()
    #: As the last column of a CSV file, these fields take any cells past the header.
    overflowing: Sequence[str] = ()

    def __init__(
        self, names: Mapping[str, str], *, needed: Sequence[str], remedy: str, example: str
    ) -> None:
        """`names` has each field's headings, and `needed` sets of fields of which a header must
        have one each; both are parted by spaces.
        """
        self._fields = {name: field for field, each in names.items() for name in each.split()}
        self._needed = [set(fields.split()) for fields in needed]
        #: What to say of a file with no header, and a record to show for JSON.
        self.remedy, self.example = remedy, example

    def field_named(self, heading: object) -> str | None:
        name = heading_name(str(heading)[:100])
        field = self._fields.get(name) or self._fields.get(
            name.rstrip("0123456789一二三四五六七八九十")
        )
        return field if name in self._fields or field in self.numbered else None

    def fields(self, header: Iterable[object]) -> Fields:
        fields: Fields = []
        for heading in header:
            goes_on = not str(heading).strip() and fields and fields[-1] in self.spreading
            fields.append(fields[-1] if goes_on else self.field_named(heading))
        return fields

    def is_header(self, cells: Iterable[object]) -> bool:
        fields = set(map(self.field_named, cells))
        return all(fields & needed for needed in self._needed)

    def guess(self, top: Grid) -> tuple[Fields, int] | None:
        """For rows with no known headings: the fields, and how many rows to pass over."""
        return None


@lru_cache(maxsize=1000)
def heading_name(heading: str) -> str:
    """Remarks, as in 问题（必填）, are ignored."""
    return bare(re.sub(r"[(（].*", "", heading, flags=re.DOTALL))
