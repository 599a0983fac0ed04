"""What the small networks share: word embeddings that are learnt from nothing."""

import json
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence

from unbarb.text.words import Word
from unbarb_training.loop import best_device, fit
from unbarb_training.published.interface import SpanSystem, WordScores, lower_forms

PADDING, _UNKNOWN = 0, 1
WIDTH = 256  # of each word's vector, once it is read in context
_EMBEDDING = 200
_DROPOUT = 0.3
_VOCABULARY, _WEIGHTS = "vocabulary.json", "weights.pt"


class BiLstm(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.lstm = nn.LSTM(_EMBEDDING, WIDTH // 2, batch_first=True, bidirectional=True)

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        return self.lstm(vectors)[0]


class Convolutions(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Conv1d(_EMBEDDING, WIDTH, 3, padding=1),
            nn.ReLU(),
            nn.Conv1d(WIDTH, WIDTH, 3, padding=1),
            nn.ReLU(),
        )

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        return self.layers(vectors.transpose(1, 2)).transpose(1, 2)


def embedding(size: int) -> nn.Module:
    table = nn.Embedding(size, _EMBEDDING, PADDING)
    table.weight.data *= 0.03  # torch's own scale takes many epochs to unlearn.
    return nn.Sequential(table, nn.Dropout(_DROPOUT))


class WordNetwork(SpanSystem):
    @abstractmethod
    def build(self, vocabulary_size: int) -> nn.Module: ...

    @abstractmethod
    def scores_of(self, output: Any) -> WordScores:
        """From the network's output for a batch of one post."""

    def fit_network(
        self, examples: Sequence[tuple[list[Word], Any]], loss: Callable[[Any, list[Any]], torch.Tensor]
    ) -> None:
        """`loss` takes a batch's output and its targets."""
        uses = Counter(form for words, _ in examples for form in lower_forms(words))
        forms = [form for form, count in uses.items() if count > 1]
        vocabulary = {form: id_ for id_, form in enumerate(forms, _UNKNOWN + 1)}
        torch.manual_seed(self.recipe.seed)
        network = self.build(len(vocabulary) + 2)

        def loss_of(batch: list[tuple[torch.Tensor, Any]]) -> torch.Tensor:
            ids = pad_sequence([ids for ids, _ in batch], True, PADDING).to(best_device())
            return loss(network(ids), [target for _, target in batch])

        rows = [(_ids(words, vocabulary), target) for words, target in examples]
        fit(network, self.batches(rows, lambda row: len(row[0])), loss_of, self.recipe, self.run)
        (self.folder / _VOCABULARY).write_text(json.dumps(vocabulary), encoding="utf-8")
        torch.save(network.state_dict(), self.folder / _WEIGHTS)

    @torch.no_grad()
    def score_words(self, posts: Sequence[list[Word]]) -> list[WordScores]:
        vocabulary = json.loads((self.folder / _VOCABULARY).read_bytes())
        network = self.build(len(vocabulary) + 2).eval()
        network.load_state_dict(torch.load(self.folder / _WEIGHTS, map_location="cpu", weights_only=True))
        nothing = WordScores(torch.zeros(0).numpy())
        return [
            self.scores_of(network(_ids(words, vocabulary)[None])) if words else nothing for words in posts
        ]


def _ids(words: Iterable[Word], vocabulary: dict[str, int]) -> torch.Tensor:
    return torch.tensor([vocabulary.get(form, _UNKNOWN) for form in lower_forms(words)])
