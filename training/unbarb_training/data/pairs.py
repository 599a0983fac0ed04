"""Rude and civil sentence pairs, and their spelling for T5."""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

from unbarb.errors import UnbarbError
from unbarb.rephrase.edits import apply_edits
from unbarb.rephrase.generators.t5.pieces import STAND_IN, STAND_INS, read_pieces, spell
from unbarb.rephrase.generators.t5.styles import FIRM, LIGHT, NO_POINT
from unbarb.text.lexicon import Lexicon
from unbarb.text.sentences import split_sentences
from unbarb_training.data import written
from unbarb_training.data.corpus import Corpus
from unbarb_training.data.files import read_rows
from unbarb_training.data.leaks import position
from unbarb_training.data.mix import draw
from unbarb_training.recipe import Recipe

_DEV_SHARE = 0.025
_FEWEST_INSERTIONS = 2
_FINAL_STOP = re.compile(r"[.!?]*$")


class Pair(NamedTuple):
    rude: str
    civil: str


def load_paradetox(corpus: Corpus, dev: bool) -> list[tuple[str, list[str]]]:
    """Each sentence with its human rewrites."""
    rows = read_rows(corpus.data, "paradetox/paradetox.tsv")
    return [
        (row["toxic"], [row[column] for column in ("neutral1", "neutral2", "neutral3") if row[column]])
        for row in rows
        if (position(row["toxic"]) < _DEV_SHARE) == dev and corpus.allows(row["toxic"])
    ]


def _paradetox(corpus: Corpus) -> list[Pair]:
    """The rewrite nearest its source: the others paraphrase freely, which teaches a small model to invent."""
    return [
        Pair(rude, max(rewrites, key=lambda civil: SequenceMatcher(None, rude, civil.lower()).ratio()))
        for rude, rewrites in load_paradetox(corpus, dev=False)
    ]


def _written(*names: str) -> Callable[[Corpus], list[Pair]]:
    return lambda _: [Pair(*pair) for name in names for pair in written.load_rewrites(name)]


def _edited(pointless: bool) -> Callable[[Corpus], list[Pair]]:
    """Real news sentences with model-written edits, which teach what invented sentences cannot."""

    def load(corpus: Corpus) -> list[Pair]:
        edited = written.load_edits()
        texts = (post.text for post in corpus.train("spans"))
        sentences = dict.fromkeys(text[slice(*span)] for text in texts for span in split_sentences(text))
        return [
            Pair(sentence, apply_edits(sentence, found.edits))
            for sentence in sentences
            if (found := edited.get(written.key_of(sentence))) and found.pointless == pointless
        ]

    return load


def _unchanged(corpus: Corpus) -> list[Pair]:
    """Real civil sentences, which teach the model to copy long and untidy text."""
    return [
        Pair(post.text, post.text)
        for post in corpus.train("news_clean_sentences")
        if 40 < len(post.text) < 200
    ]


# Each source's loader, the control token of its input, and that of its output.
_SOURCES: dict[str, tuple[Callable[[Corpus], list[Pair]], str, str]] = {
    "paradetox": (_paradetox, LIGHT, ""),
    "written_points": (_written("news", "forums", "messy"), FIRM, ""),
    "near_threats": (_written("near_threats"), FIRM, ""),
    "written_attacks": (_written("attacks"), FIRM, NO_POINT),
    "edited_points": (_edited(pointless=False), FIRM, ""),
    "edited_attacks": (_edited(pointless=True), FIRM, NO_POINT),
    "unchanged": (_unchanged, FIRM, ""),
}


def load_pairs(corpus: Corpus, source: str) -> list[Pair]:
    """As their writers spelt them."""
    if source not in _SOURCES:
        raise UnbarbError(f"There is no source of pairs named {source!r}. Use one of: {', '.join(_SOURCES)}.")
    return [pair for pair in _SOURCES[source][0](corpus) if all(map(corpus.allows, pair))]


def draw_pairs(corpus: Corpus, recipe: Recipe, lexicon: Lexicon) -> list[Pair]:
    rng = random.Random(recipe.seed)
    drawn = []
    for name, count in recipe.mix.items():
        for pair in draw(load_pairs(corpus, name), count, rng):
            _, style, opening = _SOURCES[name]
            rude, civil = (spell(read_pieces(side, lexicon)) for side in pair)
            if not rude or not civil or STAND_IN.findall(rude) != STAND_IN.findall(civil):
                continue
            if style == LIGHT:  # ParaDetox's writers added and dropped final stops at will.
                civil = civil.rstrip(".!?") + _FINAL_STOP.findall(rude)[0]
            if rng.random() < recipe.augment.get("stand_in", 0) and not STAND_IN.search(rude):
                rude, civil = _add_stand_ins(rude, civil, rng)
            drawn.append(Pair(f"{style} {rude}", f"{opening} {civil}".strip()))
    return drawn


def _add_stand_ins(rude: str, civil: str, rng: random.Random) -> Pair:
    """Swap words that both sides share for stand-ins, as links and code are swapped when serving."""
    if rng.random() < 0.15:  # an @name in front
        return Pair(f"{STAND_INS[0]} {rude}", f"{STAND_INS[0]} {civil}")
    if rng.random() < 0.15:  # a link or tag behind
        return Pair(f"{rude} {STAND_INS[0]}", f"{civil} {STAND_INS[0]}")
    words = re.findall(r"(?<!\S)[a-z]{4,}(?![^\s.,!?])", rude)
    shared = [word for word in words if rude.count(word) == 1 == civil.count(word)]
    chosen = rng.sample(shared, min(len(shared), rng.choice([1, 1, 2, 3])))
    for stand_in, word in zip(STAND_INS, sorted(chosen, key=rude.index), strict=False):
        rude, civil = rude.replace(word, stand_in), civil.replace(word, stand_in)
    return Pair(rude, civil)


def inserted_words(pairs: Iterable[Pair]) -> Lexicon:
    """Words that several rewrites brought in. Any other new word in the model's output is an invention."""
    uses = Counter(word for rude, civil in set(pairs) for word in _words(civil) - _words(rude))
    return Lexicon(sorted(word for word, count in uses.items() if count >= _FEWEST_INSERTIONS))


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]+(?:'[a-z]+)?", STAND_IN.sub("", text)))
