from pathlib import Path
from typing import Any

from rasa.engine.storage.resource import Resource
from rasa.nlu.classifiers.classifier import IntentClassifier
from rasa.shared.nlu.constants import INTENT_RANKING_KEY
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from xiaoda.assistant import current_assistant
from xiaoda.clock import Clock
from xiaoda.home import Home
from xiaoda.rules.answers import FixedAnswers
from xiaoda.rules.book import RuleBook
from xiaoda.rules.matcher import RuleMatcher
from xiaoda.settings import Settings

from .component import Component, Kind, configured_path, register
from .messages import set_intents, words


@register(Kind.INTENT_CLASSIFIER, is_trainable=True)
class BusinessRuleParser(Component, IntentClassifier):
    """Overrules the classifier before it, and sets `fixed_answer` where a rule has one.

    In an assistant's folder the answers come from its database; elsewhere, from the model.
    """

    learned: RuleBook

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"file": None}

    @classmethod
    def outside_inputs(cls, config: dict[str, Any]) -> RuleBook:
        path = configured_path(config, "file", str(Home().rules_file))
        return RuleBook.read(path) if path.exists() else RuleBook()

    def train(self, training_data: TrainingData) -> Resource:
        book = self.outside_inputs(self._config)
        book.intents = [rule for rule in book.intents if rule.intent in training_data.intents]
        return self.save(book)

    def open(self, folder: Path | None) -> None:
        self._intent_rules = RuleMatcher(self.learned.intents)
        self._answers = FixedAnswers(self.learned.answers)
        self._clock = Clock(Settings.read(Home().settings_file).time_zone)
        if Home().is_assistant:
            self._answers.follow(current_assistant().rules)

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            said = words(message)
            if rules := self._intent_rules.match(said):
                intent = rules[0].intent
                others = (each["name"] for each in message.get(INTENT_RANKING_KEY, []))
                set_intents(message, [(intent, 1.0), *((n, 0.0) for n in others if n != intent)])
            if rule := self._answers.find(said, self._clock.now()):
                message.set("fixed_answer", rule.answer, add_to_output=True)
                message.set("hands_off", rule.handoff, add_to_output=True)
        return messages
