"""The business rules file."""

import re
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from pydantic import Field, root_validator, validator

from xiaoda.rules.patterns import tokens_of, wordings
from xiaoda.text.normalize import normalize
from xiaoda.yaml_file import StrictModel, checked, read_mapping

_MOMENT = re.compile(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[ t]?(\d\d?):(\d\d)(?::\d\d)?)?")


class Rule(StrictModel):
    #: Fires when the message holds one of these anywhere.
    phrases: list[str] = Field(default_factory=list)
    #: Fires when the message is one of these, give or take stop words and punctuation.
    exactly: list[str] = Field(default_factory=list)
    patterns: list[str] = Field(default_factory=list)
    #: Never fires when the message holds one of these.
    unless: list[str] = Field(default_factory=list)

    @validator("phrases", "exactly", "patterns", "unless", pre=True)
    def _one_needs_no_list(cls, value: Any) -> Any:  # noqa: N805
        return [value] if isinstance(value, str) else value

    @validator("phrases", "exactly", "unless", each_item=True)
    def _has_words(cls, phrase: str) -> str:  # noqa: N805
        if not tokens_of(phrase):
            raise ValueError(f"'{phrase}' has no letter or digit, so it cannot match. Remove it.")
        return phrase

    @validator("patterns", each_item=True)
    def _compiles(cls, pattern: str) -> str:  # noqa: N805
        wordings(pattern)
        return pattern

    @root_validator(skip_on_failure=True)
    def _can_fire(cls, values: dict[str, Any]) -> dict[str, Any]:  # noqa: N805
        if not (values["phrases"] or values["exactly"] or values["patterns"]):
            raise ValueError("can never fire. Give it `phrases`, `exactly` or `patterns`.")
        return values


class IntentRule(Rule):
    intent: str


class AnswerRule(Rule):
    """A pinned answer or, if it has dates, a promotion. Dates are in the assistant's time zone."""

    answer: str = Field(min_length=1)
    #: After the answer, the conversation goes to a person.
    handoff: bool = False
    start: datetime | None = None
    end: datetime | None = None

    def holds_at(self, now: datetime) -> bool:
        return (
            (self.start or datetime.min) <= now.replace(tzinfo=None) <= (self.end or datetime.max)
        )

    @validator("start", "end", pre=True)
    def _read_moment(cls, written: str | None, field: Any) -> datetime | None:  # noqa: N805
        if written is None:
            return None
        match = _MOMENT.fullmatch(normalize(str(written)).text.split(".999999")[0])
        if not match:
            raise ValueError(f"'{written}' is not a date. Write 2027-06-18 or 2027-06-18 20:00.")
        moment = datetime(*map(int, match.groups("0")))  # type: ignore[arg-type]
        if field.name == "start":
            return moment
        # The day or the minute that a promotion ends on is still a part of it.
        return (
            moment
            + (timedelta(minutes=1) if match[4] else timedelta(days=1))
            - timedelta.resolution
        )

    @root_validator(skip_on_failure=True)
    def _ends_after_it_starts(cls, values: dict[str, Any]) -> dict[str, Any]:  # noqa: N805
        if (values["end"] or datetime.max) < (values["start"] or datetime.min):
            raise ValueError("ends before it starts. Correct `start` or `end`.")
        return values


class RuleBook(StrictModel):
    intents: list[IntentRule] = Field(default_factory=list)
    pinned: list[AnswerRule] = Field(default_factory=list)
    promotions: list[AnswerRule] = Field(default_factory=list)

    @classmethod
    def read(cls, path: Path) -> "RuleBook":
        sections = {name: rules or [] for name, rules in read_mapping(path).items()}
        return checked(cls, sections, path)

    @property
    def answers(self) -> list[AnswerRule]:
        """Promotions come first: while one runs, it overrides a pinned answer as specific."""
        return [*self.promotions, *self.pinned]
