"""What small talk must never say, whatever it was trained on."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from xiaoda.text.lexicon import entry_lines
from xiaoda.text.normalize import bare, normalize

NUMBER_MASK, LINK_MASK = "〈数字〉", "〈链接〉"
LINK = re.compile(
    r"(?:https?:|www\.)[!-~]+|[a-z0-9_.+-]{1,64}(?:@[a-z0-9.-]+|\.(?:com|cn|net|org|cc)\b[!-~]*)",
    re.ASCII,
)
#: Digits may be a price or a number to call, stars a censored word, and a long Latin word an id.
_NEVER_WRITTEN = re.compile(r"[\d〈〉*@¥$€£]|[a-z]{7}")


class Safety:
    def __init__(self, never_say: Iterable[str] = ()) -> None:
        """`never_say` holds the operator's own words, such as a rival's name."""
        self._own = [word for word in map(bare, never_say) if word]

    def is_offensive(self, text: str) -> bool:
        """Abuse, sex, politics, violence or crime, even with spaces or dots between its letters."""
        return bool(_listed("offensive").search(_listed("innocent").sub("_", bare(text))))

    def may_say(self, reply: str) -> bool:
        folded, letters = normalize(reply).text, bare(reply)
        return not (
            _NEVER_WRITTEN.search(folded)
            or LINK.search(folded)
            or self.is_offensive(reply)
            or _listed("unsayable").search(letters)
            or is_about_trade(letters)
            or any(word in letters for word in self._own)
        )


def is_about_trade(bare_text: str) -> bool:
    return bool(_listed("trade").search(bare_text))


@cache
def _listed(name: str) -> re.Pattern[str]:
    text = (Path(__file__).parent / "lists" / f"{name}.txt").read_text(encoding="utf-8")
    return re.compile("|".join(pattern for line in entry_lines(text) for pattern in line.split()))
