"""Trains the encoder's verdicts and the decoder's rewrites together."""

import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pad_sequence

from unbarb.rephrase.generators.bart.sentence import INSERTIONS, insertable_tokens
from unbarb.rephrase.generators.bart.tokens import (
    CHANGE,
    DECODER_START,
    DROP,
    EDITED,
    END,
    HARM,
    POSITIONS,
    TOKENIZER,
    Speller,
    Window,
    pack_windows,
    seen_by_decoder,
)
from unbarb_training.data.lessons import Lesson, inserted_words
from unbarb_training.loop import fit, make_batches
from unbarb_training.recipe import Recipe
from unbarb_training.systems.bart.network import WEIGHTS, Network, cut_down

# Losses are summed over a batch, so these weigh a verdict against one written token.
_VERDICT_WEIGHT, _EDITED_WEIGHT, _HARM_WEIGHT = 1.5, 0.3, 4.0
_PADDING = -1


class _Row(NamedTuple):
    window: Window
    lesson: Lesson
    edited: list[float]  # for each token, whether its rewrite changes it
    targets: dict[int, list[int]]  # by sentence


def train_bart(recipe: Recipe, base: str, lessons: Sequence[Lesson], prose: Iterable[str], run: Path) -> None:
    """`prose` is ordinary text, which decides the tokens that the vocabulary keeps."""
    torch.manual_seed(recipe.seed)
    folder, words = run / "model", inserted_words(lessons)
    folder.mkdir(parents=True, exist_ok=True)
    if (Path(base) / WEIGHTS).is_file():
        network = Network.load(Path(base))
        words.update((Path(base) / INSERTIONS).read_text(encoding="utf-8").split())
        (folder / TOKENIZER).write_bytes((Path(base) / TOKENIZER).read_bytes())
    else:
        texts = [side for lesson in lessons for s in lesson.sentences for side in (s.text, s.rewrite or "")]
        network = cut_down(base, recipe.decoder_layers, [*texts, *prose], recipe.vocabulary, folder)
    network.bart.encoder.layers[: recipe.frozen_layers].requires_grad_(False)
    network.bart.encoder.layernorm_embedding.requires_grad_(not recipe.frozen_layers)
    (folder / INSERTIONS).write_text("\n".join(sorted(words)) + "\n", encoding="utf-8", newline="\n")

    speller = Speller(folder / TOKENIZER)
    insertable = insertable_tokens(speller, words)
    rows = [row for lesson in lessons for row in _rows(lesson, speller)]
    rng = random.Random(recipe.seed)
    batches = make_batches(rows, lambda row: len(row.window.token_ids), recipe.batch_tokens, rng)

    def loss_of(batch: list[_Row]) -> torch.Tensor:
        return _loss(network, batch, insertable) / recipe.batch_tokens

    # BART's states are small, so at the common rate the head stays unsure of everything.
    fit(network, batches, loss_of, recipe, run, network.head)
    network.save(folder)


def _rows(lesson: Lesson, speller: Speller) -> Iterator[_Row]:
    windows = list(pack_windows([speller.encode(sentence.text).ids for sentence in lesson.sentences]))
    # Nothing says which window of a long comment holds its harm.
    for window in windows if len(windows) == 1 or not lesson.harm else ():
        edited, targets = [0.0] * len(window.token_ids), {}
        for index, place in window.places.items():
            sentence = lesson.sentences[index]
            edited[place] = speller.edited_tokens(sentence.text, sentence.rewrite or "")
            if sentence.rewrite and sentence.changes and not lesson.harm:
                targets[index] = [*speller.encode(sentence.rewrite).ids[: POSITIONS - 3], END]
        yield _Row(window, lesson, edited, targets)


def _loss(network: Network, batch: list[_Row], insertable: set[int]) -> torch.Tensor:
    ids = _pad([row.window.token_ids for row in batch], network)
    states, logits = network.encode(network.table[ids], ids != _PADDING)
    verdicts = sum(_verdict_loss(row, each.float()) for row, each in zip(batch, logits, strict=True))
    return verdicts + _writing_loss(network, batch, states, insertable)


def _verdict_loss(row: _Row, logits: torch.Tensor) -> torch.Tensor:
    """Pooled as unbarb.rephrase.generators.bart.model pools them."""
    logits = logits[: len(row.edited)]
    harm = _HARM_WEIGHT * _summed_loss(_soft_maximum(logits[:, HARM])[None], [row.lesson.harm])
    if row.lesson.harm:
        return harm
    verdicts = []
    for index, place in row.window.places.items():
        sentence = row.lesson.sentences[index]
        verdicts.append((_soft_maximum(logits[place, CHANGE]), sentence.changes))
        if sentence.changes:
            verdicts.append((logits[place, DROP].mean(), sentence.dropped))
    chosen, truths = zip(*verdicts, strict=True)
    loss = harm + _VERDICT_WEIGHT * _summed_loss(torch.stack(chosen), truths)
    return loss + _EDITED_WEIGHT * _summed_loss(logits[:, EDITED], row.edited)


def _writing_loss(
    network: Network, batch: list[_Row], states: torch.Tensor, insertable: set[int]
) -> torch.Tensor | float:
    written = [
        (states[number, seen_by_decoder(row.window.places[index], len(row.edited))], target)
        for number, row in enumerate(batch)
        for index, target in row.targets.items()
    ]
    # As in use, only the source's tokens and those that may be brought in compete.
    tokens = insertable.union(*(row.window.token_ids for row in batch), *(target for _, target in written))
    allowed = torch.tensor(sorted(tokens), device=states.device)
    written.sort(key=lambda pair: len(pair[1]))
    halves = (written[: 2 * len(written) // 3], written[2 * len(written) // 3 :])  # Less padding.
    return sum(_decoder_loss(network, half, allowed) for half in halves if half)


def _decoder_loss(
    network: Network, written: list[tuple[torch.Tensor, list[int]]], allowed: torch.Tensor
) -> torch.Tensor:
    seen, targets = zip(*written, strict=True)
    real = _pad([[0] * len(states) for states in seen], network) != _PADDING
    inputs = _pad([[*DECODER_START, *target[:-1]] for target in targets], network)
    hidden = network.decode(network.table[inputs], pad_sequence(list(seen), True), real)
    labels = _pad(targets, network)
    known = labels != _PADDING
    logits = hidden[:, len(DECODER_START) - 1 :][known] @ network.table[allowed].T
    return cross_entropy(logits.float(), torch.searchsorted(allowed, labels[known]), reduction="sum")


def _pad(rows: Sequence[Sequence[int]], network: Network) -> torch.Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], True, _PADDING).to(network.table.device)


def _soft_maximum(logits: torch.Tensor) -> torch.Tensor:
    return (logits.softmax(dim=0) * logits).sum()


def _summed_loss(logits: torch.Tensor, truths: Sequence[float]) -> torch.Tensor:
    return binary_cross_entropy_with_logits(logits, logits.new_tensor(truths), reduction="sum")
