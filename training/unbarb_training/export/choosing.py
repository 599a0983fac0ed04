"""Fits how a BART bundle weighs its options, on development comments whose options were judged."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any, NamedTuple

from sklearn.linear_model import LogisticRegression

from unbarb import Detector
from unbarb.detect.detector import usable_cores
from unbarb.models.bundle import Bundle
from unbarb.rephrase.generators.bart.choosing import Choosing
from unbarb.rephrase.generators.bart.model import Bart
from unbarb.rephrase.generators.bart.reading import read_sentences
from unbarb.rephrase.generators.bart.sentence import INSERTIONS, SentenceWriter
from unbarb.rephrase.generators.bart.signs import Signs
from unbarb.rephrase.generators.bart.tokens import TOKENIZER, Speller
from unbarb.rephrase.judge import Judge, Limits
from unbarb.rephrase.passages import own_passages
from unbarb_training.data.corpus import Corpus
from unbarb_training.data.judged import JudgedComment, judged_comments

_FEWEST_OF_EACH_VERDICT = 20


class Trial(NamedTuple):
    kind: str  # a field of Choosing
    signs: dict[str, float]
    passed: bool


def fit_choosing(bundle: Bundle, corpus: Corpus) -> Choosing:
    """A kind of option that the data folder has too few of keeps its default weights."""
    trials = try_options(bundle, corpus)
    fitted: dict[str, Any] = {}
    for kind in {trial.kind for trial in trials}:
        signs, passed = zip(*(trial[1:] for trial in trials if trial.kind == kind), strict=True)
        if min(passed.count(True), passed.count(False)) >= _FEWEST_OF_EACH_VERDICT:
            model = LogisticRegression().fit([list(each.values()) for each in signs], passed)
            weights = zip(["bias", *signs[0]], [*model.intercept_, *model.coef_[0]], strict=True)
            fitted[kind] = {name: round(float(weight), 2) for name, weight in weights}
    return Choosing(**fitted)


def try_options(bundle: Bundle, corpus: Corpus) -> list[Trial]:
    """Without those that the detector flags, which are never chosen."""
    bart, speller = Bart(bundle, "cpu"), Speller(bundle.file(TOKENIZER))
    judge = Judge(Detector(engine="onnx", device="cpu"), Limits())
    writer, signs = SentenceWriter(bart, speller, bundle.file(INSERTIONS)), Signs(speller, judge)

    def trials(comment: JudgedComment) -> Iterator[Trial]:
        for sentence in read_sentences(bart, speller, comment.text, own_passages(comment.text)):
            rude = comment.rude.get(sentence.passage)
            if not judge.is_flagged(sentence.text):
                yield Trial("keeping", signs.of_keeping(sentence), not rude)
            yield Trial("dropping", signs.of_dropping(sentence), bool(rude and rude.droppable))
            for text, faults in rude.wordings if rude else ():
                if not judge.is_flagged(text):
                    found = signs.of_rewording(sentence, text, writer.surprise(sentence, text))
                    yield Trial("rewording", found, not faults)

    comments = [comment for comment in judged_comments(corpus, dev=True) if not comment.harm]
    with ThreadPoolExecutor(usable_cores()) as pool:
        return list(chain.from_iterable(pool.map(list, map(trials, comments))))
