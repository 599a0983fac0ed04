"""Small model-written, model-labelled inputs, of the kinds that users report. They are never trained on."""

from typing import Any

from unbarb import Analysis, Rephraser, Rephrasing
from unbarb_training.data.files import read_rows
from unbarb_training.data.leaks import CASES
from unbarb_training.metrics.baselines import Analyzer

CASE_SETS = ("abuse", "detect")


def check_cases(system: Analyzer, name: str) -> dict[str, bool]:
    """Whether each text gets its verdict, with each of its `marked` strings inside a span."""
    cases = read_rows(CASES, f"{name}.jsonl")
    analyses = system.analyze_many([case["text"] for case in cases])
    return {case["text"]: _holds(case, analysis) for case, analysis in zip(cases, analyses, strict=True)}


def check_rephrase_cases(rephraser: Rephraser) -> dict[str, bool]:
    cases = read_rows(CASES, "rephrase.jsonl")
    return {case["text"]: _is_rephrased(case, rephraser.rephrase(case["text"])) for case in cases}


def _is_rephrased(case: dict[str, Any], answer: Rephrasing) -> bool:
    if case.get("refuse") or not answer.suggestions:
        return bool(case.get("refuse")) and not answer.suggestions
    first = answer.suggestions[0].text
    lost = not any(words.casefold() in first.casefold() for words in case["gone"])
    return lost and all(words in first for words in case["kept"])


def _holds(case: dict[str, Any], analysis: Analysis) -> bool:
    marked = all(any(words in span.text for span in analysis.spans) for words in case["marked"])
    return marked and analysis.toxic == case.get("toxic", bool(case["marked"]))
