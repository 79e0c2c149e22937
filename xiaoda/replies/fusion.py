"""Weighing the signals, on dialogues that neither the network nor the precedents have seen."""

import random
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from xiaoda.progress import with_progress
from xiaoda.replies.dialogue import Example
from xiaoda.replies.precedents import Precedents
from xiaoda.replies.signals import SIGNALS, Signals

USUAL_WEIGHTS = np.array(list(SIGNALS.values()))

#: Held-out dialogues are like the taught ones. For a new topic, wording is all there is to go by.
_LOWEST_WEIGHTS = USUAL_WEIGHTS / 4
_CANDIDATES, _RECALLED = 10, 4
#: How firmly the weights are held near the usual ones, against the loss summed over the trials.
_FIRMNESS = 10


def fit_weights(signals: Signals, held_out: Sequence[Example]) -> np.ndarray:
    """No weight is negative. Among recalled replies the most alike is often wrong, but a ranker
    that learned so would prefer a reply about something else altogether."""
    trials = _trials(signals, held_out)
    if not len(trials):
        return USUAL_WEIGHTS

    def loss(weights: np.ndarray) -> float:
        misses = -log_softmax(trials @ weights, axis=1)[:, 0].sum()
        return misses + _FIRMNESS * np.square(weights / USUAL_WEIGHTS - 1).sum()

    return minimize(loss, USUAL_WEIGHTS, bounds=[(low, None) for low in _LOWEST_WEIGHTS]).x


def _trials(signals: Signals, held_out: Sequence[Example]) -> np.ndarray:
    """(trials, candidates, signals), with the right reply first. The wrong ones are held out too,
    or else being new to the network would mark the right one."""
    if len({reply for _, reply in held_out}) < _CANDIDATES:
        return np.zeros(0)
    pool, chance = Precedents(held_out, signals.meanings), random.Random(0)
    trials = []
    for context, reply in with_progress(held_out, "Weighing the signals"):
        recalled = chance.sample(pool.recall(context, 3 * _RECALLED), _RECALLED)
        offered = dict.fromkeys([reply, *recalled, *chance.sample(pool.replies, _CANDIDATES)])
        trials.append(signals(context, list(offered)[:_CANDIDATES]))
    return np.stack(trials)
