"""How much a message resembles anything in the training data.

A softmax must share out all its confidence, even for a message in another language. This is
the factor that takes it away again.
"""

import re
from collections.abc import Sequence

import numpy as np

from xiaoda.nlu.utterance import Utterance
from xiaoda.text.tfidf import Cosines, bigrams

#: A message keeps its confidence unless it is stranger than all but this share of the examples.
_STRANGE_SHARE = 0.1


class Familiarity:
    def __init__(self, examples: Sequence[Utterance]) -> None:
        documents = [_grams(text) for text in dict.fromkeys(each.text for each in examples)]
        self._cosines = Cosines(documents)
        sample = documents[:: 1 + len(documents) // 1000]
        # An example's closest is itself; the next one shows what a new message can expect.
        closest = [np.sort(np.append(self._cosines(each), 0))[-2] for each in sample]
        self._usual = max(float(np.quantile(closest, _STRANGE_SHARE)), 0.1)

    def __call__(self, utterance: Utterance) -> float:
        closest = float(self._cosines(_grams(utterance.text)).max())
        return min(1.0, closest / self._usual) ** 2


def _grams(text: str) -> list[str]:
    """A Latin word counts as a whole, since any English sentence has familiar letters."""
    units = re.findall(r"[a-z]+|[^\W_]", re.sub("[0-9]+", "0", text))
    return [*units, *bigrams(units)]
