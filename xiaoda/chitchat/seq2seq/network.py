"""A bidirectional GRU encoder, and a GRU decoder with global attention (Luong et al., 2015)."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from xiaoda.chitchat.seq2seq.vocabulary import PAD

EMBEDDING, HIDDEN = 128, 192


class Encoder(nn.Module):
    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        # The input is wide enough to learn each prompt by heart from, so it loses twice as much.
        self.read = nn.Sequential(
            nn.LayerNorm(width), nn.Dropout(2 * dropout), nn.Linear(width, HIDDEN)
        )
        self.recur = nn.GRU(HIDDEN, HIDDEN // 2, batch_first=True, bidirectional=True)
        self.normalize = nn.LayerNorm(HIDDEN)

    def forward(self, source: Tensor, lengths: Tensor | None = None) -> Tensor:
        """From (texts, tokens, width) to the memory, (texts, 1 + tokens, hidden).

        Its first row sums up the text. Texts of one length need no `lengths`.
        """
        tokens = self.read(source)
        if lengths is None:
            states = tokens + self.recur(tokens)[0]
            total = states.sum(1, keepdim=True)
        else:
            packed = pack_padded_sequence(tokens, lengths, batch_first=True, enforce_sorted=False)
            states = tokens + pad_packed_sequence(self.recur(packed)[0], batch_first=True)[0]
            total = _within(lengths, states)[:, None].to(states) @ states
        return self.normalize(torch.cat([total, states], 1))


class Decoder(nn.Module):
    def __init__(self, pieces: int, dropout: float) -> None:
        super().__init__()
        self.embed = nn.Embedding(pieces, EMBEDDING)
        nn.init.normal_(self.embed.weight, std=EMBEDDING**-0.5)
        self.remind = nn.Linear(HIDDEN, EMBEDDING)
        self.recur = nn.GRU(EMBEDDING, HIDDEN, batch_first=True)
        self.query = nn.Linear(HIDDEN, HIDDEN, bias=False)
        self.combine = nn.Sequential(nn.Linear(2 * HIDDEN, EMBEDDING), nn.LayerNorm(EMBEDDING))
        self.bias = nn.Parameter(torch.zeros(pieces))
        self.echo_gate = nn.Linear(EMBEDDING, 1)
        self.echo_bias = nn.Parameter(torch.ones(pieces))
        self.dropout = nn.Dropout(dropout)

    @torch.no_grad()
    def start_from(self, meanings: Tensor) -> None:
        """Begin with pieces that are alike in a pretrained model, (pieces, any width), alike."""
        principal = meanings @ torch.linalg.svd(meanings, full_matrices=False).Vh[:EMBEDDING].T
        self.embed.weight *= 0.2
        self.embed.weight[:, : principal.shape[1]] += nn.functional.normalize(principal)

    def forward(
        self, pieces: Tensor, state: Tensor, memory: Tensor, mask: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """Features of each next piece, (replies, pieces, embedding), and the new state.

        `state` is (replies, 1, hidden). One text's memory may serve all the replies.
        """
        inputs = self.dropout(self.embed(pieces) * EMBEDDING**0.5 + self.remind(memory[:, :1]))
        outputs, state = self.recur(inputs, state.transpose(0, 1).contiguous())
        scores = self.query(outputs) @ memory.transpose(1, 2) * HIDDEN**-0.5
        if mask is not None:
            scores = scores.masked_fill(~mask[:, None], -torch.inf)
        attended = torch.cat([outputs, scores.softmax(-1) @ memory], -1)
        return self.combine(self.dropout(attended)), state.transpose(0, 1)

    def logits(self, features: Tensor, mentions: Tensor) -> Tensor:
        """The output layer shares the embeddings' weights (Press and Wolf, 2017).

        Replies take up their prompt's words, so the pieces that it mentions get a learned boost.
        """
        echo = mentions * (self.echo_gate(features) + self.echo_bias)
        return nn.functional.linear(features, self.embed.weight, self.bias) + echo


class Seq2Seq(nn.Module):
    def __init__(self, width: int, pieces: int, dropout: float) -> None:
        super().__init__()
        self.width = width
        self.encoder = Encoder(width, dropout)
        self.decoder = Decoder(pieces, dropout)

    def forward(
        self,
        source: Tensor,
        lengths: Tensor,
        mentions: Tensor,
        replies: Tensor,
        sampled_share: float = 0,
    ) -> Tensor:
        """The negative log-likelihood of the framed replies, summed.

        Scheduled sampling swaps that share of the inputs for the network's own guesses. They come
        from a first pass (Duckworth et al., 2019), which is quicker than going piece by piece.
        """
        memory = self.encoder(source, lengths)
        given = memory[:, :1].tanh(), memory, _within(lengths + 1, memory)
        inputs, targets = replies[:, :-1].clone(), replies[:, 1:]
        if sampled_share:
            with torch.no_grad():
                features = self.decoder(inputs, *given)[0][:, :-1]
                swapped = torch.rand_like(features[..., 0]) < sampled_share
                inputs[:, 1:][swapped] = self._logits(features, mentions, swapped).argmax(-1)
        logits = self._logits(self.decoder(inputs, *given)[0], mentions, targets != PAD)
        return nn.functional.cross_entropy(logits, targets[targets != PAD], reduction="sum")

    def _logits(self, features: Tensor, mentions: Tensor, wanted: Tensor) -> Tensor:
        """At the wanted places alone, since the output layer is most of the work."""
        return self.decoder.logits(features[wanted], mentions[wanted.nonzero()[:, 0]])


def _within(lengths: Tensor, padded: Tensor) -> Tensor:
    return (torch.arange(padded.shape[1]) < lengths[:, None]).to(padded.device)
