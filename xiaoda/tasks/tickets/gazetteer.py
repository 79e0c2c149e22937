"""The places that are known by name."""

from collections.abc import Iterator, Mapping
from pathlib import Path

_LISTS = Path(__file__).with_name("lists")
_LONGEST_NAME = 10
_DIRECTIONS = "东南西北"


class Gazetteer:
    def __init__(self, stations: Mapping[str, str]) -> None:
        """`stations` gives each imported station's city, or nothing where that is not known."""
        provinces = dict(_lines("cities.txt"))
        #: The cities of each province.
        self.provinces = {name: cities for name, cities in provinces.items() if len(cities) > 1}
        self._shipped = {city: city for cities in provinces.values() for city in cities}
        self._shipped |= {
            name: city or name for city, names in _lines("places.txt") for name in names
        }
        self._stations = dict(stations)

    def __contains__(self, name: str) -> bool:
        return name in self._shipped or name in self._stations

    def is_well_known(self, name: str) -> bool:
        """Of thousands of stations, many are named by everyday words, such as 前进 and 和平."""
        return name in self._shipped or (name[:-1] in self._shipped and name[-1] in _DIRECTIONS)

    def names_at(self, text: str, start: int) -> list[str]:
        """The known names that begin there, longest first."""
        ends = range(min(start + _LONGEST_NAME, len(text)), start + 1, -1)
        return [text[start:end] for end in ends if text[start:end] in self]

    def city_of(self, name: str) -> str:
        """北京南 lies in 北京. A place that is not known to lie in a city is its own."""
        if city := self._shipped.get(name) or self._stations.get(name):
            return city
        return self._shipped[name[:-1]] if self.is_well_known(name) else name


def _lines(name: str) -> Iterator[tuple[str, list[str]]]:
    for line in (_LISTS / name).read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            heading, _, names = line.rpartition(":")
            yield heading, names.split()
