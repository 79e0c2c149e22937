"""The training loop: within a budget, stopping early, and resuming after a kill."""

import math
import time
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch

from xiaoda.chitchat.seq2seq.batches import Batches, Example
from xiaoda.chitchat.seq2seq.network import Seq2Seq
from xiaoda.progress import announce, progress_bar

_LEARNING_RATE, _WARM_UP_STEPS = 6e-3, 40
_MAX_GRADIENT_NORM = 1.0
#: Scheduled sampling rises to this share by the end. It costs a second pass, so few steps have it.
_SAMPLED_SHARE, _STEPS_BETWEEN_SAMPLING = 0.1, 5
_PATIENCE = 3
_MAX_STEPS_BETWEEN_CHECKS = 1000
_CHECKPOINT_SECONDS = 10


@dataclass(frozen=True)
class Budget:
    epochs: float
    seconds: float = math.inf


@dataclass
class _Standing:
    steps: int = 0
    seconds: float = 0
    best_perplexity: float = math.inf
    best_weights: dict[str, Any] = field(default_factory=dict)
    checks_since_best: int = 0


class Trainer:
    def __init__(
        self, network: Seq2Seq, training: Batches, validation: Batches, checkpoint: Path
    ) -> None:
        self._device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self._network = network.to(self._device)
        self._training, self._validation = training, validation
        self._optimizer = torch.optim.AdamW(
            network.parameters(), betas=(0.9, 0.98), weight_decay=0.08, fused=True
        )
        self._checkpoint = checkpoint
        self._standing = _Standing()

    def train(self, budget: Budget) -> None:
        """Leave the network with the weights that did best on the validation pairs."""
        self._resume()
        standing, epoch_steps = self._standing, len(self._training)
        started, saved_at = time.monotonic() - standing.seconds, time.monotonic()
        batches: list[list[Example]] = []
        with progress_bar("Training small talk") as show:
            while (done := self._share_of(budget)) < 1 and standing.checks_since_best < _PATIENCE:
                epoch, place = divmod(standing.steps, epoch_steps)
                batches = batches if batches and place else self._training.of_epoch(epoch)
                self._step(batches[place], done)
                standing.steps, standing.seconds = standing.steps + 1, time.monotonic() - started
                if standing.steps % min(max(epoch_steps, 50), _MAX_STEPS_BETWEEN_CHECKS) == 0:
                    self._check()
                if time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
                    self._save()
                    saved_at = time.monotonic()
                show(done, f"epoch {epoch + 1}, perplexity {standing.best_perplexity:.1f}")
        self._check()
        self._network.load_state_dict(standing.best_weights or self._network.state_dict())

    def _share_of(self, budget: Budget) -> float:
        epochs = self._standing.steps / len(self._training)
        return max(epochs / budget.epochs, self._standing.seconds / budget.seconds)

    def _step(self, batch: list[Example], done: float) -> None:
        warmth = min((self._standing.steps + 1) / _WARM_UP_STEPS, 1)
        self._optimizer.param_groups[0]["lr"] = _LEARNING_RATE * warmth * (1 - done)
        self._optimizer.zero_grad()
        sampled_share = (
            _SAMPLED_SHARE * done * (self._standing.steps % _STEPS_BETWEEN_SAMPLING == 0)
        )
        (self._loss(batch, sampled_share, is_training=True) / len(batch)).backward()
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), _MAX_GRADIENT_NORM)
        self._optimizer.step()

    def _loss(self, batch: list[Example], sampled: float, *, is_training: bool) -> torch.Tensor:
        source, lengths, *others = self._training.tensors(batch, is_training=is_training)
        source, mentions, replies = (each.to(self._device) for each in (source, *others))
        return self._network.train(is_training)(source, lengths, mentions, replies, sampled)

    @torch.no_grad()
    def _check(self) -> None:
        standing, batches = self._standing, self._validation.of_epoch(0)
        loss = sum(self._loss(batch, 0, is_training=False) for batch in batches)
        perplexity = float(torch.as_tensor(loss / self._validation.characters).exp())
        standing.checks_since_best += 1
        if perplexity < standing.best_perplexity:
            standing.best_perplexity, standing.checks_since_best = perplexity, 0
            standing.best_weights = deepcopy(self._network.state_dict())

    def _save(self) -> None:
        parts = vars(self._standing), self._network.state_dict(), self._optimizer.state_dict()
        torch.save(parts, unfinished := self._checkpoint.with_suffix(".part"))
        unfinished.replace(self._checkpoint)

    def _resume(self) -> None:
        if not self._checkpoint.exists():
            return
        try:
            standing, weights, moments = torch.load(self._checkpoint, self._device)
        except Exception:  # A damaged archive can raise anything.
            announce(f"{self._checkpoint} is damaged, so the training starts anew.")
            return
        self._standing = _Standing(**standing)
        self._network.load_state_dict(weights)
        self._optimizer.load_state_dict(moments)
        announce(f"Resuming the training of small talk at step {self._standing.steps}.")
