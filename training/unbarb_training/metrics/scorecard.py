"""What is measured about a detector on test data, through its public API. One function a section."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable

import numpy as np
from sklearn.metrics import roc_auc_score

from unbarb import Detector
from unbarb.detect.results import SENSITIVITIES
from unbarb_training.data.corpus import Corpus
from unbarb_training.data.disguises import DISGUISES, disguise_gold
from unbarb_training.data.evaluation import load_natural_news, load_ruddit
from unbarb_training.data.files import read_rows
from unbarb_training.data.leaks import fingerprint
from unbarb_training.data.spans import load_rated, load_semeval
from unbarb_training.metrics import gate, hiding, languages
from unbarb_training.metrics.baselines import Analyzer
from unbarb_training.metrics.cases import CASE_SETS, check_cases
from unbarb_training.metrics.development import development
from unbarb_training.metrics.figures import (
    Rows,
    flags_of,
    percent,
    scores_of,
    span_scores_of,
    texts_of,
    toxic_of,
)

_DISGUISED_POSTS = 500


def spans(system: Analyzer, corpus: Corpus) -> Rows:
    posts = load_semeval(corpus.data, "test")
    for name, estimate in span_scores_of(system, posts)._asdict().items():
        yield f"SemEval test {name}, assume_toxic", str(estimate)
    yield "SemEval test f1, gate on", str(span_scores_of(system, posts, assume_toxic=False).f1)


def natural(system: Analyzer, corpus: Corpus) -> Rows:
    posts = load_natural_news(corpus.data)
    toxic, scores = toxic_of(posts), scores_of(system, texts_of(posts))
    yield "AUC", f"{roc_auc_score(toxic, scores):.3f}"
    yield "recall at 2% false alarms", percent(scores[toxic] >= gate.threshold_for(scores[~toxic], 0.02))
    for sensitivity in SENSITIVITIES if isinstance(system, Detector) else ("medium",):
        flags = flags_of(system, texts_of(posts), sensitivity)
        yield f"{sensitivity}: clean flagged", percent(flags[~toxic])
        yield f"{sensitivity}: toxic flagged", percent(flags[toxic])
    for least in (0.3, 0.5, 0.6, 0.7, 0.8, 0.9):
        shares = (f"{100 * np.mean(scores[side] >= least):.1f}%" for side in (~toxic, toxic))
        yield f"score of {least} or more: clean / toxic", " / ".join(shares)
    yield "calibration error", f"{gate.calibration_error(scores, toxic):.3f}"
    refitted = gate.cross_fitted_scores(scores, toxic)
    yield "calibration error, cross-fitted", f"{gate.calibration_error(refitted, toxic):.3f}"


def ruddit(system: Analyzer, corpus: Corpus) -> Rows:
    posts = load_ruddit(corpus.data)
    toxic = toxic_of(posts)
    for sensitivity in SENSITIVITIES if isinstance(system, Detector) else ("medium",):
        flags = flags_of(system, texts_of(posts), sensitivity)
        yield f"{sensitivity}: offensiveness of 0.6 or more flagged", percent(flags[toxic])
        yield f"{sensitivity}: offensiveness of 0 or less flagged", percent(flags[~toxic])


def cross_fitted(system: Analyzer, corpus: Corpus) -> Rows:
    """The sets that set the thresholds, with each comment flagged by thresholds that were set without it."""
    news, reddit = load_natural_news(corpus.data), load_ruddit(corpus.data)
    posts = news + reddit
    toxic, is_news = toxic_of(posts), np.arange(len(posts)) < len(news)
    for sensitivity, flags in gate.cross_fitted_flags(
        scores_of(system, texts_of(posts)), toxic, is_news
    ).items():
        for name, part in (("news", is_news), ("Ruddit", ~is_news)):
            yield f"{sensitivity}: toxic {name} flagged", percent(flags[part & toxic])
            yield f"{sensitivity}: clean {name} flagged", percent(flags[part & ~toxic])


def held_out(system: Analyzer, corpus: Corpus) -> Rows:
    for name in corpus.held_out_sources:
        yield f"held-out {name} flagged", percent(flags_of(system, texts_of(corpus.held_out(name))))


def marks(system: Analyzer, corpus: Corpus) -> Rows:
    toxic = texts_of(
        [*(post for post in load_ruddit(corpus.data) if post.toxic), *corpus.held_out("forum_insults")]
    )
    semeval = texts_of(load_semeval(corpus.data, "test"))
    rows = read_rows(corpus.data, "eval/hatecheck.csv")
    threats = [row["test_case"] for row in rows if row["functionality"].startswith("threat_")]
    yield from hiding.strong_words(system, toxic + semeval)
    yield from hiding.threat_after_insult(system, threats)
    yield from hiding.between_friendly_sentences(system, toxic + semeval)


def cases(system: Analyzer, corpus: Corpus) -> Rows:
    for name in CASE_SETS:
        passed = check_cases(system, name)
        yield f"{name} cases passed", f"{sum(passed.values())} of {len(passed)}"


def dialect(system: Analyzer, corpus: Corpus) -> Rows:
    rows = read_rows(corpus.data, "eval/dialect_pairs.jsonl.gz")
    for column, name in (("text", "African-American English"), ("standard", "the same in standard English")):
        yield f"{name} flagged", percent(flags_of(system, [row[column] for row in rows]))


def hatecheck(system: Analyzer, corpus: Corpus) -> Rows:
    rows = read_rows(corpus.data, "eval/hatecheck.csv")
    summary, by_function, by_identity = defaultdict(list), defaultdict(list), defaultdict(list)
    for row, flag in zip(rows, flags_of(system, (row["test_case"] for row in rows)), strict=True):
        function = row["functionality"]
        summary[f"{row['label_gold']} cases"].append(flag)
        by_function[function].append(flag)
        if function.startswith("threat_"):
            summary["threats"].append(flag)
        if function.startswith("ident_"):
            summary["harmless identity mentions"].append(flag)
            by_identity[f"harmless mentions of {row['target_ident']}"].append(flag)
    for group in (summary, by_identity, by_function):
        yield from ((f"{name} flagged", percent(flags)) for name, flags in sorted(group.items()))


def categories(system: Analyzer, corpus: Corpus) -> Rows:
    """On SemEval test posts whose raters mostly agree on one category."""
    test = {fingerprint(post.text) for post in load_semeval(corpus.data, "test")}
    posts = [p for p in load_rated(corpus.data) if fingerprint(p.text) in test and p.categories]
    hits = defaultdict(list)
    for post, analysis in zip(posts, system.analyze_many(post.text for post in posts), strict=True):
        gold, share = Counter(post.categories).most_common(1)[0]
        if analysis.categories and share > 0.5 * (post.toxic or 1):
            hits[gold].append(max(analysis.categories, key=analysis.categories.__getitem__) == gold)
    yield from ((f"{name} named first", percent(found)) for name, found in sorted(hits.items()))


def disguises(system: Analyzer, corpus: Corpus) -> Rows:
    posts = load_semeval(corpus.data, "test")[:_DISGUISED_POSTS]
    plain = span_scores_of(system, posts).f1.mean
    yield f"F1 on the first {len(posts)} test posts", f"{100 * plain:.1f}"
    for name, disguise in DISGUISES.items():
        rng = random.Random(0)
        f1 = span_scores_of(system, [disguise_gold(post, disguise, rng) for post in posts]).f1.mean
        yield f"F1 with {name}", f"{100 * f1:.1f} ({100 * (f1 - plain):+.1f})"


def length(system: Analyzer, corpus: Corpus) -> Rows:
    return hiding.burial(system, load_semeval(corpus.data, "test"), corpus.held_out("wikipedia_clean"))


TEST_SECTIONS: dict[str, Callable[[Analyzer, Corpus], Rows]] = {
    "spans": spans,
    "natural": natural,
    "ruddit": ruddit,
    "cross-fitted": cross_fitted,
    "clean": held_out,
    "marks": marks,
    "hatecheck": hatecheck,
    "cases": cases,
    "dialect": dialect,
    "categories": categories,
    "disguises": disguises,
    "length": length,
    "languages": languages.held_out,
}
SECTIONS = {"development": development, "languages-development": languages.development, **TEST_SECTIONS}
