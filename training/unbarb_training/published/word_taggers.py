"""BILSTM-SEQ and CNN-SEQ: predict the share of raters who marked each word, by squared error."""

import numpy as np
import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence

from unbarb_training.data.benchmarks import Benchmark
from unbarb_training.published.interface import WordScores
from unbarb_training.published.word_network import WIDTH, BiLstm, Convolutions, WordNetwork, embedding

# Few words are toxic. From an even start, squared error drives every output to zero, where it has no slope.
_FIRST_LOGIT = -3.0


class BiLstmSeq(WordNetwork):
    context: type[nn.Module] = BiLstm

    def build(self, vocabulary_size: int) -> nn.Module:
        head = nn.Linear(WIDTH, 1)
        nn.init.constant_(head.bias, _FIRST_LOGIT)
        return nn.Sequential(embedding(vocabulary_size), self.context(), head, nn.Flatten())

    def learn(self, benchmark: Benchmark) -> None:
        self.fit_network(self.word_shares(benchmark.train), _squared_error)

    def scores_of(self, output: torch.Tensor) -> WordScores:
        return WordScores(output[0].sigmoid().numpy())


class CnnSeq(BiLstmSeq):
    context = Convolutions


def _squared_error(logits: torch.Tensor, shares: list[np.ndarray]) -> torch.Tensor:
    targets = pad_sequence(list(map(torch.from_numpy, shares)), True, np.nan).to(logits.device)
    real = targets.isfinite()
    return nn.functional.mse_loss(logits.float().sigmoid()[real], targets[real])
