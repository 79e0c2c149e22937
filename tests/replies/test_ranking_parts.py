import bm25s
import numpy as np
import pytest
import torch

from xiaoda.replies import network
from xiaoda.replies.dialogue import Example
from xiaoda.replies.fusion import USUAL_WEIGHTS, fit_weights
from xiaoda.replies.negatives import lookalikes
from xiaoda.replies.precedents import Precedents
from xiaoda.replies.wording import context_grams

EXAMPLES = [Example((f"问题{n * 37}",), f"回答{n}") for n in range(60)]


def no_meanings(texts):
    return np.zeros((len(list(texts)), 4), np.float32)


def test_recall_is_in_the_order_of_the_reference_bm25():
    reference = bm25s.BM25()
    reference.index([context_grams(context) for context, _ in EXAMPLES], show_progress=False)
    expected = reference.get_scores(context_grams(["问题1147"]))
    recalled = Precedents(EXAMPLES, no_meanings).recall(["问题1147"], 5)
    found = [expected[int(reply.removeprefix("回答"))] for reply in recalled]
    assert found == pytest.approx(sorted(expected, reverse=True)[:5])


def test_lookalikes_share_wording_with_the_context():
    replies = [reply for _, reply in EXAMPLES] * 9 + ["红色围巾没有了"]
    assert len(replies) - 1 in lookalikes([Example(("红色围巾",), "有")], replies)[0]


def test_a_telling_signal_gains_weight_and_a_misleading_one_never_turns_negative():
    right = dict(EXAMPLES)

    def signals(context, candidates):
        return np.outer([reply == right[context] for reply in candidates], [-1, 0, 0, 0, 0, 2])

    signals.meanings = no_meanings
    weights = fit_weights(signals, EXAMPLES)
    assert 0 < weights[0] < USUAL_WEIGHTS[0]
    assert weights[-1] > USUAL_WEIGHTS[-1]


def test_turns_are_read_alike_in_training_and_in_service(monkeypatch):
    monkeypatch.setattr(network, "_DROPOUT", 0)
    monkeypatch.setattr(network, "_GRAM_DROPOUT", 0)
    torch.manual_seed(0)
    grams, meanings = torch.tensor([[[3, 1, 0], [0, 0, 0], [2, 4, 5]]]), torch.randn(1, 3, 4)
    matching = network.TurnMatchingNetwork(5, meanings[0])
    in_training = matching.train().turns(grams, meanings)
    assert torch.allclose(in_training, matching.eval().turns(grams, meanings), atol=1e-5)
