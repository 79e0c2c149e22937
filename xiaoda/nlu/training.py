"""The one training loop of the NLU networks."""

import math
import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

import numpy as np
import torch

from xiaoda.encoders.onnx_export import export_network
from xiaoda.nlu.networks import IntentCnn, TaggerLstm
from xiaoda.progress import with_progress

Net = TypeVar("Net", IntentCnn, TaggerLstm)

_BATCH = 32
_LEARNING_RATE = 3e-3
#: A few dozen examples make a few batches an epoch, so they get more epochs.
_MIN_STEPS = 300


class Sample(NamedTuple):
    vectors: np.ndarray
    cues: np.ndarray
    target: np.ndarray


def fit(
    kind: type[Net], samples: Sequence[Sample], sizes: tuple[int, int], epochs: int, title: str
) -> tuple[Net, bytes]:
    """Train a network for (cues, labels) of these sizes; return it and its ONNX form."""
    torch.manual_seed(0)
    shuffler = random.Random(0)
    some = shuffler.sample(list(samples), min(len(samples), 2000))
    network = kind(torch.from_numpy(np.vstack([sample.vectors for sample in some])), *sizes)

    batches = _batches(samples, shuffler)
    epochs = max(epochs, math.ceil(_MIN_STEPS / len(batches)))
    plan = [batch for _ in range(epochs) for batch in _batches(samples, shuffler)]
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, _LEARNING_RATE, total_steps=len(plan), pct_start=0.1
    )
    for batch in with_progress(plan, title):
        optimizer.zero_grad()
        (network.loss(*_stacked(batch)) / _BATCH).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimizer.step()
        schedule.step()

    with TemporaryDirectory() as folder:
        path = Path(folder, "network.onnx")
        export_network(network, _stacked(samples[:1])[:2], path)
        return network, path.read_bytes()


def _batches(samples: Sequence[Sample], shuffler: random.Random) -> list[list[Sample]]:
    """Texts of one length share a batch, so that nothing needs padding or a mask."""
    by_length = defaultdict(list)
    for sample in shuffler.sample(list(samples), len(samples)):
        by_length[len(sample.cues)].append(sample)
    batches = [
        group[start : start + _BATCH]
        for group in by_length.values()
        for start in range(0, len(group), _BATCH)
    ]
    shuffler.shuffle(batches)
    return batches


def _stacked(batch: Sequence[Sample]) -> list[torch.Tensor]:
    return [torch.from_numpy(np.stack(column)) for column in zip(*batch, strict=True)]
