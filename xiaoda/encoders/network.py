"""Running an ONNX network on one text, or on several of one length."""

from pathlib import Path

import numpy as np
import onnxruntime


class Network:
    def __init__(self, model: Path | bytes) -> None:
        self._model = model
        options = onnxruntime.SessionOptions()
        # The Rasa and action servers share two cores, so each keeps to one.
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        # Without VNNI, x86's quick 8-bit products overflow, which garbles BERT's vectors.
        options.add_session_config_entry("session.x64quantprecision", "1")
        self._session = onnxruntime.InferenceSession(model, options)
        self._names = [node.name for node in self._session.get_inputs()]

    def __call__(self, *inputs: np.ndarray) -> np.ndarray:
        return self.on_batch(*(array[None] for array in inputs))[0]

    def on_batch(self, *inputs: np.ndarray) -> np.ndarray:
        return self.outputs(*inputs)[0]

    def outputs(self, *inputs: np.ndarray) -> list[np.ndarray]:
        return self._session.run(None, dict(zip(self._names, inputs, strict=True)))

    def __reduce__(self) -> tuple[type, tuple[Path | bytes]]:
        return Network, (self._model,)
