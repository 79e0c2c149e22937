"""Scoring candidate replies, and choosing the few to suggest."""

from collections.abc import Sequence

import numpy as np

from xiaoda.encoders.encoder import character_table
from xiaoda.encoders.prepare import Pretrained
from xiaoda.home import Home
from xiaoda.replies.archive import model_file
from xiaoda.replies.dialogue import CONTEXT_TURNS, MAX_TURN_CHARACTERS
from xiaoda.replies.fusion import USUAL_WEIGHTS
from xiaoda.replies.masking import mask_roughly
from xiaoda.replies.model import Model
from xiaoda.replies.signals import SIGNALS, Signals
from xiaoda.replies.wording import Meanings, spelling
from xiaoda.settings import Settings
from xiaoda.text.tfidf import character_grams

_SUGGESTIONS, _RECALLED = 3, 30
#: Two replies say the same if their wording, or else their meaning, has this cosine.
_SAME_WORDING, _SAME_MEANING = 0.5, 0.92


class Ranker:
    def __init__(self, home: Home, settings: Settings) -> None:
        encoder = Pretrained.for_sentences(settings)
        self.model = model = Model.load(model_file(home), encoder)
        self._weights = model.weights if model else USUAL_WEIGHTS
        self._signals = Signals(
            Meanings(encoder, model.meanings if model else {}),
            character_table(Pretrained.for_characters(settings)),
            model.precedents if model else None,
            model.matcher if model else None,
        )

    def signals(self, context: Sequence[str], candidates: Sequence[str]) -> np.ndarray:
        """(candidates, signals). With no context, nothing speaks for any of them."""
        if not (turns := _recent(context)) or not candidates:
            return np.zeros((len(candidates), len(SIGNALS)))
        return self._signals(turns, list(map(_as_stored, candidates)))

    def scores(self, context: Sequence[str], candidates: Sequence[str]) -> list[float]:
        return (self.signals(context, candidates) @ self._weights).tolist()

    def suggest(self, context: Sequence[str]) -> list[str]:
        if not self.model or not (turns := _recent(context)):
            return []
        recalled = self.model.precedents.recall(turns, _RECALLED)
        if not (candidates := [reply for reply in recalled if reply not in turns]):
            return []
        chosen: list[str] = []
        for place in np.argsort(-self._signals(turns, candidates) @ self._weights):
            if not chosen or not self._repeats(candidates[place], chosen, self.model):
                chosen.append(candidates[place])
            if len(chosen) == _SUGGESTIONS:
                break
        return [self.model.written[reply] for reply in chosen]

    def _repeats(self, reply: str, chosen: list[str], model: Model) -> bool:
        grams = list(map(character_grams, chosen))
        wording = model.precedents.tfidf.cosines(character_grams(reply), grams)
        meaning = self._signals.meanings(chosen) @ self._signals.meanings([reply])[0]
        return wording.max() >= _SAME_WORDING or meaning.max() >= _SAME_MEANING


def _recent(context: Sequence[str]) -> list[str]:
    return list(map(_as_stored, [turn for turn in context if turn.strip()][-CONTEXT_TURNS:]))


def _as_stored(turn: str) -> str:
    """An order number must match the 【订单号】 of the stored dialogues."""
    return spelling(mask_roughly(turn[:MAX_TURN_CHARACTERS]))
