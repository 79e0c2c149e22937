import pytest
import torch
from transformers import AutoModel, AutoTokenizer

from xiaoda.assistant import Assistant
from xiaoda.encoders.encoder import Encoder, unit
from xiaoda.encoders.prepare import Pretrained

TEXT = "我想订一张后天从武汉去南京的高铁票"


@pytest.mark.parametrize("choose", [Pretrained.for_sentences, Pretrained.for_characters])
def test_on_this_processor_the_quantised_encoder_agrees_with_the_original(home, choose):
    pretrained = choose(Assistant(home).settings)
    depth = {"num_hidden_layers": pretrained.layers} if pretrained.layers else {}
    model = AutoModel.from_pretrained(pretrained.name, **depth)
    inputs = AutoTokenizer.from_pretrained(pretrained.name)(TEXT, return_tensors="pt")
    with torch.no_grad():
        original = model(**inputs).last_hidden_state[0, 1:-1].numpy()
    cosines = (unit(original) * unit(Encoder(pretrained).tokens(TEXT).vectors)).sum(axis=1)
    assert cosines.mean() > 0.95
