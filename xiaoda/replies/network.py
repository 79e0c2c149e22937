"""The matching network.

Like the sequential matching network of Wu et al. (2017, section 3), it matches a reply with each
turn and reads the turns in order with a GRU. It matches whole turns, where theirs convolves word
by word. The match is then one dot product, so that each example is trained against hundreds of
wrong replies and not a few, which matters most with the few thousand dialogues that a shop has.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from xiaoda.replies.dialogue import CONTEXT_TURNS

_WIDTH, _STATE = 256, 128
_DROPOUT, _GRAM_DROPOUT = 0.3, 0.2
#: Cosines are stretched to this range of logits.
_SCALE = 12


class TurnMatchingNetwork(nn.Module):
    def __init__(self, gram_count: int, some_meanings: Tensor) -> None:
        super().__init__()
        self.grams = nn.Embedding(gram_count + 1, _WIDTH)
        nn.init.normal_(self.grams.weight, std=0.3)
        self.centre = nn.Buffer(some_meanings.mean(dim=0))
        self.meaning = nn.Linear(some_meanings.shape[1], _WIDTH, bias=False)
        self.norm = nn.LayerNorm(_WIDTH)
        self.dropout = nn.Dropout(_DROPOUT)
        # At the start, a reply is matched mostly with the last turn.
        self.gates = nn.Parameter(torch.full((CONTEXT_TURNS, _WIDTH), 0.15))
        self.gates.data[-1] = 1
        self.sequence = nn.GRU(_WIDTH, _STATE, batch_first=True)
        self.expected = _perceptron(_STATE + 2 * _WIDTH)
        self.offered = _perceptron(_WIDTH)

    def turns(self, grams: Tensor, meanings: Tensor) -> Tensor:
        """(..., grams) padded with 0, and (..., meaning) that is 0 if not read → (..., width)."""
        present = grams > 0
        counts = present.sum(dim=-1, keepdim=True)
        weights = present * counts.clamp(min=1).float().rsqrt()
        if self.training:
            # The same sum as below, without a vector for each padded place.
            lengths = counts.flatten()
            kept = functional.dropout(weights[present], _GRAM_DROPOUT)
            starts = lengths.cumsum(0) - lengths
            bags = functional.embedding_bag(
                grams[present], self.grams.weight, starts, mode="sum", per_sample_weights=kept
            )
            wording = bags.view(*grams.shape[:-1], _WIDTH)
        else:
            wording = (weights.unsqueeze(-2) @ self.grams(grams)).squeeze(-2)
        is_read = meanings.abs().sum(dim=-1, keepdim=True) > 0
        centred = (meanings - self.centre) * is_read * _SCALE
        return self.dropout(self.norm(wording + self.meaning(self.dropout(centred))))

    def context(self, turns: Tensor) -> Tensor:
        """(contexts, CONTEXT_TURNS, width) → (contexts, width): the reply that is called for."""
        state = self.sequence(turns)[1][0]
        expected = self.expected(torch.cat([state, turns[:, -2], turns[:, -1]], dim=-1))
        return _SCALE * functional.normalize((turns * self.gates).sum(dim=1) + expected)

    def reply(self, turns: Tensor) -> Tensor:
        """(replies, width) → (replies, width)."""
        return functional.normalize(turns + self.offered(turns))

    def forward(self, grams: Tensor, meanings: Tensor) -> Tensor:
        """As served: (1, CONTEXT_TURNS + candidates, ...) → (1, candidates)."""
        turns = self.turns(grams, meanings)
        return self.context(turns[:, :CONTEXT_TURNS]) @ self.reply(turns[0, CONTEXT_TURNS:]).T


def _perceptron(inputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, _WIDTH), nn.GELU(), nn.Linear(_WIDTH, _WIDTH))
