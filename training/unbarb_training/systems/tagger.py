"""The shipped detector: a transformer encoder with heads for where, whether and what category."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import mul
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForTokenClassification, AutoTokenizer

from unbarb.detect.heads import category_columns, verdict_columns
from unbarb.detect.results import CATEGORIES
from unbarb.detect.tagger import TOKENIZER
from unbarb.detect.windows import WindowReader
from unbarb_training.data.examples import ABUSE, KINDS, WHERE, Example
from unbarb_training.loop import fit, make_batches
from unbarb_training.recipe import Recipe

HEADS = {"span": 0, "post": 1, "abuse": 2, "category": 3, "post_category": 3 + len(CATEGORIES)}
WINDOW: dict[str, Any] = {"size": 128, "overlap": 24, "emoji": True}
_COLUMNS = HEADS["post_category"] + len(CATEGORIES)
_LOSS_WEIGHTS = {"span": 3.5, "abuse": 1.2, "category": 0.15, "post": 1.0, "post_category": 0.3}
_WORD_LOSSES = 3
# For each exit: of the last layer's verdict, and of its categories.
_EXIT_WEIGHTS = torch.tensor([0.12, *[0.02] * len(CATEGORIES)])


@dataclass(frozen=True)
class _Row:
    token_ids: np.ndarray
    token_targets: np.ndarray  # as in Example.word_targets
    post_targets: np.ndarray  # whether, then the categories


def load_model(base: str, columns: int = _COLUMNS, head: Any = AutoModelForTokenClassification) -> Any:
    # Runs are an epoch or two, too short for dropout to pay; eager attention trains faster on a CPU.
    model = head.from_pretrained(base, num_labels=columns, attn_implementation="eager")
    for module in model.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = 0.0
    model.get_input_embeddings().weight.requires_grad = False
    return model


def window_reader(model_folder: Path) -> WindowReader:
    return WindowReader(model_folder / TOKENIZER, **WINDOW)


def save_tokenizer(base: str, model_folder: Path) -> None:
    AutoTokenizer.from_pretrained(base, add_prefix_space=True).save_pretrained(model_folder)


def padded_inputs(model: Any, token_ids: Sequence[np.ndarray]) -> dict[str, torch.Tensor]:
    ids = pad_sequence([torch.from_numpy(row) for row in token_ids], True, -1).to(model.device)
    real = ids >= 0
    return {"input_ids": ids.masked_fill(~real, model.config.pad_token_id), "attention_mask": real.long()}


def token_logits(model: Any, token_ids: Sequence[np.ndarray]) -> tuple[torch.Tensor, torch.Tensor]:
    """Padded logits, and which of them belong to real tokens."""
    inputs = padded_inputs(model, token_ids)
    return model(**inputs).logits.float(), inputs["attention_mask"].bool()


def train_tagger(recipe: Recipe, base: str, examples: Sequence[Example], run: Path) -> None:
    torch.manual_seed(recipe.seed)
    model = load_model(base)
    model.config.exit_layers = recipe.exit_layers
    model.config.languages = recipe.languages
    _freeze(model.base_model, recipe)
    save_tokenizer(base, run / "model")
    reader = window_reader(run / "model")
    rows = [row for example in examples for row in _rows(example, reader)]
    batches = make_batches(
        rows, lambda row: len(row.token_ids), recipe.batch_tokens, random.Random(recipe.seed)
    )
    # Dividing by the run's averages, not the batch's, weighs an example the same whatever its length.
    known = np.sum([np.isfinite(row.token_targets[:, : KINDS.start + 1]).sum(axis=0) for row in rows], axis=0)
    counts = np.maximum([*known, len(rows), len(rows)], len(batches)) / len(batches)
    weights = [*np.array(list(_LOSS_WEIGHTS.values())) / counts, 1 / counts[-1]]
    weights[:_WORD_LOSSES] = [recipe.word_weight * weight for weight in weights[:_WORD_LOSSES]]
    fit(model, batches, lambda batch: sum(map(mul, _losses(model, batch), weights)), recipe, run)
    model.save_pretrained(run / "model")


def _freeze(encoder: Any, recipe: Recipe) -> None:
    encoder.get_input_embeddings().requires_grad_(recipe.train_embeddings)
    if recipe.frozen_layers:
        encoder.embeddings.requires_grad_(False)
        encoder.encoder.layer[: recipe.frozen_layers].requires_grad_(False)


def _rows(example: Example, reader: WindowReader) -> Iterator[_Row]:
    windows = reader.windows(example.words)
    for window in windows:
        tokens = example.word_targets[window.word_indices]
        post = np.array([example.toxic, *example.categories], dtype=np.float32)
        if len(windows) > 1 and not example.toxic < 0.5 and not (tokens[:, [WHERE, ABUSE]] > 0.7).any():
            post[:] = np.nan  # What makes the post toxic may be in another window.
        if np.isfinite(post).any() or np.isfinite(tokens).any():
            yield _Row(window.token_ids, np.pad(tokens, ((1, 1), (0, 0)), constant_values=np.nan), post)


def _losses(model: Any, batch: list[_Row]) -> list[torch.Tensor]:
    """Summed over the batch, in the order of `_LOSS_WEIGHTS`, and then the exits' loss."""
    inputs = padded_inputs(model, [row.token_ids for row in batch])
    outputs = model(**inputs, output_hidden_states=True)
    logits, real = outputs.logits.float(), inputs["attention_mask"].bool()
    tokens = pad_sequence([torch.from_numpy(row.token_targets) for row in batch], True, np.nan).to(
        model.device
    )
    post = torch.from_numpy(np.stack([row.post_targets for row in batch])).to(model.device)
    pooled = _soft_maxima(logits, real)
    early = (model.classifier(outputs.hidden_states[layer]).float() for layer in model.config.exit_layers)
    return [
        known_loss(logits[..., HEADS["span"]], tokens[..., WHERE]),
        known_loss(logits[..., HEADS["abuse"]], tokens[..., ABUSE]),
        known_loss(logits[..., category_columns(HEADS["category"])], tokens[..., KINDS]),
        known_loss(pooled[:, HEADS["post"]], post[:, 0]),
        known_loss(pooled[:, category_columns(HEADS["post_category"])], post[:, 1:]),
        sum((_exit_loss(_soft_maxima(each, real), pooled) for each in early), pooled.new_zeros(())),
    ]


def _soft_maxima(logits: torch.Tensor, real: torch.Tensor) -> torch.Tensor:
    """The same that unbarb.detect.heads takes when serving."""
    return (logits.masked_fill(~real[..., None], -torch.inf).softmax(dim=1) * logits).sum(dim=1)


def _exit_loss(early: torch.Tensor, final: torch.Tensor) -> torch.Tensor:
    """An exit learns to foresee the last layer, whatever the label."""
    columns = verdict_columns(HEADS)
    foreseen = final[:, columns].detach().sigmoid()
    weights = _EXIT_WEIGHTS.to(early.device)
    return binary_cross_entropy_with_logits(early[:, columns], foreseen, weights, reduction="sum")


def known_loss(logits: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    known = targets.isfinite()
    return binary_cross_entropy_with_logits(logits[known], targets[known], reduction="sum")
