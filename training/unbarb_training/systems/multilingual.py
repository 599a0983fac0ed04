"""Cuts a multilingual encoder's vocabulary down to the languages that it is to read, in lower case."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from math import exp
from pathlib import Path
from typing import NamedTuple

import regex
from tokenizers import Regex, Tokenizer, models, normalizers, processors
from transformers import AutoModel, AutoTokenizer, PreTrainedTokenizerFast

_SPECIAL = {"bos_token": "<s>", "pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}
_WORD_START = "▁"
_SPELLABLE = regex.compile(r"▁?[!-~¡¿«»„…–—€ß-žа-яё]*")


class _Piece(NamedTuple):
    text: str
    score: float  # a log-probability
    row: int  # in the whole embedding table


def cut_down(base: str, texts: Mapping[str, Sequence[str]], size: int, folder: Path) -> str:
    """Saves the smaller model in `folder`. `texts` are by language, and each language counts the same."""
    whole = json.loads(AutoTokenizer.from_pretrained(base).backend_tokenizer.to_str())["model"]["vocab"]
    pieces = [_Piece(text, score, row) for row, (text, score) in enumerate(whole)]
    special, ordinary = pieces[: len(_SPECIAL)], _in_lower_case(pieces[len(_SPECIAL) :])
    worth = _worth(special + ordinary, texts)
    kept = special + sorted(ordinary, key=lambda piece: -worth[piece.text])[: size - len(special)]
    model = AutoModel.from_pretrained(base)
    table = model.get_input_embeddings().weight.data
    table[: len(kept)] = table[[piece.row for piece in kept]]
    model.resize_token_embeddings(len(kept))
    model.save_pretrained(folder)
    PreTrainedTokenizerFast(tokenizer_object=_tokenizer(kept), **_SPECIAL).save_pretrained(folder)
    return str(folder)


def _in_lower_case(pieces: Sequence[_Piece]) -> list[_Piece]:
    """Each piece in its commonest case, so that a German noun keeps its meaning however it is typed."""
    lowered = {}
    for piece in sorted(pieces, key=lambda piece: piece.score):
        text = piece.text.lower()
        is_noun = piece.text.istitle() and text.startswith(_WORD_START) and len(text) > 4
        if (text == piece.text or is_noun) and _SPELLABLE.fullmatch(text):
            lowered[text] = piece._replace(text=text)
    return list(lowered.values())


def _worth(pieces: Sequence[_Piece], texts: Mapping[str, Sequence[str]]) -> dict[str, float]:
    """Every letter first, then the commonest. The tokenizer's own odds fill in where our texts are few."""
    worth = {piece.text: exp(piece.score) + (len(piece.text) == 1) for piece in pieces}
    tokenizer = _tokenizer(pieces)
    for each in texts.values():
        uses = Counter(number for encoding in tokenizer.encode_batch(list(each)) for number in encoding.ids)
        total = uses.total()
        for number, count in uses.items():
            worth[pieces[number].text] += count / total
    return worth


def _tokenizer(pieces: Sequence[_Piece]) -> Tokenizer:
    vocabulary = [(piece.text, round(piece.score, 3)) for piece in pieces]
    tokenizer = Tokenizer(models.Unigram(vocabulary, list(_SPECIAL).index("unk_token")))
    tokenizer.normalizer = normalizers.Sequence(
        [
            normalizers.Lowercase(),
            normalizers.Prepend(_WORD_START),
            normalizers.Replace(" ", _WORD_START),
            # Punctuation comes as a word of its own, but the model knows it without a space before it.
            normalizers.Replace(Regex(rf"{_WORD_START}(?=\W)"), ""),
        ]
    )
    edges = [(_SPECIAL[name], list(_SPECIAL).index(name)) for name in ("bos_token", "eos_token")]
    tokenizer.post_processor = processors.TemplateProcessing("<s> $A </s>", special_tokens=edges)
    return tokenizer
