"""The intent classifier: several models' scores added up, and a confidence that means something."""

import random
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax

from xiaoda.nlu.familiarity import Familiarity
from xiaoda.nlu.intent_members import MEMBERS
from xiaoda.nlu.utterance import Utterance

_HELD_OUT_SHARE = 0.15
_MIN_HELD_OUT = 20
_DEFAULT_TEMPERATURE = 2.0


class _Committee:
    def __init__(self, examples: Sequence[Utterance], members: Sequence[str]) -> None:
        names, numbers = np.unique([example.intent for example in examples], return_inverse=True)
        self.intents: list[str] = names.tolist()
        # There is nothing to learn about a single intent.
        self._members = [MEMBERS[name](examples, numbers) for name in members if len(names) > 1]

    def scores(self, utterance: Utterance) -> np.ndarray:
        votes = (member.scores(utterance) for member in self._members)
        return sum(votes, np.zeros(len(self.intents)))


class IntentModel:
    def __init__(self, examples: Sequence[Utterance], members: Sequence[str]) -> None:
        self._temperature = _fitted_temperature(examples, members)
        self._committee = _Committee(examples, members)
        self._familiarity = Familiarity(examples)

    def rank(self, utterance: Utterance) -> list[tuple[str, float]]:
        """Intents and confidences, best first. What is missing to 1 stands for "none of them"."""
        confidences = softmax(self._committee.scores(utterance) / self._temperature)
        familiarity = self._familiarity(utterance)
        return [
            (self._committee.intents[number], familiarity * float(confidences[number]))
            for number in np.argsort(-confidences)
        ]


def _fitted_temperature(examples: Sequence[Utterance], members: Sequence[str]) -> float:
    """Temperature scaling (Guo et al., 2017), by a rehearsal that holds some examples out."""
    kept, held_out = _split(examples)
    if len(held_out) < _MIN_HELD_OUT:
        return _DEFAULT_TEMPERATURE
    rehearsal = _Committee(kept, members)
    scores = np.stack(list(map(rehearsal.scores, held_out)))
    right = [rehearsal.intents.index(example.intent) for example in held_out]

    def surprise(temperature: float) -> float:
        return -log_softmax(scores / temperature, axis=1)[np.arange(len(right)), right].mean()

    # Without the lower bound, a rehearsal free of mistakes would make every guess certain.
    return minimize_scalar(surprise, bounds=(1, 10), method="bounded").x


def _split(examples: Sequence[Utterance]) -> tuple[list[Utterance], list[Utterance]]:
    by_intent = defaultdict(list)
    for example in random.Random(0).sample(list(examples), len(examples)):
        by_intent[example.intent].append(example)
    kept, held_out = [], []
    for group in by_intent.values():
        count = int(len(group) * _HELD_OUT_SHARE)
        held_out += group[:count]
        kept += group[count:]
    return kept, held_out
