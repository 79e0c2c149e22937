"""Packing waiting replies into WeChat messages.

A request has one answer, and each message of the customer's allows only five more, so as many
replies as will fit go together.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from xiaoda.channels.splitting import split, utf8_bytes
from xiaoda.channels.wechat.choices import choices_text
from xiaoda.channels.wording import signed_text
from xiaoda.store.messages import Outgoing

MAX_TEXT_BYTES = 2048
#: The rest is kept for a line on how to get further replies.
_ROOM = MAX_TEXT_BYTES - 148
#: The one tag that WeChat obeys in a text: it would hide an address behind other words.
_LINK_TAG = re.compile(r"<(?=/?a\b)", re.I)


@dataclass
class Parcel:
    """One message: a text, or else a stored picture."""

    text: str = ""
    picture: str | None = None
    #: By the id of each reply in it: how many of its pieces have gone once this has.
    progress: dict[int, int] = field(default_factory=dict)
    #: The replies that it completes.
    finished: list[int] = field(default_factory=list)


def next_parcel(waiting: Mapping[int, Outgoing], gone: Mapping[int, int], heard: int) -> Parcel:
    """`gone` is the progress so far, and `heard` the id of the customer's last message."""
    parcel = Parcel()
    for message, reply in waiting.items():
        pieces = list(_pieces(reply, is_current=message > heard))
        for index, piece in list(enumerate(pieces))[gone.get(message, 0) :]:
            text = f"{parcel.text}\n\n{piece.text}".strip()
            if parcel.picture or (parcel.text and (piece.picture or utf8_bytes(text) > _ROOM)):
                return parcel
            parcel.text, parcel.picture = text, piece.picture
            parcel.progress[message] = index + 1
        parcel.finished.append(message)
    return parcel


def _pieces(reply: Outgoing, *, is_current: bool) -> Iterator[Parcel]:
    # An answer's picture goes as a link: WeChat takes no URL, and this server fetches none.
    body = f"{signed_text(reply)}\n{reply.get('image', '')}"
    for text in (body, choices_text(reply, is_current=is_current)):
        yield from map(Parcel, split(_LINK_TAG.sub("＜", text), _ROOM, utf8_bytes))
    if "picture" in reply:
        yield Parcel(picture=reply["picture"])
