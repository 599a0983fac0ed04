"""Runs rewriters on ParaDetox and collects their measures."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from unbarb import Detector, Rephraser, Rephrasing
from unbarb.detect.detector import usable_cores
from unbarb.errors import UnbarbError
from unbarb_training.data.corpus import Corpus
from unbarb_training.data.files import read_rows
from unbarb_training.data.pairs import load_paradetox
from unbarb_training.metrics.cases import check_rephrase_cases
from unbarb_training.metrics.figures import percent
from unbarb_training.metrics.harm import harm_with_insults
from unbarb_training.metrics.transfer import Case, transfer_scores


def compare_rewriters(
    corpus: Corpus, models: Path | None, test: bool, lines: list[str] | None, quick: bool
) -> dict[str, dict[str, str]]:
    """A column of measures a rewriter. `lines` are another rewriter's outputs, to score instead."""
    detector = Detector(engine="onnx", models=models)
    if test:
        rows = read_rows(corpus.data, "eval/paradetox_test.jsonl.gz")
        cases = [Case(row["toxic"], row["all_refs"]) for row in rows]
        clean = [
            r["text"]
            for r in read_rows(corpus.data, "eval/civil_comments_natural.jsonl.gz")
            if not r["label"]
        ]
    else:
        rows, cases = [], [Case(*pair) for pair in load_paradetox(corpus, dev=True)]
        clean = [post.text for post in corpus.dev("news_clean")]

    def column(rewrites: list[str | None]) -> dict[str, str]:
        return dict(transfer_scores(cases, rewrites, detector, quick))

    if lines is None:
        rephraser = Rephraser(detector, models=models)
        answers = _rephrase_all(rephraser, [case.source for case in cases])
        columns = {"unbarb": column([a.suggestions[0].text if a.suggestions else None for a in answers])}
        left_alone = sum(answer.reason == "not_toxic" for answer in _rephrase_all(rephraser, clean))
        columns["unbarb"]["clean news comments called not_toxic"] = f"{100 * left_alone / len(clean):.1f}"
        polished = [bool(a.suggestions) for a in _rephrase_all(rephraser, harm_with_insults(corpus, test))]
        columns["unbarb"]["harm with an insult given a suggestion"] = percent(polished)
        if test:
            columns["unbarb"]["the project's cases passed"] = percent(
                [*check_rephrase_cases(rephraser).values()]
            )
    elif len(lines) == len(cases):
        columns = {"outputs": column([line or None for line in lines])}
    else:
        raise UnbarbError(
            f"The outputs have {len(lines)} lines for {len(cases)} inputs. Give a line an input."
        )
    if rows and "bart_base_detox" in rows[0]:
        columns["published BART"] = column([row["bart_base_detox"] for row in rows])
    return columns


def _rephrase_all(rephraser: Rephraser, texts: list[str]) -> list[Rephrasing]:
    with ThreadPoolExecutor(usable_cores()) as pool:
        return list(pool.map(rephraser.rephrase, texts))
