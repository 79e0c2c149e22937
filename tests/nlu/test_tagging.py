from itertools import pairwise, product

import numpy as np
import pytest

from xiaoda.errors import XiaodaError
from xiaoda.nlu.subwords import load_vectors, train_vectors
from xiaoda.nlu.tagger import viterbi
from xiaoda.nlu.utterance import Span, Utterance
from xiaoda.nlu.word_lists import WordLists


@pytest.mark.parametrize("length", range(1, 6))
def test_viterbi_agrees_with_exhaustive_search(length):
    chance = np.random.default_rng(length)
    emissions, transitions = chance.normal(size=(length, 4)), chance.normal(size=(4, 4))

    def score(path):
        return emissions[range(length), path].sum() + sum(transitions[s] for s in pairwise(path))

    assert tuple(viterbi(emissions, transitions)) == max(
        product(range(4), repeat=length), key=score
    )


def test_an_example_does_not_find_its_own_label_in_the_word_lists():
    labelled = Utterance("去南京", [], np.zeros((3, 1)), [], spans=(Span("city", 1, 3),))
    lists = WordLists([labelled], {"city": ["苏州"]})
    assert lists.cues(labelled) == [[], [], []]
    for text in ("到南京", "到苏州"):
        assert "listed B of city" in lists.cues(Utterance(text, [], np.zeros((3, 1)), []))[1]


def test_trained_vectors_cover_an_unseen_word_by_its_characters(tmp_path):
    train_vectors([["我", "要", "退货"], ["怎么", "退款"]] * 20, 8, 5, tmp_path / "v.bin")
    vector = load_vectors(tmp_path / "v.bin")("退票")
    assert vector.shape == (8,)
    assert vector.any()


def test_a_vec_file_falls_back_on_characters(tmp_path):
    (tmp_path / "v.vec").write_text("3 2\n退货 1 2\n退 4 0 \n票 0 2\n")
    vectors = load_vectors(tmp_path / "v.vec")
    assert [vectors(word).tolist() for word in ("退货", "退票", "猫")] == [[1, 2], [2, 1], [0, 0]]


@pytest.mark.parametrize("name", ["v.vec", "v.bin"])
def test_a_file_that_holds_no_vectors_is_named(tmp_path, name):
    (tmp_path / name).write_text("these are not vectors\n")
    with pytest.raises(XiaodaError, match=name):
        load_vectors(tmp_path / name)
