"""Training the matching network. Only this and `network.py` import PyTorch."""

import math
import time
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from torch import Tensor

from xiaoda.encoders.network import Network
from xiaoda.encoders.onnx_export import export_network
from xiaoda.progress import announce, with_progress
from xiaoda.replies.dialogue import CONTEXT_TURNS, Example
from xiaoda.replies.matcher import Matcher, Vocabulary, padded
from xiaoda.replies.negatives import lookalikes
from xiaoda.replies.network import TurnMatchingNetwork
from xiaoda.replies.wording import ENCODED_TURNS, Meanings

_BATCH, _EPOCHS, _MIN_STEPS = 128, 8, 30
_LEARNING_RATE, _WARM_UP = 2e-3, 0.1
_LOOKALIKES_EACH = 2


class _Lessons:
    """The examples as rows of one table of turns, whose first rows are the replies."""

    def __init__(self, examples: Sequence[Example], meanings: Meanings) -> None:
        replies = list(dict.fromkeys(reply for _, reply in examples))
        contexts = [padded(context) for context, _ in examples]
        turns = list(dict.fromkeys(chain(replies, *contexts)))
        rows = {turn: row for row, turn in enumerate(turns)}
        self.vocabulary = Vocabulary(turns)
        self.grams = torch.from_numpy(self.vocabulary.ids(turns))
        unread = np.zeros_like(meanings.stored[replies[0]])
        self.meanings = torch.from_numpy(np.stack([meanings.stored.get(t, unread) for t in turns]))
        self.reply_count = len(replies)
        self._contexts = torch.tensor([[rows[turn] for turn in context] for context in contexts])
        self._replies = torch.tensor([rows[reply] for _, reply in examples])
        self._lookalikes = torch.from_numpy(lookalikes(examples, replies))

    def batches(self) -> Iterator[Tensor]:
        while True:
            yield from torch.randperm(len(self._replies)).split(_BATCH)

    def loss(self, network: TurnMatchingNetwork, batch: Tensor) -> Tensor:
        """Each context must pick its reply from all the batch's replies and lookalikes."""
        picks = torch.randint(self._lookalikes.shape[1], (len(batch), _LOOKALIKES_EACH))
        wrong = self._lookalikes[batch].gather(1, picks).flatten()
        offered, places = torch.cat([self._replies[batch], wrong]).unique(return_inverse=True)
        replies = network.turns(self.grams[offered], self.meanings[offered].float())

        rows = self._contexts[batch]
        meanings = self.meanings[rows].float()
        meanings[:, :-ENCODED_TURNS] = 0
        contexts = network.context(network.turns(self.grams[rows], meanings))
        logits = contexts @ network.reply(replies).T
        return torch.nn.functional.cross_entropy(logits, places[: len(batch)])


def train_matcher(examples: Sequence[Example], meanings: Meanings, deadline: float) -> Matcher:
    """The examples are spelled, and their meanings stored. `deadline` is a monotonic time."""
    torch.manual_seed(0)
    lessons = _Lessons(examples, meanings)
    reply_meanings = lessons.meanings[: lessons.reply_count].float()
    network = TurnMatchingNetwork(len(lessons.vocabulary), reply_meanings)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)

    steps = max(_MIN_STEPS, _EPOCHS * math.ceil(len(examples) / _BATCH))
    started = time.monotonic()
    batches = with_progress(islice(lessons.batches(), steps), "Training the network", steps)
    for step, batch in enumerate(batches):
        # The rate follows the clock when that is ahead, so a short budget still ends on a low one.
        spent = (time.monotonic() - started) / max(deadline - started, 1e-9)
        done = max((step + 0.5) / steps, spent if step >= _MIN_STEPS else 0)
        if done >= 1:
            announce(f"Time ran out after {step} of the network's {steps} steps. Raise --minutes.")
            break
        rate = _LEARNING_RATE * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        optimizer.param_groups[0]["lr"] = rate
        optimizer.zero_grad()
        lessons.loss(network, batch).backward()
        optimizer.step()

    rows = torch.zeros(1, CONTEXT_TURNS + 2, dtype=torch.long)
    with TemporaryDirectory() as folder:
        path = Path(folder, "network.onnx")
        export_network(network, [lessons.grams[rows], lessons.meanings[rows].float()], path)
        return Matcher(lessons.vocabulary, Network(path.read_bytes()))
