"""The words in Sogou's .scel and Baidu's .bdict files.

Neither maker documents its format. All numbers are little-endian, and all text is UTF-16.
"""

import io
from collections.abc import Callable, Iterator

_SOGOU_SIGNATURE, _SOGOU_COUNT, _SOGOU_SYLLABLES = b"\x40\x15\x00\x00", 0x120, 0x1540
_BAIDU_SIGNATURE, _BAIDU_COUNT, _BAIDU_WORDS = b"biptbdsw", 0x70, 0x350
#: A Baidu word begins with the number of a pinyin initial, or else with its first Latin letter.
_BAIDU_INITIALS = 24


class _Cursor(io.BytesIO):
    def take(self, count: int) -> bytes:
        taken = self.read(count)
        if len(taken) < count:
            raise ValueError("it ends before its last word")
        return taken

    def number(self, size: int = 2) -> int:
        return int.from_bytes(self.take(size), "little")

    def counted(self) -> bytes:
        return self.take(self.number())

    def peek(self, count: int) -> bytes:
        ahead = self.take(count)
        self.seek(-count, io.SEEK_CUR)
        return ahead


def reader_for(content: bytes) -> Callable[[bytes], Iterator[str]] | None:
    """A reader raises ValueError for a file that is cut short or damaged."""
    if content.startswith(_SOGOU_SIGNATURE):
        return _sogou_words
    return _baidu_words if content.startswith(_BAIDU_SIGNATURE) else None


def _sogou_words(content: bytes) -> Iterator[str]:
    """A table of syllables, then for each pronunciation its words. A blacklist may follow."""
    file = _Cursor(content)
    file.seek(_SOGOU_COUNT)
    pronunciations = file.number(4)
    file.seek(_SOGOU_SYLLABLES)
    for _ in range(file.number(4)):
        _number, _spelling = file.number(), file.counted()
    for _ in range(pronunciations):
        words, _syllables = file.number(), file.counted()
        for _ in range(words):
            word, _weights = file.counted(), file.counted()
            yield _word(word, "utf-16-le")


def _baidu_words(content: bytes) -> Iterator[str]:
    file = _Cursor(content)
    file.seek(_BAIDU_COUNT)
    count = file.number(4)
    file.seek(_BAIDU_WORDS)
    found = 0
    # Words in Latin letters come last, and the header may not count them.
    while found < count or file.tell() < len(content):
        found += 1
        length, _weight = file.number(), file.number()
        if length and _BAIDU_INITIALS <= file.peek(1)[0] < 128:
            yield _word(file.take(length), "ascii")
            continue
        code_length = length
        if not length or file.peek(2) == b"\0\0":  # A typed code in place of pinyin.
            code_length, length = file.number() or code_length, file.number()
        file.take(2 * code_length)
        yield _word(file.take(2 * length), "utf-16-le")


def _word(encoded: bytes, encoding: str) -> str:
    word = encoded.decode(encoding)
    if not word or "\0" in word:
        raise ValueError("it holds something other than words")
    return word
