"""The pinned answer or promotion that a message calls for."""

from collections.abc import Sequence
from datetime import datetime

from xiaoda.rules.book import AnswerRule
from xiaoda.rules.matcher import RuleMatcher
from xiaoda.rules.shelf import RuleShelf
from xiaoda.store.watch import watch
from xiaoda.text.segment import Word


class FixedAnswers:
    def __init__(self, rules: Sequence[AnswerRule]) -> None:
        self._matcher = RuleMatcher(rules)

    def follow(self, shelf: RuleShelf) -> None:
        """Use the stored rules in place of those given, now and whenever they change."""

        def load() -> None:
            self._matcher = RuleMatcher(shelf.rules())

        watch("business rules", shelf.revision, load)

    def find(self, words: Sequence[Word], now: datetime) -> AnswerRule | None:
        rules = self._matcher.match(words)
        return next((rule for rule in rules if rule.holds_at(now)), None)
