"""When to answer, when to suggest and when to stay silent, set from the FAQ itself.

Each stored question plays a customer's. With only itself left out it is an answerable
question in new words; with its whole entry left out it is one that the FAQ cannot answer.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit

from xiaoda.faq.matching import CHANCE_MATCH

#: Log-odds for each unit of `Evidence`, where the FAQ has too few rewordings to fit them.
_USUAL_WEIGHTS = np.array([9.0, 12.0, -3.0, -2.5])
#: A lead larger than this over the next entry proves nothing more.
_DECISIVE_LEAD = 0.2

_ANSWER_CONFIDENCE = 0.75
#: Without rewordings, the bar for an answer lets this share of the unanswerable probes through.
_FALSE_ANSWER_SHARE = 0.05
#: How high the probes may raise it, by the number of entries. In a small FAQ, the closest probes
#: are a few questions that were entered twice, and say little about what customers will ask.
_SIZES, _BARS = (300, 800), (5.2, 7.5)

_MIN_REWORDINGS = 60
_UNANSWERABLE_SHARE = 0.2
_WANTED_PRECISION = 0.9
#: A FAQ whose entries overlap cannot reach that precision; it still answers this share, unless
#: its confidence in them is below the minimum.
_MIN_ANSWERED_SHARE, _MIN_CONFIDENCE = 0.2, 0.45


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
        cls,
        reworded: Sequence[tuple[Evidence, bool]],
        unanswerable: Sequence[Evidence],
        entries: int,
    ) -> "Calibration":
        """`reworded` pairs each answerable probe with whether its best entry was the right one."""
        if len(reworded) >= _MIN_REWORDINGS and any(right for _, right in reworded):
            return cls._fitted(reworded, unanswerable)
        log_odds = _rows(unanswerable) @ _USUAL_WEIGHTS if unanswerable else [0]
        ceiling = np.interp(entries, _SIZES, _BARS)
        bar = np.clip(np.quantile(log_odds, 1 - _FALSE_ANSWER_SHARE), _BARS[0], ceiling)
        return cls(
            _USUAL_WEIGHTS, logit(_ANSWER_CONFIDENCE) - bar, _ANSWER_CONFIDENCE, CHANCE_MATCH
        )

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
        threshold = max(min(precise, useful), _MIN_CONFIDENCE)
        return cls(np.array(weights), bias, threshold, np.quantile(rows[right, 0], 0.02))


def _rows(evidence: Sequence[Evidence]) -> np.ndarray:
    return np.array([each.as_row() for each in evidence])
