"""Turning a pretrained model into quantised ONNX. Run as a process, to keep its memory apart."""

import sys
from pathlib import Path

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModel, AutoTokenizer

from xiaoda.encoders.conversion import UNAVAILABLE
from xiaoda.encoders.onnx_export import export_network
from xiaoda.encoders.prepare import CHARACTERS_FILE, NETWORK_FILE, TOKENIZER_FILE


class _HiddenStates(torch.nn.Module):
    """The layers alone. A batch holds texts of one length, so it needs no attention mask."""

    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.embeddings = model.get_submodule("embeddings")
        self.layers = torch.nn.Sequential(*model.get_submodule("encoder.layer").children())

    def forward(self, token_ids: torch.Tensor) -> torch.Tensor:
        segments = torch.zeros_like(token_ids)
        return self.layers(self.embeddings(input_ids=token_ids, token_type_ids=segments))


def export(name: str, folder: Path, layers: int | None) -> None:
    depth = {"num_hidden_layers": layers} if layers else {}
    try:
        tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
        model = AutoModel.from_pretrained(name, attn_implementation="eager", **depth).eval()
    except Exception as error:  # The hub client lets each HTTP library's own errors through.
        print(str(error).strip().splitlines()[0], file=sys.stderr)
        sys.exit(UNAVAILABLE)
    tokenizer.save(str(folder / TOKENIZER_FILE))

    unquantised = folder / "float.onnx"
    export_network(_HiddenStates(model), [torch.ones(1, 7, dtype=torch.long)], unquantised)
    quantize_dynamic(
        unquantised, folder / NETWORK_FILE, weight_type=QuantType.QInt8, per_channel=True
    )
    unquantised.unlink()

    rows = {token: row for token, row in sorted(tokenizer.get_vocab().items()) if len(token) == 1}
    vectors = model.get_input_embeddings().weight.detach().numpy()[list(rows.values())]
    np.savez(folder / CHARACTERS_FILE, characters=list(rows), vectors=vectors.astype(np.float16))


if __name__ == "__main__":
    export(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]) or None)
