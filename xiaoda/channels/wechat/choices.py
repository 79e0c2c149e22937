"""Numbered choices in place of buttons. They derive from the transcript, so outlast a restart."""

import re
import time
import unicodedata
from collections.abc import Collection, Sequence

from xiaoda.desk.wording import RATINGS
from xiaoda.store.messages import Outgoing, Said

#: Later than this, a number is more likely to begin something new.
_OFFER_SECONDS = 30 * 60
_NUMBERED_LINE = re.compile(r"^\s*\d+[.、．)）]", re.M)
_ASKS_A_NUMBER = re.compile("几|多少")
_ORDINAL = re.compile(r"第\d+个")


def choices_text(reply: Outgoing, *, is_current: bool) -> str:
    """What stands for the buttons. Once the customer has written again, numbers would not work."""
    if is_current and (numbered := _numbered(reply)):
        lines = (f"{number}. {button['title']}" for number, button in numbered.items())
        return "\n".join(["请回复序号：", *lines])
    text = reply.get("text", "")
    titles = [button["title"] for button in reply.get("buttons", [])]
    unsaid = [f"“{title}”" for title in titles if not _is_offered_in(text, title)]
    return f"您可以回复{'、'.join(unsaid)}。" if unsaid else ""


def chosen(text: str, transcript: Sequence[Said], unsent: Collection[int]) -> str:
    """The payload, if `text` is the number of a choice that has just been shown; else `text`."""
    number = unicodedata.normalize("NFKC", text).strip().rstrip(".。")
    for said in reversed(transcript):
        if said.id in unsent:
            continue
        if said.author != "assistant" or said.sent_at < time.time() - _OFFER_SECONDS:
            break
        reply = {"text": said.text} | said.extras
        if button := _numbered(reply).get(number):
            return button.get("payload", button["title"])
        if not _is_an_aside(reply):
            break
    return text


def _numbered(reply: Outgoing) -> dict[str, dict[str, str]]:
    """Nothing where a number could mean something else."""
    text, buttons = reply.get("text", ""), reply.get("buttons", [])
    titles = [button["title"] for button in buttons]
    if titles == list(RATINGS):  # Whoever answers 5 means five stars.
        return {str(RATINGS[button["title"]]): button for button in buttons}
    if (
        _NUMBERED_LINE.search(text)
        or _ASKS_A_NUMBER.search(text)
        or any(title[:1].isdigit() for title in titles)
        or all(_is_offered_in(text, title) for title in titles)
        # People send 1 to ask whether anyone is there, which must not take them out of the queue.
        or reply.get("trace", {}).get("state") == "waiting"
    ):
        return {}
    return {str(number): button for number, button in enumerate(buttons, 1)}


def _is_offered_in(text: str, title: str) -> bool:
    is_a_line = re.search(rf"^\d+\. {re.escape(title)}$", text, re.M)
    return bool(is_a_line or _ORDINAL.fullmatch(title)) or f"“{title}”" in text


def _is_an_aside(reply: Outgoing) -> bool:
    """It asks nothing, so the choices before it still stand."""
    trace = reply.get("trace", {})
    return trace.get("source") == "error" or trace.get("state") == "waiting"
