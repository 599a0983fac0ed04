"""SED-T5: T5 fine-tuned on rude and civil sentence pairs."""

import json
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoTokenizer, T5ForConditionalGeneration

from unbarb.detect.tagger import TOKENIZER
from unbarb.rephrase.pieces import STAND_INS
from unbarb.rephrase.sentence import INSERTIONS
from unbarb.rephrase.styles import FIRM, LIGHT, NO_POINT
from unbarb_training.data.pairs import Pair, inserted_words
from unbarb_training.loop import fit, make_batches
from unbarb_training.recipe import Recipe

# The model reads lower-case English only. Its embedding table is stored three times and scored at every
# step, so the rest of T5's 32,000 pieces would cost a third of the bundle and of the time.
_KEPT_PIECES = 12_000
_IGNORED = -100

_Row = tuple[list[int], list[int]]


def train_sed_t5(recipe: Recipe, base: str, pairs: Sequence[Pair], prose: Iterable[str], run: Path) -> None:
    """`prose` is ordinary text, which decides the pieces that the vocabulary keeps."""
    torch.manual_seed(recipe.seed)
    model = T5ForConditionalGeneration.from_pretrained(base, dropout_rate=0.0)
    if (Path(base) / TOKENIZER).is_file() and model.config.vocab_size <= _KEPT_PIECES:
        tokenizer = Tokenizer.from_file(str(Path(base) / TOKENIZER))
    else:
        texts = [*(side for pair in pairs for side in pair), *(text.lower() for text in prose)]
        tokenizer = _prune_vocabulary(model, AutoTokenizer.from_pretrained(base).backend_tokenizer, texts)
    model.get_input_embeddings().weight.requires_grad = False
    tokenizer.save(str(run / "model" / TOKENIZER), pretty=False)
    inserted_words(pairs).save(run / "model" / INSERTIONS)

    rows = [(tokenizer.encode(rude).ids, tokenizer.encode(civil).ids) for rude, civil in pairs]
    rng = random.Random(recipe.seed)
    batches = make_batches(rows, lambda row: 2 * max(map(len, row)), recipe.batch_tokens, rng)
    fit(model, batches, lambda batch: _loss(model, batch), recipe, run)
    model.save_pretrained(run / "model")


def _loss(model: Any, batch: list[_Row]) -> torch.Tensor:
    sources, targets = (
        pad_sequence([torch.tensor(ids) for ids in side], True, _IGNORED).to(model.device)
        for side in zip(*batch, strict=True)
    )
    return model(sources.clamp(min=0), attention_mask=sources >= 0, labels=targets, use_cache=False).loss


def _prune_vocabulary(model: Any, tokenizer: Tokenizer, texts: list[str]) -> Tokenizer:
    """Keep the commonest pieces and every single character, in the model and in a new tokenizer."""
    spec = json.loads(tokenizer.to_str())
    pieces = spec["model"]["vocab"]
    special = {"<pad>", "</s>", "<unk>", LIGHT, FIRM, NO_POINT, *STAND_INS}
    uses = Counter(id_ for encoding in tokenizer.encode_batch(texts) for id_ in encoding.ids)
    essential = [id_ for id_, (piece, _) in enumerate(pieces) if piece in special or len(piece) == 1]
    kept = sorted(list(dict.fromkeys([*essential, *(id_ for id_, _ in uses.most_common())]))[:_KEPT_PIECES])

    spec["model"]["vocab"] = [pieces[id_] for id_ in kept]
    spec["added_tokens"] = [
        {**token, "id": kept.index(token["id"])}
        for token in spec["added_tokens"]
        if token["content"] in special
    ]
    tables = [model.get_input_embeddings(), model.get_output_embeddings()]
    for table, rows in zip(tables, [table.weight.data[kept] for table in tables], strict=True):
        table.weight.data[: len(kept)] = rows
    model.resize_token_embeddings(len(kept))
    return Tokenizer.from_str(json.dumps(spec))
