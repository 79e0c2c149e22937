"""Beam search, with the whole beam in one call of the network for each step."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from xiaoda.chitchat.seq2seq.vocabulary import END, PAD, START, UNKNOWN

#: From each hypothesis's last piece and state to its next piece's log-probabilities and state.
Step = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]


class Hypothesis(NamedTuple):
    log_probability: float
    pieces: tuple[int, ...]


def beam_search(step: Step, state: np.ndarray, width: int, longest: int) -> list[Hypothesis]:
    """The likeliest replies of 1 to `longest` pieces, best first. `state` has one row."""
    prefixes, scores = np.array([[START]]), np.zeros(1, np.float32)
    ended: list[Hypothesis] = []
    for length in range(longest + 1):
        next_pieces, state = step(prefixes[:, -1], state)
        totals = scores[:, None] + next_pieces
        if length:
            endings = zip(totals[:, END].tolist(), prefixes[:, 1:].tolist(), strict=True)
            ended += [Hypothesis(score, tuple(pieces)) for score, pieces in endings]
            ended = sorted(ended, reverse=True)[:width]
        totals[:, [PAD, START, END, UNKNOWN]] = -np.inf
        # A hypothesis only loses probability, so one below the last of the ended is out for good.
        floor = ended[-1].log_probability if len(ended) == width else -np.inf
        flat = totals.ravel()
        kept = np.argpartition(-flat, min(width, flat.size) - 1)[:width]
        if not len(kept := kept[flat[kept] > floor]):
            break
        rows, pieces = np.divmod(kept, totals.shape[1])
        prefixes, scores, state = np.column_stack([prefixes[rows], pieces]), flat[kept], state[rows]
    return ended
