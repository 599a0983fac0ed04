"""Turns BART's verdicts and rewrites into whole proposals."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from unbarb.models.bundle import Bundle
from unbarb.rephrase.edits import edits_between
from unbarb.rephrase.facts import Facts
from unbarb.rephrase.generators.bart.choosing import Choosing
from unbarb.rephrase.generators.bart.model import Bart, Verdict
from unbarb.rephrase.generators.bart.sentence import INSERTIONS, SentenceWriter, words_of
from unbarb.rephrase.generators.bart.tokens import TOKENIZER, Speller, pack_windows
from unbarb.rephrase.generators.interface import Refused
from unbarb.rephrase.judge import Judge
from unbarb.rephrase.passages import find_passages, own_passages, splice
from unbarb.rephrase.results import Edit, Range


@dataclass(frozen=True)
class _Settings:
    choosing: Choosing


class _Sentence(NamedTuple):
    passage: Range
    text: str
    verdict: Verdict


class BartGenerator:
    def __init__(self, bundle: Bundle, judge: Judge, device: str) -> None:
        self._bart = Bart(bundle, device)
        self._speller = Speller(bundle.file(TOKENIZER))
        self._writer = SentenceWriter(self._bart, self._speller, bundle.file(INSERTIONS))
        self._choosing = bundle.read_settings(_Settings).choosing
        self._judge = judge

    def refuses(self, text: str) -> bool:
        return self._is_harm(self._read(text))

    def _is_harm(self, sentences: list[_Sentence]) -> bool:
        return any(sentence.verdict.harm >= self._choosing.refuse_from for sentence in sentences)

    def propose(self, text: str, facts: Facts) -> Iterator[list[Edit]]:
        sentences = self._read(text)
        if self._is_harm(sentences):
            raise Refused
        rude = self._choose_rude(text, sentences)
        dropped = self._choose_dropped(rude, len(sentences), facts)
        choice = dict.fromkeys(dropped, "")
        reworded = [sentence for sentence in rude if sentence.passage not in dropped]
        for sentence in reworded:
            choice[sentence.passage] = self._best_wording(sentence, facts, len(choice) + 1 < len(sentences))
        passages = find_passages(text)
        yield splice(text, passages, choice)
        for sentence in reworded:
            for other in self._wordings(sentence, facts, self._choosing.worth_showing):
                yield splice(text, passages, choice | {sentence.passage: other})

    def _read(self, text: str) -> list[_Sentence]:
        passages = own_passages(text)
        texts = [text[start:end] for start, end in passages]
        windows = pack_windows([self._speller.encode(each).ids for each in texts])
        return [
            _Sentence(passages[index], texts[index], verdict)
            for window in windows
            for index, verdict in self._bart.read(window).items()
        ]

    def _choose_rude(self, text: str, sentences: list[_Sentence]) -> list[_Sentence]:
        """The model's choice, and what the detector would still flag. A flagged comment has at least one."""
        rude = [
            sentence
            for sentence in sentences
            if sentence.verdict.change >= self._choosing.change_from or self._judge.is_flagged(sentence.text)
        ]
        if rude or not self._judge.is_flagged(text):
            return rude
        return sorted(sentences, key=lambda sentence: -sentence.verdict.change)[:1]

    def _choose_dropped(self, rude: list[_Sentence], count: int, facts: Facts) -> list[Range]:
        """If that would be all of them, the one likeliest to hold a point is reworded."""
        dropped = [
            sentence.passage
            for sentence in sorted(rude, key=lambda sentence: -sentence.verdict.drop)
            if sentence.verdict.drop >= self._choosing.drop_from and _can_go(sentence, facts)
        ]
        return dropped[: count - 1]

    def _best_wording(self, sentence: _Sentence, facts: Facts, others_remain: bool) -> str:
        """The likeliest that reads as civil, or else the least flawed, or none if that loses less."""
        choosing, flaws = self._choosing, {sentence.text: math.inf}
        for rank, first in enumerate(self._wordings(sentence, facts, choosing.margin)):
            if not rank and self._judge.is_harmful(first):
                raise Refused
            for wording, flaw in self._proofread(sentence, first, facts):
                if flaw < choosing.flawless_below:
                    return wording
                flaws.setdefault(wording, flaw + rank * choosing.later_costs)
        best = min(flaws, key=flaws.__getitem__)
        hopeless = flaws[best] + sentence.verdict.drop >= choosing.drop_flawed_from
        return "" if hopeless and others_remain and _can_go(sentence, facts) else best

    def _proofread(self, sentence: _Sentence, wording: str, facts: Facts) -> Iterator[tuple[str, float]]:
        """The wording and its flaw. A sentence that has lost only some of its barbs goes round again."""
        for verdict in self._read_alone(wording):
            yield wording, self._flaw(wording, verdict)
            if verdict.change >= self._choosing.again_from:
                again = self._wordings(sentence._replace(verdict=verdict), facts, 0.0, wording)
                for second in again:
                    yield from ((second, self._flaw(second, each)) for each in self._read_alone(second))

    def _read_alone(self, wording: str) -> Iterator[Verdict]:
        """Nothing, if the wording has outgrown a window."""
        return (self._bart.read(window)[0] for window in pack_windows([self._speller.encode(wording).ids]))

    def _flaw(self, wording: str, verdict: Verdict) -> float:
        suspect = self._judge.read(wording).toxic or self._judge.swears(wording)
        if suspect and self._judge.is_flagged(wording):
            return 1 + self._judge.read(wording).score
        return max(verdict.change**2, self._choosing.suspect_flaw * suspect)

    def _wordings(self, sentence: _Sentence, facts: Facts, margin: float, source: str = "") -> Iterator[str]:
        """`source` is the text that the verdict is about, if that is an earlier wording."""
        rewrites = self._writer.rewrites(source or sentence.text, sentence.verdict, margin)
        for rewrite, _ in islice(rewrites, self._choosing.attempts):
            if (
                rewrite
                and words_of(rewrite) != words_of(sentence.text)
                and not facts.fault_of(edits_between(sentence.text, rewrite, sentence.passage[0]))
            ):
                yield rewrite


def _can_go(sentence: _Sentence, facts: Facts) -> bool:
    return not facts.fault_of([Edit(*sentence.passage, "")])
