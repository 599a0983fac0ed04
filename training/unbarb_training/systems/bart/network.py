"""BART's layers with a head on the encoder. Both halves take embeddings, as the exported graphs do."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_model, save_model
from transformers import AutoTokenizer, BartConfig, BartModel

from unbarb.rephrase.generators.bart.tokens import EDITED, POSITIONS, TOKENIZER
from unbarb_training.systems.bart.vocabulary import cut_vocabulary

WEIGHTS = "rewriter.safetensors"
_FIRST_POSITION = 2
_UNSEEN = -1e4


class Network(torch.nn.Module):
    def __init__(self, bart: Any) -> None:
        super().__init__()
        self.bart = bart
        self.head = torch.nn.Linear(bart.config.d_model, EDITED + 1)
        for frozen in (bart.shared, bart.encoder.embed_positions, bart.decoder.embed_positions):
            frozen.requires_grad_(False)

    @classmethod
    def load(cls, folder: Path) -> "Network":
        network = cls(BartModel(BartConfig.from_pretrained(folder, attn_implementation="eager")))
        load_model(network, folder / WEIGHTS)
        return network

    def save(self, folder: Path) -> None:
        save_model(self, str(folder / WEIGHTS))
        self.bart.config.save_pretrained(folder)

    @property
    def table(self) -> torch.Tensor:
        return self.bart.shared.weight

    def encode(
        self, embedded: torch.Tensor, real: torch.Tensor | None = None
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """States and the head's logits. `real` says which places are not padding."""
        hidden = _place(self.bart.encoder, embedded)
        for layer in self.bart.encoder.layers:
            hidden = layer(hidden, _hide_padding(real), None)[0]
        return hidden, self.head(hidden)

    def decode(
        self, embedded: torch.Tensor, states: torch.Tensor, real: torch.Tensor | None = None
    ) -> torch.Tensor:
        hidden = _place(self.bart.decoder, embedded)
        steps = torch.arange(embedded.shape[1], device=embedded.device)
        causal = (steps[None] > steps[:, None])[None, None].to(embedded.dtype) * _UNSEEN
        for layer in self.bart.decoder.layers:
            hidden = layer(hidden, causal, states, _hide_padding(real), use_cache=False)[0]
        return hidden

    def predict(self, embedded: torch.Tensor, states: torch.Tensor, table: torch.Tensor) -> torch.Tensor:
        """The log-probability of each row of `table`, after each token of one output."""
        return (table @ self.decode(embedded, states)[0].T).T.log_softmax(dim=1)[None]


def cut_down(
    base: str, decoder_layers: Sequence[int], texts: Iterable[str], size: int, folder: Path
) -> Network:
    """From a published BART. The tokenizer of `size` tokens, chosen by the texts, is saved in `folder`."""
    dropouts = dict.fromkeys(("dropout", "attention_dropout", "activation_dropout"), 0.0)
    bart = BartModel.from_pretrained(base, attn_implementation="eager", **dropouts)
    tokenizer, kept = cut_vocabulary(AutoTokenizer.from_pretrained(base).backend_tokenizer, texts, size)
    tokenizer.save(str(folder / TOKENIZER), pretty=False)
    bart.shared.weight.data[: len(kept)] = bart.shared.weight.data[kept]
    bart.resize_token_embeddings(len(kept))
    if decoder_layers:
        bart.decoder.layers = torch.nn.ModuleList(bart.decoder.layers[index] for index in decoder_layers)
    for half in (bart.encoder, bart.decoder):
        half.embed_positions.weight.data = half.embed_positions.weight.data[
            : _FIRST_POSITION + POSITIONS
        ].clone()
    bart.config.update({"decoder_layers": len(bart.decoder.layers), "max_position_embeddings": POSITIONS})
    return Network(bart)


def _place(half: Any, embedded: torch.Tensor) -> torch.Tensor:
    positions = half.embed_positions.weight[_FIRST_POSITION : _FIRST_POSITION + embedded.shape[1]]
    return half.layernorm_embedding(embedded + positions)


def _hide_padding(real: torch.Tensor | None) -> torch.Tensor | None:
    return None if real is None else (~real)[:, None, None] * _UNSEEN
