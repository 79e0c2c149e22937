"""The XML of pushes and of their answers."""

import re
from collections.abc import Mapping
from typing import Any

from defusedxml.ElementTree import ParseError, fromstring

#: XML forbids these even when escaped. WeChat passes on the ones that a customer pastes.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def read_xml(document: bytes) -> dict[str, str]:
    """The text of each outermost field. Raises `ValueError` for what is not harmless XML."""
    try:
        root = fromstring(_FORBIDDEN.sub("", document.decode(errors="replace")), forbid_dtd=True)
    except ParseError as error:
        raise ValueError("It is not XML.") from error
    return {field.tag: field.text or "" for field in root}


def write_xml(fields: Mapping[str, Any]) -> bytes:
    return _content({"xml": fields}).encode()


def _content(value: Mapping[str, Any] | str | int) -> str:
    if isinstance(value, Mapping):
        return "".join(f"<{name}>{_content(inner)}</{name}>" for name, inner in value.items())
    if isinstance(value, int):
        return str(value)
    return "<![CDATA[" + _FORBIDDEN.sub("", value).replace("]]>", "]]]]><![CDATA[>") + "]]>"
