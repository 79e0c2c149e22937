"""From a trained network to the two ONNX graphs that are served."""

from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from torch import Tensor

from xiaoda.chitchat.seq2seq.network import HIDDEN, Decoder, Seq2Seq
from xiaoda.encoders.onnx_export import export_network


class _NextPieces(torch.nn.Module):
    def __init__(self, decoder: Decoder) -> None:
        super().__init__()
        self.decoder = decoder

    def forward(
        self, pieces: Tensor, state: Tensor, memory: Tensor, mentions: Tensor
    ) -> tuple[Tensor, Tensor]:
        features, state = self.decoder(pieces, state, memory)
        return self.decoder.logits(features, mentions).log_softmax(-1), state


def exported(network: Seq2Seq) -> tuple[bytes, bytes]:
    """The encoder and the decoder."""
    network = network.cpu()
    step = [torch.ones(2, 3, dtype=torch.long), torch.ones(2, 1, HIDDEN), torch.ones(1, 5, HIDDEN)]
    step.append(torch.ones(1, 1, len(network.decoder.bias)))
    with TemporaryDirectory() as folder:
        encoder, decoder = Path(folder, "encoder.onnx"), Path(folder, "decoder.onnx")
        export_network(network.encoder, [torch.ones(1, 4, network.width)], encoder)
        export_network(_NextPieces(network.decoder), step, decoder)
        return encoder.read_bytes(), decoder.read_bytes()
