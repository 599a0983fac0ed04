"""What can be done with one sentence, and how likely each option is to pass with a reader."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from unbarb.rephrase.edits import edits_between
from unbarb.rephrase.facts import Facts
from unbarb.rephrase.generators.bart.choosing import Choosing, chance
from unbarb.rephrase.generators.bart.model import Bart
from unbarb.rephrase.generators.bart.reading import Sentence, read_sentences
from unbarb.rephrase.generators.bart.sentence import SentenceWriter, words_of
from unbarb.rephrase.generators.bart.signs import Signs
from unbarb.rephrase.generators.bart.tokens import Speller
from unbarb.rephrase.generators.interface import Refused
from unbarb.rephrase.judge import Judge


class Option(NamedTuple):
    chance: float  # 0 if the detector would flag it
    text: str  # empty to drop the sentence


class Options:
    def __init__(
        self, bart: Bart, speller: Speller, writer: SentenceWriter, judge: Judge, choosing: Choosing
    ) -> None:
        self._bart = bart
        self._speller = speller
        self._writer = writer
        self._judge = judge
        self._choosing = choosing
        self._signs = Signs(speller, judge)

    def best(self, sentence: Sentence, facts: Facts, may_keep: bool, may_drop: bool) -> str:
        """The first option that is good enough, or else the best."""
        found = [self._kept(sentence)] * may_keep + [self._dropped(sentence)] * may_drop
        wordings = self._wordings(sentence, sentence, facts, self._choosing.margin)
        first = None
        while not any(option.chance >= self._choosing.good_enough for option in found):
            if not (option := next(wordings, None)):
                break
            if not first and self._judge.is_harmful(first := option.text):
                raise Refused
            found.append(option)
        if first and not any(option.chance for option in found):
            found += self._second_round(sentence, first, facts)
        return max(found, key=lambda option: option.chance).text if found else sentence.text

    def others(self, sentence: Sentence, facts: Facts) -> Iterator[str]:
        """Wordings for a second or third suggestion."""
        for option in self._wordings(sentence, sentence, facts, self._choosing.others_margin):
            if option.chance >= self._choosing.worth_showing:
                yield option.text

    def _second_round(self, sentence: Sentence, wording: str, facts: Facts) -> Iterator[Option]:
        """A sentence that has lost only some of its barbs is rewritten again."""
        for source in read_sentences(self._bart, self._speller, wording, [(0, len(wording))]):
            yield from self._wordings(sentence, source, facts, self._choosing.margin)

    def _wordings(
        self, sentence: Sentence, source: Sentence, facts: Facts, margin: float
    ) -> Iterator[Option]:
        for wording, surprise in islice(self._writer.rewrites(source, margin), self._choosing.attempts):
            if (
                wording
                and words_of(wording) != words_of(sentence.text)
                and not facts.fault_of(edits_between(sentence.text, wording, sentence.passage[0]))
            ):
                yield self._reworded(sentence, wording, surprise)

    def _kept(self, sentence: Sentence) -> Option:
        if self._judge.is_flagged(sentence.text):
            return Option(0.0, sentence.text)
        return Option(chance(self._choosing.keeping, self._signs.of_keeping(sentence)), sentence.text)

    def _dropped(self, sentence: Sentence) -> Option:
        return Option(chance(self._choosing.dropping, self._signs.of_dropping(sentence)), "")

    def _reworded(self, sentence: Sentence, wording: str, surprise: float) -> Option:
        if self._judge.is_flagged(wording):
            return Option(0.0, wording)
        signs = self._signs.of_rewording(sentence, wording, surprise)
        return Option(chance(self._choosing.rewording, signs), wording)
