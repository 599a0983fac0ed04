"""Civil versions of one sentence: proposed by the model, and checked by the detector."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import regex

from unbarb.models.bundle import Bundle
from unbarb.rephrase.generators.t5.model import T5
from unbarb.rephrase.generators.t5.pieces import Piece, is_plain, read_model_output, read_pieces, spell
from unbarb.rephrase.generators.t5.restore import restore
from unbarb.rephrase.generators.t5.styles import FIRM, LIGHT, NO_POINT
from unbarb.rephrase.judge import Judge
from unbarb.text.lexicon import Lexicon

LEXICON, INSERTIONS = "words.txt", "insertions.txt"
# Bullets, tags and emoji at a sentence's edges are no part of its grammar. \X takes a joined emoji whole.
_ORNAMENT = r"(?:(?=[\p{So}\s])(?!🖕)\X|\[/?[bius]\])"
_EDGES = regex.compile(rf"((?:(?:[-*•+]|\d+\))\s+|{_ORNAMENT})*+)(.*?)((?:{_ORNAMENT}|\^)*+)", regex.S)
_EMOJI = regex.compile(r"\p{So}")
_FINAL_STOPS = (".", "!", "?")


@dataclass(frozen=True)
class Choosing:
    """A T5 bundle's `choosing`, in nats of the model's preference."""

    civility: float = 12.0  # what is given up to go from a sure insult to sure civility
    retry: float = 1.0  # what a rewrite from a later round gives up
    worth_showing: float = 3.0  # how far behind the first a later suggestion may be


class Rewrite(NamedTuple):
    text: str
    merit: float
    score: float  # the detector's
    pointless: bool  # the sentence was only an attack, and is best dropped


@dataclass(frozen=True)
class _Source:
    text: str
    pieces: list[Piece]
    banned: set[str]
    insulting: bool


class SentenceRewriter:
    def __init__(self, bundle: Bundle, judge: Judge, device: str, choosing: Choosing) -> None:
        self._choosing = choosing
        self._t5 = T5(bundle, device)
        self._lexicon = Lexicon.load(bundle.file(LEXICON))
        self._insertions = Lexicon.load(bundle.file(INSERTIONS))
        self._judge = judge
        self._detector = judge.detector

    def rewrite(self, sentence: str) -> list[Rewrite]:
        """Rewrites that the detector passes, best first. It tries harder until one is plainly civil."""
        edges = _EDGES.fullmatch(sentence)
        assert edges is not None
        source = self._read(edges[2])
        found: dict[str, Rewrite] = {}
        for batch in self._proposals(source) if source.pieces else ():
            for rewrite in batch:
                found.setdefault(rewrite.text, rewrite)
            if any(rewrite.score < self._judge.civil_below for rewrite in found.values()):
                break
        ranked = sorted(found.values(), key=lambda rewrite: -rewrite.merit)
        bare = not _EMOJI.search(edges[3]) and not any(piece.fixed for piece in source.pieces)
        return [r._replace(text=edges[1] + r.text + edges[3], pointless=r.pointless and bare) for r in ranked]

    def _read(self, sentence: str) -> _Source:
        pieces = read_pieces(sentence, self._lexicon)
        analysis = self._detector.analyze(sentence, assume_toxic=True)
        marked = [
            [i for i, piece in enumerate(pieces) if piece.is_word and span.start < piece.end <= span.end]
            for span in analysis.spans
        ]
        # A longer span holds innocent words too, which the model may still need.
        banned = {
            pieces[index].form
            for span in marked
            for index in span
            if len(span) == 1 or self._detector.analyze(pieces[index].form).toxic
        }
        insulting = analysis.categories.get("insult", 1) >= analysis.categories.get("profanity", 0)
        return _Source(sentence, pieces, banned, insulting)

    def _proposals(self, source: _Source) -> Iterator[list[Rewrite]]:
        """Checked rewrites, one round of generation at a time, since most sentences need only the first."""
        first, second = (FIRM, LIGHT) if source.insulting else (LIGHT, FIRM)
        outputs = self._generate(first, source)
        yield self._check(source, outputs, 0.0)
        # A sentence with several insults often loses only some in one pass.
        if outputs and outputs[0][0]:
            again = self._read(restore(source.text, source.pieces, outputs[0][0]))
            if [p.form for p in again.pieces if p.fixed] == [p.form for p in source.pieces if p.fixed]:
                yield self._check(source, self._generate(FIRM, again, source.banned), self._choosing.retry)
        yield self._check(source, self._generate(second, source), self._choosing.retry)

    def _generate(
        self, style: str, source: _Source, also_banned: Sequence[str] | set[str] = ()
    ) -> list[tuple[list[Piece], float, bool]]:
        hypotheses = self._t5.generate(f"{style} {spell(source.pieces)}", {*source.banned, *also_banned})
        outputs: list[tuple[list[Piece], float, bool]] = []
        for text, log_probability in hypotheses:
            pieces = read_model_output(text.removeprefix(NO_POINT), self._lexicon)
            if pieces and pieces[-1].form in _FINAL_STOPS and source.pieces[-1].form not in _FINAL_STOPS:
                pieces.pop()
            preference, pointless = log_probability - hypotheses[0].log_probability, text.startswith(NO_POINT)
            outputs.append((pieces, preference, pointless))
        return outputs

    def _check(
        self, source: _Source, outputs: list[tuple[list[Piece], float, bool]], penalty: float
    ) -> list[Rewrite]:
        faithful = [
            (restore(source.text, source.pieces, pieces), preference, pointless)
            for pieces, preference, pointless in outputs
            if [p.form for p in pieces if p.is_word] != [p.form for p in source.pieces if p.is_word]
            and is_plain(source.pieces, pieces, self._insertions)
        ]
        scores = [self._judge.read(text).score for text, _, _ in faithful]
        return [
            Rewrite(text, preference - penalty - self._choosing.civility * score, score, pointless)
            for (text, preference, pointless), score in zip(faithful, scores, strict=True)
            if score < self._detector.status.thresholds["medium"]
        ]
