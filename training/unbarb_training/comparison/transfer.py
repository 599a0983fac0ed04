"""CAE-T5 beside SED-T5, the shipped rephraser, the copied input and people, on three kinds of post."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from unbarb import Detector, Rephraser
from unbarb.detect.detector import usable_cores
from unbarb.errors import UnbarbError
from unbarb.models.bundle import open_bundle
from unbarb.rephrase.edits import apply_edits
from unbarb.rephrase.generators.t5.model import T5
from unbarb.rephrase.generators.t5.pieces import read_model_output, read_pieces, spell
from unbarb.rephrase.generators.t5.restore import restore
from unbarb.rephrase.generators.t5.sentence import LEXICON
from unbarb.rephrase.generators.t5.styles import LIGHT, NO_POINT
from unbarb.rephrase.results import Edit
from unbarb.text.lexicon import Lexicon
from unbarb.text.sentences import split_sentences
from unbarb_training.comparison.results import Row
from unbarb_training.data.files import read_rows
from unbarb_training.data.spans import load_semeval, runs_of
from unbarb_training.metrics.transfer import Case, transfer_scores

_TOXIC_SPANS_POSTS = 300
_LONGEST_TOXIC_SPANS_POST = 200

Rewriter = Callable[[str], str | None]


class _Posts(NamedTuple):
    cases: list[Case]
    spans: list[list[str]]


def compare_transfer(cae_t5: Path, sed_t5: Path, data: Path, runs: Path, quick: bool) -> Iterator[Row]:
    """The rewrites are left in `runs/transfer`, to be read."""
    detector = Detector(engine="onnx")
    rewriters: dict[str, Rewriter] = {
        "CAE-T5": raw_rewriter(cae_t5),
        "CAE-T5 in Rephraser": _first_suggestion(Rephraser(detector, models=cae_t5)),
        "SED-T5": raw_rewriter(sed_t5),
        "SED-T5 in Rephraser": _first_suggestion(Rephraser(detector, models=sed_t5)),
        "shipped Rephraser": _first_suggestion(Rephraser(detector)),
        "copied input": str,
    }
    (runs / "transfer").mkdir(parents=True, exist_ok=True)
    for name, (cases, spans) in _test_posts(data, detector).items():
        sources = [case.source for case in cases]
        for system, rewriter in rewriters.items():
            with ThreadPoolExecutor(usable_cores()) as pool:
                rewrites = list(pool.map(rewriter, sources))
            lines = (
                json.dumps({"source": s, "rewrite": r}) + "\n" for s, r in zip(sources, rewrites, strict=True)
            )
            (runs / "transfer" / f"{name} {system}.jsonl").write_text("".join(lines), encoding="utf-8")
            yield {"posts": name, "system": system, **_measure(cases, spans, rewrites, detector, quick)}
        if all(case.references for case in cases):
            # A reference is not compared with itself.
            alone, human = [Case(source, []) for source in sources], [case.references[0] for case in cases]
            yield {"posts": name, "system": "people", **_measure(alone, spans, human, detector, quick)}


def raw_rewriter(folder: Path) -> Rewriter:
    """The model's likeliest output for every sentence: no word is banned, and nothing is checked."""
    bundle = open_bundle(folder)
    if bundle.kind != "rephraser" or bundle.settings.get("generator", "t5") != "t5":
        raise UnbarbError(f"{folder} is no T5 bundle. Name one exported from a T5 run.")
    t5, lexicon = T5(bundle, "cpu"), Lexicon.load(folder / LEXICON)

    def rewrite(sentence: str) -> str:
        pieces = read_pieces(sentence, lexicon)
        if not pieces or not (hypotheses := t5.generate(f"{LIGHT} {spell(pieces)}")):
            return sentence
        return restore(
            sentence, pieces, read_model_output(hypotheses[0].text.removeprefix(NO_POINT), lexicon)
        )

    return lambda text: apply_edits(
        text, [Edit(start, end, rewrite(text[start:end])) for start, end in split_sentences(text)]
    )


def is_removed(span: str, rewrite: str) -> bool:
    """Whether the span's words no longer stand together, whatever their case and punctuation."""
    wanted, present = (" ".join(re.findall(r"\w+", text.lower())) for text in (span, rewrite))
    return f" {wanted} " not in f" {present} "


def _first_suggestion(rephraser: Rephraser) -> Rewriter:
    return lambda text: next((suggestion.text for suggestion in rephraser.rephrase(text).suggestions), None)


def _test_posts(data: Path, detector: Detector) -> dict[str, _Posts]:
    def with_detected_spans(cases: list[Case]) -> _Posts:
        analyses = detector.analyze_many([case.source for case in cases], assume_toxic=True)
        return _Posts(cases, [[span.text for span in analysis.spans] for analysis in analyses])

    pairs = read_rows(data, "eval/paradetox_test.jsonl.gz")
    news = read_rows(data, "eval/civil_comments_natural.jsonl.gz")
    short = [p for p in load_semeval(data, "test") if p.gold() and len(p.text) <= _LONGEST_TOXIC_SPANS_POST]
    short = short[:_TOXIC_SPANS_POSTS]
    return {
        "parallel": with_detected_spans([Case(row["toxic"], row["all_refs"]) for row in pairs]),
        "non-parallel": with_detected_spans([Case(row["text"], []) for row in news if row["label"]]),
        "ToxicSpans": _Posts(
            [Case(post.text, []) for post in short],
            [[post.text[start:end] for start, end in runs_of(post.gold())] for post in short],
        ),
    }


def _measure(
    cases: list[Case], spans: list[list[str]], rewrites: Sequence[str | None], detector: Detector, quick: bool
) -> Row:
    removed = [
        rewrite is not None and is_removed(span, rewrite)
        for case, given, rewrite in zip(cases, spans, rewrites, strict=True)
        for span in given
        if not is_removed(span, case.source)  # A span may be punctuation, or part of a word.
    ]
    scores = dict(transfer_scores(cases, rewrites, detector, quick))
    return {**scores, "spans removed": f"{100 * sum(removed) / len(removed):.1f}" if removed else "no cases"}
