"""The two small networks that read a frozen encoder's character vectors. Training only."""

import torch
from torch import Tensor, nn
from torchcrf import CRF

_PROJECTED, _EMBEDDED = 128, 64


class _Characters(nn.Module):
    """Joins a character's encoder vector to the embeddings of its cues."""

    width = _PROJECTED + _EMBEDDED

    def __init__(self, vectors: Tensor, cue_count: int, dropout: float) -> None:
        super().__init__()
        self.mean = nn.Buffer(vectors.mean(dim=0))
        self.spread = nn.Buffer(vectors.std(dim=0, correction=0) + 1e-3)
        self.project = nn.Linear(vectors.shape[1], _PROJECTED)
        self.embed = nn.Embedding(cue_count, _EMBEDDED, padding_idx=0)
        nn.init.normal_(self.embed.weight[1:], std=0.3)
        self.dropout = nn.Dropout(dropout)

    def forward(self, vectors: Tensor, cues: Tensor) -> Tensor:
        """(batch, length, encoder width) and (batch, length, cues) to (batch, length, width)."""
        if self.training:
            # No single cue may be relied on: a new name is on no word list.
            cues = cues * (torch.rand(cues.shape) > 0.15)
        projected = self.project(self.dropout((vectors - self.mean) / self.spread))
        return self.dropout(torch.cat([projected, self.embed(cues).sum(dim=2)], dim=2))


class IntentCnn(nn.Module):
    """Convolution and max-pooling over the characters (Kim, 2014)."""

    def __init__(self, vectors: Tensor, cue_count: int, intent_count: int) -> None:
        super().__init__()
        self.characters = _Characters(vectors, cue_count, dropout=0.15)
        self.convolve = nn.Conv1d(_Characters.width, 256, kernel_size=3, padding=1)
        self.classify = nn.Sequential(nn.ReLU(), nn.Dropout(0.3), nn.Linear(256, intent_count))

    def forward(self, vectors: Tensor, cues: Tensor) -> Tensor:
        """Log-probabilities, (batch, intents)."""
        convolved = self.convolve(self.characters(vectors, cues).transpose(1, 2))
        return self.classify(convolved.amax(dim=2)).log_softmax(dim=1)

    def loss(self, vectors: Tensor, cues: Tensor, intents: Tensor) -> Tensor:
        return nn.functional.cross_entropy(
            self(vectors, cues), intents, label_smoothing=0.05, reduction="sum"
        )


class TaggerLstm(nn.Module):
    """A BiLSTM under a linear-chain CRF (Huang et al., 2015)."""

    def __init__(self, vectors: Tensor, cue_count: int, tag_count: int) -> None:
        super().__init__()
        self.characters = _Characters(vectors, cue_count, dropout=0.4)
        self.recur = nn.LSTM(_Characters.width, 128, batch_first=True, bidirectional=True)
        self.emit = nn.Sequential(nn.Dropout(0.4), nn.Linear(256, tag_count))
        self.crf = CRF(tag_count, batch_first=True)

    def forward(self, vectors: Tensor, cues: Tensor) -> Tensor:
        """Emission scores, (batch, length, tags)."""
        return self.emit(self.recur(self.characters(vectors, cues))[0])

    def loss(self, vectors: Tensor, cues: Tensor, tags: Tensor) -> Tensor:
        return -self.crf(self(vectors, cues), tags, torch.ones_like(tags, dtype=torch.bool))
