from itertools import product

import numpy as np
import pytest
import torch

from xiaoda.chitchat.seq2seq.beam import beam_search
from xiaoda.chitchat.seq2seq.export import exported
from xiaoda.chitchat.seq2seq.generator import Card, Generator
from xiaoda.chitchat.seq2seq.network import Seq2Seq
from xiaoda.chitchat.seq2seq.source import Source
from xiaoda.chitchat.seq2seq.vocabulary import Vocabulary, framed

WIDTH, WORDS, LONGEST = 6, (4, 5, 6), 3
MENTIONS = torch.eye(7)[[5]]


def tiny(seed, pieces=7):
    torch.manual_seed(seed)
    return Seq2Seq(WIDTH, pieces, dropout=0).eval().requires_grad_(False), torch.randn(1, 4, WIDTH)


def log_probability(network, source, pieces, mentions=MENTIONS):
    lengths = torch.tensor([source.shape[1]])
    return -float(network(source, lengths, mentions, torch.tensor(framed([pieces]))))


def search(network, source, width):
    memory = network.encoder(source)

    def step(pieces, state):
        features, state = network.decoder(
            torch.tensor(pieces[:, None]), torch.tensor(state), memory
        )
        return network.decoder.logits(features[:, 0], MENTIONS).log_softmax(
            -1
        ).numpy(), state.numpy()

    return beam_search(step, memory[:, :1].tanh().numpy(), width, LONGEST)


@pytest.mark.parametrize("seed", range(4))
def test_a_beam_as_wide_as_any_step_equals_exhaustive_search(seed):
    network, source = tiny(seed)
    replies = [each for n in range(1, LONGEST + 1) for each in product(WORDS, repeat=n)]
    scores = {each: log_probability(network, source, each) for each in replies}
    width = len(WORDS) ** LONGEST
    assert [each.pieces for each in search(network, source, width)] == sorted(
        replies, key=scores.get, reverse=True
    )[:width]
    for found in search(network, source, 2):
        assert found.log_probability == pytest.approx(scores[found.pieces], abs=1e-4)


def test_padding_changes_no_loss():
    network, source = tiny(0)
    alone = log_probability(network, source, [4]) + log_probability(network, source[:, :2], [5, 6])
    batch = (
        source.repeat(2, 1, 1),
        torch.tensor([4, 2]),
        MENTIONS.repeat(2, 1),
        torch.tensor(framed([[4], [5, 6]])),
    )
    assert -float(network(*batch)) == pytest.approx(alone, abs=1e-4)


def test_the_served_model_scores_as_the_trained_one(tmp_path):
    replies = ["好呀", "今天不错呀"]
    vocabulary = Vocabulary.learn(replies)
    network, _ = tiny(0, len(vocabulary))
    Generator(Card("", 0, ""), vocabulary, *exported(network)).save(tmp_path / "model.zip")
    source = torch.randn(1, 9, WIDTH)
    served = Generator.load(tmp_path / "model.zip").log_probabilities(
        Source(source[0].numpy(), "今天"), replies
    )
    mentions = torch.tensor(vocabulary.mentions("今天"))[None]
    trained = [
        log_probability(network, source, vocabulary.encode(reply), mentions) for reply in replies
    ]
    assert list(map(np.sum, served)) == pytest.approx(trained, abs=1e-3)
