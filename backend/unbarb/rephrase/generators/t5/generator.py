"""T5 sees one sentence at a time, so the detector chooses the sentences that it rewrites."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from unbarb.models.bundle import Bundle
from unbarb.rephrase.edits import edits_between
from unbarb.rephrase.facts import Facts
from unbarb.rephrase.generators.t5.sentence import Choosing, Rewrite, SentenceRewriter
from unbarb.rephrase.judge import Judge
from unbarb.rephrase.passages import find_passages, own_passages, splice
from unbarb.rephrase.results import Edit, Range

_LONGEST_REWRITTEN_PASSAGE = 1000
_MOST_RUNNERS_UP = 6


@dataclass(frozen=True)
class _Settings:
    choosing: Choosing = field(default_factory=Choosing)


class T5Generator:
    def __init__(self, bundle: Bundle, judge: Judge, device: str) -> None:
        self._choosing = bundle.read_settings(_Settings).choosing
        self._sentences = SentenceRewriter(bundle, judge, device, self._choosing)
        self._judge = judge

    def refuses(self, text: str) -> bool:
        """T5 has not learnt to tell."""
        return False

    def propose(self, text: str, facts: Facts) -> Iterator[list[Edit]]:
        own, options = own_passages(text), {}
        for passage in self._choose_targets(text, own):
            if found := self._rewrites(text, passage, facts):
                options[passage] = found
        passages = find_passages(text)
        for choice in _choices(len(own), options, self._choosing.worth_showing):
            yield splice(text, passages, choice)

    def _choose_targets(self, text: str, passages: list[Range]) -> list[Range]:
        """Passages that are toxic alone, swear or hold a mark; or else the worst one."""
        judge, abuse = self._judge, self._judge.abuse_in(text)
        scores = {(start, end): judge.read(text[start:end]).score for start, end in passages}
        targets = [
            (start, end)
            for (start, end), score in scores.items()
            if score >= judge.suspect_from
            or judge.swears(text[start:end])
            or any(first < end and start < last for first, last in abuse)
        ]
        return targets or sorted(scores, key=lambda passage: -scores[passage])[:1]

    def _rewrites(self, text: str, passage: Range, facts: Facts) -> list[Rewrite]:
        sentence = text[slice(*passage)]
        if len(sentence) > _LONGEST_REWRITTEN_PASSAGE:
            return []
        score = self._judge.read(sentence).score
        return [
            rewrite
            for rewrite in self._sentences.rewrite(sentence)
            if rewrite.score < score and not facts.fault_of(edits_between(sentence, rewrite.text, passage[0]))
        ]


def _choices(
    passage_count: int, options: dict[Range, list[Rewrite]], worth_showing: float
) -> Iterator[dict[Range, str]]:
    """A rewrite for each passage: the best of all, then with one passage's runner-up at a time."""
    best = {passage: found[0].text for passage, found in options.items()}
    pointless = [passage for passage, found in options.items() if found[0].pointless]
    # Something of the writer's own must be left to carry the point.
    dropped = dict.fromkeys(pointless if len(pointless) < passage_count else pointless[1:], "")
    yield best | dropped
    yield best | dict.fromkeys(pointless[1:], "")
    runners_up = [
        (found[0].merit - option.merit, passage, option.text)
        for passage, found in options.items()
        for option in found[1:]
        if passage not in dropped
    ]
    for shortfall, passage, rewrite in sorted(runners_up)[:_MOST_RUNNERS_UP]:
        if shortfall <= worth_showing:
            yield best | dropped | {passage: rewrite}
