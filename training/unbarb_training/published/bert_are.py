"""BERT+ARE: a post classifier, whose last layer's attention from the first token scores the words."""

import random
from collections.abc import Sequence

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits
from transformers import AutoModelForSequenceClassification

from unbarb.text.words import Word
from unbarb_training.data.benchmarks import Benchmark
from unbarb_training.loop import best_device, fit, make_batches, mixed_precision
from unbarb_training.published.interface import WordScores
from unbarb_training.published.transformer import TransformerSystem
from unbarb_training.systems.tagger import load_model, padded_inputs


class BertAre(TransformerSystem):
    classifies_posts = True

    def learn(self, benchmark: Benchmark) -> None:
        model = self.start_from_base(1, AutoModelForSequenceClassification)
        reader = self.window_reader()
        windowed = ((reader.windows(words), label) for words, label in self.post_labels(benchmark))
        # There is no telling which window of a longer post its label is about.
        rows = [(windows[0].token_ids, label) for windows, label in windowed if len(windows) == 1]
        batches = self.batches(rows, lambda row: len(row[0]))
        posts_per_batch = sum(map(len, batches)) / len(batches)

        def loss_of(batch: list[tuple[np.ndarray, float]]) -> torch.Tensor:
            logits = model(**padded_inputs(model, [ids for ids, _ in batch])).logits[:, 0].float()
            labels = logits.new_tensor([label for _, label in batch])
            return binary_cross_entropy_with_logits(logits, labels, reduction="sum") / posts_per_batch

        fit(model, batches, loss_of, self.recipe, self.run)
        model.save_pretrained(self.folder)

    @torch.no_grad()
    def score_words(self, posts: Sequence[list[Word]]) -> list[WordScores]:
        model = load_model(str(self.folder), 1, AutoModelForSequenceClassification).to(best_device()).eval()
        reader = self.window_reader()
        rows = [(index, window) for index, words in enumerate(posts) for window in reader.windows(words)]
        scores, verdicts = [np.zeros(len(words)) for words in posts], [0.0] * len(posts)
        batches = make_batches(
            rows, lambda row: len(row[1].token_ids), self.recipe.batch_tokens, random.Random(0)
        )
        with mixed_precision(model.device):
            for batch in batches:
                inputs = padded_inputs(model, [window.token_ids for _, window in batch])
                output = model(**inputs, output_attentions=True)
                attention = output.attentions[-1][:, :, 0, 1:].float().mean(dim=1).cpu().numpy()
                chances = output.logits[:, 0].float().sigmoid().tolist()
                for (index, window), pieces, chance in zip(batch, attention, chances, strict=True):
                    np.maximum.at(scores[index], window.word_indices, pieces[: len(window.word_indices)])
                    verdicts[index] = max(verdicts[index], chance)
        return list(map(WordScores, scores, verdicts))
