"""Turns BART's verdicts and rewrites into whole proposals."""

from collections.abc import Iterator
from dataclasses import dataclass

from unbarb.models.bundle import Bundle
from unbarb.rephrase.edits import apply_edits
from unbarb.rephrase.facts import Facts
from unbarb.rephrase.generators.bart.choosing import Choosing
from unbarb.rephrase.generators.bart.model import Bart
from unbarb.rephrase.generators.bart.options import Options
from unbarb.rephrase.generators.bart.reading import Sentence, read_sentences
from unbarb.rephrase.generators.bart.sentence import INSERTIONS, SentenceWriter
from unbarb.rephrase.generators.bart.tokens import TOKENIZER, Speller
from unbarb.rephrase.generators.interface import Refused
from unbarb.rephrase.judge import Judge
from unbarb.rephrase.passages import find_passages, own_passages, splice
from unbarb.rephrase.results import Edit, Range

# Of the sentences that would be kept, how many may be changed to get a comment past the detector.
_MOST_FORCED = 2


@dataclass(frozen=True)
class _Settings:
    choosing: Choosing


class BartGenerator:
    def __init__(self, bundle: Bundle, judge: Judge, device: str) -> None:
        self._bart = Bart(bundle, device)
        self._speller = Speller(bundle.file(TOKENIZER))
        self._choosing = bundle.read_settings(_Settings).choosing
        self._judge = judge
        writer = SentenceWriter(self._bart, self._speller, bundle.file(INSERTIONS))
        self._options = Options(self._bart, self._speller, writer, judge, self._choosing)

    def refuses(self, text: str) -> bool:
        return _harm(self._read(text)) >= self._choosing.refuse_from

    def propose(self, text: str, facts: Facts) -> Iterator[list[Edit]]:
        sentences = self._read(text)
        if _harm(sentences) >= self._choosing.refuse_from:
            raise Refused
        passages = find_passages(text)
        choice = self._choose(text, passages, sentences, facts)
        edits = splice(text, passages, choice)
        if edits and _harm(sentences) >= self._choosing.doubt_from and self._lays_harm_bare(text, edits):
            raise Refused
        yield edits
        for sentence in sentences:
            if choice[sentence.passage] not in ("", sentence.text):
                for other in self._options.others(sentence, facts):
                    yield splice(text, passages, choice | {sentence.passage: other})

    def _read(self, text: str) -> list[Sentence]:
        return read_sentences(self._bart, self._speller, text, own_passages(text))

    def _lays_harm_bare(self, text: str, edits: list[Edit]) -> bool:
        return _harm(self._read(apply_edits(text, edits))) >= self._choosing.refuse_rewrite_from

    def _choose(
        self, text: str, passages: list[Range], sentences: list[Sentence], facts: Facts
    ) -> dict[Range, str]:
        """Not all can be dropped, so the one likeliest to hold a point is decided last."""
        choice = {sentence.passage: sentence.text for sentence in sentences}

        def decide(sentence: Sentence, may_keep: bool) -> None:
            others_remain = sum(map(bool, choice.values())) > 1
            may_drop = others_remain and not facts.fault_of([Edit(*sentence.passage, "")])
            best = self._options.best(sentence, facts, may_keep, may_drop)
            # Two attacks can get the same stock phrase.
            is_said = best != sentence.text and best in choice.values()
            choice[sentence.passage] = "" if is_said and may_drop else best

        for sentence in sorted(sentences, key=lambda each: -each.verdict.change * each.verdict.drop):
            decide(sentence, may_keep=True)
        kept = [sentence for sentence in sentences if choice[sentence.passage] == sentence.text]
        for sentence in sorted(kept, key=lambda each: -each.verdict.change)[:_MOST_FORCED]:
            if self._judge.is_flagged(apply_edits(text, splice(text, passages, choice))):
                decide(sentence, may_keep=False)
        return choice


def _harm(sentences: list[Sentence]) -> float:
    return max((sentence.verdict.harm for sentence in sentences), default=0.0)
