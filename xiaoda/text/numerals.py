"""Whole numbers as Chinese writes them."""

_DIGITS = dict(zip("零一二三四五六七八九", range(10), strict=True)) | {"〇": 0, "两": 2}
_UNITS = {"十": 10, "百": 100, "千": 1000}

#: A regular expression for one number below ten thousand, in either script.
NUMBER = r"(?:[0-9]{1,4}|[零〇一二两三四五六七八九十][零〇一二两三四五六七八九十百千]{0,6})"


def number_value(written: str) -> int:
    """The value of a match of NUMBER: 7, 十五, 一百零五, 二〇二七, and 一百五 for 150."""
    if written.isascii():
        return int(written)
    total = pending = 0
    scale = 1
    for character in written:
        if unit := _UNITS.get(character):
            total, pending, scale = total + (pending or 1) * unit, 0, unit // 10
        else:
            pending = pending * 10 + _DIGITS[character]
            scale = scale if pending else 1
    return total + pending * scale


#: Like NUMBER, but it ends where a well-formed number does: 十五八点 holds 十五 and then 八.
ONE_NUMBER = (
    r"(?:[0-9]{1,4}(?![0-9])|[一二两三四五六七八九]"
    r"(?:[百千][零一二两三四五六七八九十百]{0,5}|十[一二三四五六七八九]?)?|十[一二三四五六七八九]?)"
)
