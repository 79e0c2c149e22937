"""An assistant's small talk: a template, a retrieved or generated reply, or a safe line."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from filelock import FileLock

from xiaoda.chitchat.hybrid import GOOD_SCORE, Hybrid, is_sure
from xiaoda.chitchat.retrieval import ChatIndex
from xiaoda.chitchat.safety import Safety, is_about_trade
from xiaoda.chitchat.shelf import ChatShelf
from xiaoda.chitchat.templates import Template, Templates, clock_values
from xiaoda.clock import Clock
from xiaoda.faq.question import QuestionReader
from xiaoda.fingerprint import digest, digest_code
from xiaoda.settings import Settings
from xiaoda.store.derived import load_pickled, save_pickled
from xiaoda.store.watch import watch
from xiaoda.text.normalize import bare

Method = Literal["template", "retrieved", "generated", "safe"]

#: From this chance on, a message is taken to want service.
BUSINESS_CHANCE = 0.4
_CODE = re.compile(r"(?!(?:66+|233+|555+|520)$)[a-z]{0,3}\d+")


class Remark(NamedTuple):
    text: str
    method: Method
    #: Stands for it in `Chat.said`.
    key: int


@dataclass(frozen=True)
class Chat:
    """What a reply depends on besides the message."""

    #: The turns before it, oldest first.
    earlier: Sequence[str] = ()
    #: The keys of what has been said, oldest first.
    said: Sequence[int] = ()
    #: The titles of the tasks that the assistant can do.
    tasks: Sequence[str] = ()


class SmallTalk:
    """Call `update` or `follow` before the first reply."""

    def __init__(
        self, shelf: ChatShelf, reader: QuestionReader, settings: Settings, clock: Clock
    ) -> None:
        self.shelf, self._reader = shelf, reader
        self._settings, self._clock = settings, clock
        self._hybrid: Hybrid | None = None
        self._read_templates()

    def follow(self) -> None:
        watch("small talk", self.shelf.revision, self.update)

    def update(self) -> None:
        self._read_templates()
        index, generator = self._index(), self.shelf.generator(self._reader.encoder_fingerprint)
        self._hybrid = Hybrid(self._reader, index, generator) if index else None

    def business_chance(self, text: str) -> float:
        # A bare number is a choice or a code; only 666, 233 and their like are chat.
        if is_about_trade(said := bare(text)) or _CODE.fullmatch(said) or not self._hybrid:
            return 1
        asked = self._reader.read(text)
        return self._hybrid.index.business.chance(asked) if asked else 0

    def reply(self, text: str, chat: Chat, only: Method | None = None) -> Remark:
        """`only` forces a method, however unsure; what is unsafe is never said."""
        if only in (None, "template") and (template := self.templates.for_text(text)):
            return self.from_template(template, chat)
        if only or self.business_chance(text) < BUSINESS_CHANCE:
            return self.chat(text, chat, only)
        return self._safe_line(text, chat)

    def chat(self, text: str, chat: Chat, only: Method | None = None) -> Remark:
        """The reply to a message that has no template, and is known not to be business."""
        is_fit = not self.safety.is_offensive(text)
        return (is_fit and self._from_pairs(text, chat, only)) or self._safe_line(text, chat)

    def from_template(self, template: Template, chat: Chat) -> Remark:
        return self._one_of(template.replies, "template", chat)

    def _safe_line(self, text: str, chat: Chat) -> Remark:
        templates = self.templates
        lines = templates.declines if self.safety.is_offensive(text) else templates.safe_lines
        return self._one_of(lines, "safe", chat, text)

    def _from_pairs(self, text: str, chat: Chat, only: Method | None) -> Remark | None:
        hybrid = self._hybrid
        if not hybrid or not (asked := self._reader.read(text)):
            return None

        def is_sayable(reply: str) -> bool:
            is_new = _key(reply) not in chat.said and bare(reply) != asked.characters
            return is_new and self.safety.may_say(reply)

        if only in (None, "retrieved"):
            best = hybrid.retrieved(asked, chat.earlier, is_sayable)
            if best and (only or best.score >= GOOD_SCORE):
                return Remark(best.reply, "retrieved", _key(best.reply))
        if only in (None, "generated"):
            written = hybrid.generated(asked, chat.earlier, is_sayable)
            if written and (only or is_sure(written)):
                return Remark(written.text, "generated", _key(written.text))
        return None

    def _one_of(self, lines: Sequence[str], method: Method, chat: Chat, seed: str = "") -> Remark:
        """One that has not been said, or else the one that was said longest ago."""
        start, ages = _key(seed) % len(lines), {key: age for age, key in enumerate(chat.said)}
        line = min([*lines[start:], *lines[:start]], key=lambda line: ages.get(_key(line), -1))
        tasks = f"，也能帮您{'、'.join(chat.tasks)}" if chat.tasks else ""
        values = {"tasks": tasks, **clock_values(self._clock.local())}
        text = re.sub(r"\{(\w+)\}", lambda name: values.get(name[1], name[0]), line)
        return Remark(self._settings.fill(text), method, _key(line))

    def _read_templates(self) -> None:
        self.templates = Templates(self.shelf.templates_file, self._settings.assistant_name)
        self.safety = Safety(self.templates.never_say)

    def _index(self) -> ChatIndex | None:
        shelf, file = self.shelf, self.shelf.folder / "index.pickle"
        code = digest_code("chitchat", "faq", "text", "encoders")
        with FileLock(f"{file}.lock"):
            recipe = digest(shelf.pairs_digest(), self._reader.fingerprint, code)
            if index := load_pickled(file, recipe):
                return index
            own, learned = shelf.own(Safety()).pairs, shelf.learned()
            if own or learned:
                save_pickled(file, recipe, index := ChatIndex(own, learned, self._reader))
            return index


def _key(text: str) -> int:
    return zlib.crc32(bare(text).encode())
