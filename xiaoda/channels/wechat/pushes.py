"""What a push from WeChat says."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from xiaoda.channels.intake import Content, Greeting, Picture, Unusable, Voice
from xiaoda.channels.wechat.api import AccountApi
from xiaoda.channels.wording import ONLY_TEXT

#: WeChat sends this text in place of a sticker.
_STICKER = re.compile(r"[【\[]收到不支持的消息类型，暂无法显示[】\]]")
_OPEN_ID = re.compile(r"[\w-]{1,128}", re.ASCII)


@dataclass(frozen=True)
class Push:
    user: str
    account: str
    #: The same in each of WeChat's tries.
    id: str
    content: Content

    @property
    def conversation(self) -> str:
        return f"wechat:{self.user}"


def read_push(fields: Mapping[str, str], api: AccountApi) -> Push | None:
    """None if it awaits no answer, as when someone unsubscribes or opens a menu's link."""
    user, content = fields.get("FromUserName", ""), _content(fields, api)
    if content is None or not _OPEN_ID.fullmatch(user):
        return None
    event = " ".join(fields.get(name, "") for name in ("CreateTime", "Event", "EventKey"))
    return Push(user, fields.get("ToUserName", ""), fields.get("MsgId") or event, content)


def _content(fields: Mapping[str, str], api: AccountApi) -> Content | None:
    # A picture's PicUrl is never used: in plain mode, no signature covers it.
    match fields:
        case {"MsgType": "text", "Content": text} if not _STICKER.fullmatch(text):
            return text
        case {"MsgType": "event", "Event": "subscribe"}:
            return Greeting()
        case {"MsgType": "event", "Event": "CLICK", "EventKey": key}:
            return key
        case {"MsgType": "event"}:
            return None
        case {"MsgType": "voice", "Recognition": text} if text.strip():
            return text
        case _ if not api.has_secret:
            return Unusable(ONLY_TEXT)
        case {"MsgType": "image", "MediaId": media_id}:
            return Picture(partial(api.download, media_id))
        case {"MsgType": "voice", "MediaId": media_id}:
            return Voice(partial(api.download, media_id))
    return Unusable()
