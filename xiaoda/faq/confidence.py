"""When to answer, when to suggest and when to stay silent, set from the FAQ itself.

Each stored question plays a customer's. With only itself left out it is an answerable
question in new words; with its whole entry left out it is one that the FAQ cannot answer.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

#: Log-odds for each unit of `Evidence`, where the FAQ has too few rewordings to fit them.
_USUAL_WEIGHTS = np.array([9.0, 12.0, -4.0, -1.0])
#: A lead larger than this over the next entry proves nothing more.
_DECISIVE_LEAD = 0.2

_ANSWER_CONFIDENCE = 0.8
#: Without rewordings, the bias lets this share of the unanswerable probes through, within bounds.
_FALSE_ANSWER_SHARE = 0.1
_BIAS_BOUNDS = (-5.0, -4.2)
_SUGGESTION_SCORE = 0.36

_MIN_REWORDINGS = 60
_UNANSWERABLE_SHARE = 0.2
_WANTED_PRECISION = 0.9
#: A FAQ whose entries overlap cannot reach that precision; it still answers this share, if
#: those answers are more often right than wrong.
_MIN_ANSWERED_SHARE = 0.16


@dataclass(frozen=True)
class Evidence:
    """What speaks for and against the best entry."""

    score: float
    lead: float
    #: How much of the question's content words the entry does not account for.
    unexplained: float
    #: How surely a word of the entry has been swapped for another, as 儿童票 for 学生票.
    swapped: float

    def as_row(self) -> list[float]:
        return [self.score, min(self.lead, _DECISIVE_LEAD), self.unexplained, self.swapped]


@dataclass(frozen=True)
class Calibration:
    weights: np.ndarray
    bias: float
    answer_confidence: float
    suggestion_score: float

    def confidence(self, evidence: Evidence) -> float:
        return float(expit(self.weights @ evidence.as_row() + self.bias))

    @classmethod
    def from_probes(
        cls, reworded: Sequence[tuple[Evidence, bool]], unanswerable: Sequence[Evidence]
    ) -> "Calibration":
        """`reworded` pairs each answerable probe with whether its best entry was the right one."""
        if len(reworded) >= _MIN_REWORDINGS and any(right for _, right in reworded):
            return cls._fitted(reworded, unanswerable)
        bias = _BIAS_BOUNDS[1]
        if unanswerable:
            log_odds = _rows(unanswerable) @ _USUAL_WEIGHTS
            needed = np.log(_ANSWER_CONFIDENCE / (1 - _ANSWER_CONFIDENCE))
            bias = np.clip(needed - np.quantile(log_odds, 1 - _FALSE_ANSWER_SHARE), *_BIAS_BOUNDS)
        return cls(_USUAL_WEIGHTS, bias, _ANSWER_CONFIDENCE, _SUGGESTION_SCORE)

    @classmethod
    def _fitted(
        cls, reworded: Sequence[tuple[Evidence, bool]], unanswerable: Sequence[Evidence]
    ) -> "Calibration":
        rows = _rows([*(evidence for evidence, _ in reworded), *unanswerable])
        right = np.array([is_right for _, is_right in reworded] + [False] * len(unanswerable))
        answerable = np.arange(len(rows)) < len(reworded)
        odds = _UNANSWERABLE_SHARE / (1 - _UNANSWERABLE_SHARE)
        shares = np.where(answerable, 1, odds * len(reworded) / max(len(unanswerable), 1))

        def loss(parameters: np.ndarray) -> float:
            log_odds = rows @ parameters[:-1] + parameters[-1]
            drift = parameters[:-1] - _USUAL_WEIGHTS
            return shares @ (np.logaddexp(0, log_odds) - right * log_odds) + drift @ drift / 50

        *weights, bias = minimize(loss, np.append(_USUAL_WEIGHTS, 0)).x
        confidences = expit(rows @ weights + bias)

        # The model's own estimate of precision is steadier than a count over a few probes.
        order = np.argsort(-confidences)
        precision = np.cumsum((shares * confidences)[order]) / np.cumsum(shares[order])
        precise = confidences[order][precision >= _WANTED_PRECISION].min(initial=1)
        useful = np.quantile(confidences[answerable], 1 - _MIN_ANSWERED_SHARE)
        threshold = max(min(precise, useful), 0.5)
        return cls(np.array(weights), bias, threshold, np.quantile(rows[right, 0], 0.02))


def _rows(evidence: Sequence[Evidence]) -> np.ndarray:
    return np.array([each.as_row() for each in evidence])
