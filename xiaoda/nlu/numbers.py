"""Phone and order numbers, which have a shape and need no learning."""

import re
from collections.abc import Iterator

from xiaoda.nlu.utterance import Span

DEFAULT_ORDER_PATTERN = r"[a-z]{0,4}[0-9]{10,30}|[0-9]{6}-[0-9]{12,18}"

# `\b` does not see the edge between a Chinese character and a digit.
_ALONE = r"(?<![0-9a-z])(?:{})(?![0-9a-z])"
_MOBILE = r"(?:(?:\+|00)?86[ -]?)?(?P<mobile>1[3-9][0-9](?:[ -]?[0-9]{4}){2})"
_LANDLINE = r"\(?0[1-9][0-9]{1,2}[) -]{0,2}[2-9][0-9]{6,7}|[48]00[ -]?[0-9]{3}[ -]?[0-9]{4}"
_PHONE = re.compile(_ALONE.format(f"{_MOBILE}|{_LANDLINE}"))
_CALLED_AN_ORDER = re.compile(r"(?:单号|订单|订单编号)[是为:#]*$")
#: The digits of an identity card or a bank card are no order number.
_CALLED_SOMETHING_ELSE = re.compile(r"(?:身份证|银行卡|卡|qq)号?码?[是为:]*$")


class NumberFinder:
    def __init__(self, order_pattern: str = DEFAULT_ORDER_PATTERN) -> None:
        self._order = re.compile(_ALONE.format(order_pattern), re.IGNORECASE)

    def find(self, text: str) -> Iterator[tuple[Span, str]]:
        """Spans of `phone` and `order` in normalised text, each with its standard form."""
        taken: set[int] = set()
        for match in _PHONE.finditer(text):
            named_as_order = _CALLED_AN_ORDER.search(text[: match.start()])
            if not (named_as_order and self._order.fullmatch(match[0])):
                taken.update(range(*match.span()))
                yield Span("phone", *match.span()), re.sub(r"\D", "", match["mobile"] or match[0])
        for match in self._order.finditer(text):
            is_other = _CALLED_SOMETHING_ELSE.search(text[: match.start()])
            if not is_other and taken.isdisjoint(range(*match.span())):
                yield Span("order", *match.span()), match[0].upper()
