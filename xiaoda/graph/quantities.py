"""The number in a value, in a standard unit, so that 1.2公斤 can be set against 800克."""

import re
from dataclasses import dataclass

from xiaoda.text.normalize import normalize
from xiaoda.text.numerals import ONE_NUMBER, number_value

#: Each standard unit, with what the others are worth in it.
_UNITS: dict[str, dict[str, float]] = {
    "元": {"元 块 rmb 人民币": 1},
    "米": {"米 m": 1, "厘米 公分 cm": 0.01, "毫米 mm": 0.001, "公里 千米 km": 1000,
           "英寸 寸": 0.0254},
    "克": {"克 g": 1, "毫克 mg": 0.001, "千克 公斤 kg": 1000, "斤": 500, "吨": 10**6},
    "平方米": {"平方米 平米 m2": 1, "平方公里 平方千米 km2": 10**6, "公顷": 10**4, "亩": 2000 / 3},
    "毫升": {"毫升 ml": 1, "升 l": 1000},
    "分钟": {"分钟 min": 1, "秒": 1 / 60, "小时 个小时 h": 60, "天": 1440, "周": 10_080,
             "个月": 43_800, "年": 525_600},
    "mb": {"mb": 1, "kb": 1 / 1024, "gb": 1024, "tb": 1024**2},
    "瓦": {"瓦 w": 1, "千瓦 kw": 1000},
    "毫安时": {"毫安时 毫安 mah": 1},
}  # fmt: skip
_WORTH = {
    name: (standard, worth)
    for standard, units in _UNITS.items()
    for names, worth in units.items()
    for name in names.split()
}
_SCALES = {"万": 10**4, "亿": 10**8}
_FIGURE = r"(?P<figure>-?[0-9]{1,15}(?:,[0-9]{3})*(?:\.[0-9]+)?)(?P<scale>[万亿]?)[多余]?"
_UNIT = "|".join(sorted(_WORTH, key=len, reverse=True))
_RANGE_END = r"(?:[-~至到][0-9.]+)?"
_MEASURED = re.compile(
    rf"(?<![0-9a-z.:]){_FIGURE}{_RANGE_END} ?(?P<unit>{_UNIT})(?![a-z]|以[下上])"
)
_PRICED = re.compile(rf"(?:[¥]|rmb ?){_FIGURE}")
_COUNTED = re.compile(rf"(?:约|大约|共)?{_FIGURE}(?P<unit>[^0-9:.-]{{0,4}})")
_YEAR = re.compile(r"[^0-9]{0,8}(?P<year>[12][0-9]{3})(?:年|[-/.][0-9]{1,2}[-/.])")
_FREE = re.compile("免费|免票|无需门票|不收费|不要钱")
_IN_WORDS = re.compile(rf"(?![0-9])({ONE_NUMBER})(?=[万亿]|{_UNIT})")
#: Further in, a number is a detail of some prose and not the value.
_REACH = 80


@dataclass(frozen=True)
class Quantity:
    """A number with no unit has the unit "", and a date the unit `year`."""

    unit: str
    amount: float


def quantity_in(value: str) -> Quantity | None:
    """The first one. A price comes before any other, since dates and heights qualify prices."""
    text = normalize(value[:_REACH]).text
    if len(text) <= 12:
        text = _IN_WORDS.sub(lambda match: str(number_value(match[1])), text.replace("半", "0.5"))
    if _FREE.match(text):
        return Quantity("元", 0)
    if priced := _PRICED.search(text):
        return Quantity("元", _figure(priced))
    measured = [(_WORTH[match["unit"]], _figure(match)) for match in _MEASURED.finditer(text)]
    prices = [each for each in measured if each[0][0] == "元"]
    if not prices and (year := _YEAR.match(text)):
        return Quantity("year", int(year["year"]))
    for (unit, worth), figure in prices or measured:
        return Quantity(unit, round(figure * worth, 9))
    counted = _COUNTED.fullmatch(text)
    return Quantity(counted["unit"], _figure(counted)) if counted else None


def _figure(match: re.Match[str]) -> float:
    return float(match["figure"].replace(",", "")) * _SCALES.get(match["scale"], 1)
