"""What the assistant says in fixed words: who it is, courtesies, the date, and its safe lines."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta
from itertools import product
from pathlib import Path

from xiaoda.text.normalize import bare
from xiaoda.yaml_file import StrictModel, checked, read_mapping

_SHIPPED = Path(__file__).parent / "lists" / "templates.yml"
_POLITE_OPENING = re.compile("^(?:请问|那么?|你知道|告诉我|[你您]好(?=.{3}))+")
_PARTICLES = "啊呀呢哦啦哈吧哟咯喽嘛吗"
#: No pattern needs more, and an operator's may be slow on an essay.
_LONGEST_MATCHED = 200


class Template(StrictModel):
    intents: list[str] = []
    patterns: list[re.Pattern] = []
    replies: list[str]
    #: It comes before any other answer, and interrupts a task.
    urgent: bool = False


class _File(StrictModel):
    templates: list[Template] = []
    safe_openings: list[str] = []
    safe_leads: list[str] = []
    declines: list[str] = []
    never_say: list[str] = []


class Templates:
    def __init__(self, own_file: Path, name: str) -> None:
        """`name` is the assistant's, by which a customer may address it."""
        shipped, own = (
            checked(_File, read_mapping(path) if path.exists() else {}, path)
            for path in (_SHIPPED, own_file)
        )
        self._name = bare(name)
        self._templates = [each for each in own.templates + shipped.templates if each.replies]
        leads = own.safe_leads or shipped.safe_leads
        self.safe_lines = _joined(own.safe_openings or shipped.safe_openings, leads)
        self.declines = _joined(own.declines or shipped.declines, leads)
        self.never_say = own.never_say

    def for_text(self, text: str) -> Template | None:
        whole = bare(text)[:_LONGEST_MATCHED]
        core = _POLITE_OPENING.sub("", whole.replace(self._name, "") or "你好")
        spellings = {whole, core or whole, core.rstrip(_PARTICLES) or whole} if whole else {""}
        for template in self._templates:
            if any(each.fullmatch(text) for each in template.patterns for text in spellings):
                return template
        return None

    def for_intent(self, intent: str | None) -> Template | None:
        return next((each for each in self._templates if intent in each.intents), None)


def clock_values(now: datetime) -> Mapping[str, str]:
    days = {"yesterday": -1, "today": 0, "tomorrow": 1}
    return {"time": f"{now:%H:%M}"} | {
        name: _spoken(now + timedelta(days=offset)) for name, offset in days.items()
    }


def _spoken(day: datetime) -> str:
    return f"{day.year}年{day.month}月{day.day}日，星期{'一二三四五六日'[day.weekday()]}"


def _joined(openings: list[str], leads: list[str]) -> list[str]:
    return ["".join(parts) for parts in product(openings, leads)]
