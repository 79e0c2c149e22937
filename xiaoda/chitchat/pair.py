"""The unit of a chat corpus."""

import zlib
from typing import NamedTuple

#: So many turns before the prompt are kept with a pair, and with a conversation.
MAX_CONTEXT = 3


class Pair(NamedTuple):
    prompt: str
    reply: str
    #: The turns before the prompt, oldest first.
    context: tuple[str, ...] = ()

    @property
    def is_held_out(self) -> bool:
        """One prompt in 25 is for validation: always the same, so that no model has seen it."""
        return zlib.crc32(self.prompt.encode()) % 25 == 0

    def turns(self, context: int) -> tuple[str, ...]:
        """What a model that reads so many earlier turns is given."""
        return (*self.context, self.prompt)[-1 - context :]
