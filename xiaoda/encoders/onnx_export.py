"""Saving a PyTorch network in the form that is served."""

import warnings
from collections.abc import Sequence
from pathlib import Path

import torch


def export_network(network: torch.nn.Module, example: Sequence[torch.Tensor], path: Path) -> None:
    """Every input has the shape (texts, length, ...), and those two may vary."""
    names = [f"input_{number}" for number in range(len(example))]
    with warnings.catch_warnings(), torch.no_grad():
        warnings.simplefilter("ignore")
        # The tracing exporter: the newer one needs a NumPy that Rasa does not allow.
        torch.onnx.export(
            network.eval(),
            tuple(example),
            path,
            input_names=names,
            dynamic_axes={name: {0: "texts", 1: "length"} for name in names},
            opset_version=17,
            dynamo=False,
        )
