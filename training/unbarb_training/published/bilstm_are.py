"""BILSTM+ARE: a post classifier whose attention, learnt with no span label, points at the toxic words."""

import torch
from torch import nn

from unbarb_training.data.benchmarks import Benchmark
from unbarb_training.published.interface import WordScores
from unbarb_training.published.word_network import PADDING, WIDTH, BiLstm, WordNetwork, embedding

_Output = tuple[torch.Tensor, torch.Tensor]  # a logit a post, and the attention on each word


class _Classifier(nn.Module):
    def __init__(self, vocabulary_size: int) -> None:
        super().__init__()
        self.encoder = nn.Sequential(embedding(vocabulary_size), BiLstm())
        self.attention = nn.Sequential(nn.Linear(WIDTH, WIDTH // 2), nn.ReLU(), nn.Linear(WIDTH // 2, 1))
        self.verdict = nn.Linear(WIDTH, 1)

    def forward(self, ids: torch.Tensor) -> _Output:
        vectors = self.encoder(ids)
        attention = self.attention(vectors)[..., 0].float().masked_fill(ids == PADDING, -torch.inf).softmax(1)
        return self.verdict((attention[..., None] * vectors).sum(dim=1))[:, 0].float(), attention


class BiLstmAre(WordNetwork):
    classifies_posts = True

    def build(self, vocabulary_size: int) -> nn.Module:
        return _Classifier(vocabulary_size)

    def learn(self, benchmark: Benchmark) -> None:
        self.fit_network(self.post_labels(benchmark), _cross_entropy)

    def scores_of(self, output: _Output) -> WordScores:
        logits, attention = output
        return WordScores(attention[0].numpy(), logits.sigmoid().item())


def _cross_entropy(output: _Output, labels: list[float]) -> torch.Tensor:
    return nn.functional.binary_cross_entropy_with_logits(output[0], output[0].new_tensor(labels))
