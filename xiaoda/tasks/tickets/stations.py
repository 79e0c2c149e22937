"""Station lists that the operator imports."""

import re
from pathlib import Path

from sqlalchemy import select

from xiaoda.errors import XiaodaError
from xiaoda.store.database import Database, new_revision
from xiaoda.store.schema import stations
from xiaoda.text.decode import read_text
from xiaoda.text.normalize import bare

REVISION = "stations_revision"
MAX_FILE_BYTES = 10 * 2**20

#: 12306 writes @code|name|telegraph code|pinyin|initials|number, and lately |city code|city.
_RAILWAY_RECORD = re.compile(
    r"@[a-z]*\|(?P<name>[^|@]+)(?:\|[^|@]*){4}(?:\|[^|@]*\|(?P<city>[^|@']*))?", re.IGNORECASE
)
_NAME = re.compile("[一-鿿]{2,10}")
_HEADING = re.compile("(?:车站|站)(?:名称?|点|列表)|车站|名称|城市|序号|.*[列览]表")


def read_stations(path: Path) -> dict[str, str]:
    """Each station's city, from 12306's own list or from lines of a name and perhaps a city."""
    if path.is_file() and path.stat().st_size > MAX_FILE_BYTES:
        raise XiaodaError(f"{path}: is larger than {MAX_FILE_BYTES >> 20} MB. Check the file.")
    text = read_text(path)
    rows = [[match["name"], match["city"] or ""] for match in _RAILWAY_RECORD.finditer(text)]
    rows = rows or [re.split(r"[,，;；|\s]+", line) for line in text.splitlines()]
    found = {}
    for row in rows:
        names = [name for name in map(bare, row) if _NAME.fullmatch(name)]
        if names and not _HEADING.fullmatch(names[0]):
            name, city, *_ = (re.sub("(?<=..)[站市]$", "", each) for each in [*names, ""])
            found[name] = city
    if not found:
        raise XiaodaError(
            f"{path}: names no station. Give 12306's station_name.js, or one Chinese name a line."
        )
    return found


class StationShelf:
    def __init__(self, database: Database) -> None:
        self._database = database

    def cities(self) -> dict[str, str]:
        with self._database.reading() as connection:
            return dict(connection.execute(select(stations)).all())

    def put(self, cities: dict[str, str], *, alone: bool = False) -> int:
        """Add the stations, and return how many there are now."""
        with self._database.writing() as connection:
            kept = {} if alone else dict(connection.execute(select(stations)).all())
            kept |= {name: city or kept.get(name, "") for name, city in cities.items()}
            connection.execute(stations.delete())
            rows = [{"name": name, "city": city} for name, city in kept.items()]
            connection.execute(stations.insert(), rows)
            new_revision(connection, REVISION)
        return len(kept)
