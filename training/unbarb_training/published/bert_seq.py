"""BERT-SEQ and SPAN-BERT-SEQ: transformer taggers, which are scored as the server runs them."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForTokenClassification

from unbarb import Analysis, Detector
from unbarb.detect.detector import usable_cores
from unbarb.detect.heads import sigmoid
from unbarb.detect.tagger import Tagger
from unbarb.models.bundle import open_bundle, write_manifest
from unbarb.text.words import Word
from unbarb_training.data.benchmarks import Benchmark
from unbarb_training.export.encoder import export_encoder
from unbarb_training.loop import fit
from unbarb_training.metrics.gate import FALSE_ALARM_TARGETS, threshold_for
from unbarb_training.published.interface import WordScores
from unbarb_training.published.transformer import WINDOW, TransformerSystem
from unbarb_training.systems.tagger import known_loss, load_model, token_logits


class BertSeq(TransformerSystem):
    heads: Mapping[str, int] = {"span": 0}

    @property
    def bundle(self) -> Path:
        return self.run / "bundle"

    def targets(self, toxic: np.ndarray) -> np.ndarray:
        """A column a head, from whether each word is toxic."""
        return toxic[:, None]

    def learn(self, benchmark: Benchmark) -> None:
        model = self.start_from_base(len(self.heads), AutoModelForTokenClassification)
        reader, rows = self.window_reader(), []
        for words, shares in self.word_shares(benchmark.train):
            targets = self.targets(shares > 0.5).astype(np.float32)
            for window in reader.windows(words):
                tokens = np.pad(targets[window.word_indices], ((1, 1), (0, 0)), constant_values=np.nan)
                rows.append((window.token_ids, torch.from_numpy(tokens)))

        def loss_of(batch: list[tuple[np.ndarray, torch.Tensor]]) -> torch.Tensor:
            logits, _ = token_logits(model, [ids for ids, _ in batch])
            targets = pad_sequence([targets for _, targets in batch], True, np.nan).to(model.device)
            return known_loss(logits, targets) / self.recipe.batch_tokens

        fit(model, self.batches(rows, lambda row: len(row[0])), loss_of, self.recipe, self.run)
        model.save_pretrained(self.folder)
        self._write_bundle(
            self.bundle, True, _settings(self.heads, 0.5, dict.fromkeys(FALSE_ALARM_TARGETS, 0.5))
        )

    def score_words(self, posts: Sequence[list[Word]]) -> list[WordScores]:
        with ThreadPoolExecutor(usable_cores()) as pool:
            readings = pool.map(Tagger(open_bundle(self.bundle), "cpu").read, posts)
        return [
            WordScores(np.zeros(len(words)) if reading is None else sigmoid(reading.where))
            for words, reading in zip(posts, readings, strict=True)
        ]

    def settle(self, threshold: float, benchmark: Benchmark) -> None:
        """These taggers saw toxic posts only, so the server needs a gate that is set on clean ones."""
        clean = [post.text for post in benchmark.corpus.dev("news_clean")]
        scores = np.array([analysis.score for analysis in self.analyze(clean, threshold)])
        gate = {level: threshold_for(scores, share) for level, share in FALSE_ALARM_TARGETS.items()}
        write_manifest(self.bundle, "detector", self.recipe.name, _settings(self.heads, threshold, gate))

    def analyze(self, texts: Sequence[str], threshold: float) -> list[Analysis]:
        return Detector(engine="onnx", models=self.bundle).analyze_many(texts, assume_toxic=True)

    def export(self, output: Path, int8: bool) -> None:
        self._write_bundle(output, int8, open_bundle(self.bundle).settings)

    def _write_bundle(self, output: Path, int8: bool, settings: dict[str, Any]) -> None:
        export_encoder(load_model(str(self.folder), len(self.heads)), self.folder, output, int8)
        write_manifest(output, "detector", self.recipe.name, settings)


class SpanBertSeq(BertSeq):
    heads: Mapping[str, int] = {"start": 0, "end": 1}

    def targets(self, toxic: np.ndarray) -> np.ndarray:
        neighbours = np.pad(toxic, 1)
        return np.column_stack([toxic & ~neighbours[:-2], toxic & ~neighbours[2:]])


def _settings(heads: Mapping[str, int], threshold: float, gate: dict[str, float]) -> dict[str, Any]:
    decoder = {"threshold": threshold, "share_of_peak": 0.0}
    return {"heads": heads, "window": WINDOW, "decoder": decoder, "thresholds": gate}
