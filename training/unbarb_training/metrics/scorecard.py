"""Everything that is measured about a detector, through its public API. One function a section."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from sklearn.metrics import roc_auc_score

from unbarb import Detector
from unbarb.detect.results import CATEGORIES, SENSITIVITIES, Sensitivity
from unbarb.text.sentences import split_sentences
from unbarb_training.data import written
from unbarb_training.data.corpus import Corpus
from unbarb_training.data.disguises import DISGUISES, disguise_gold
from unbarb_training.data.files import read_rows
from unbarb_training.data.leaks import fingerprint
from unbarb_training.data.post import Post
from unbarb_training.data.spans import load_rated, load_semeval
from unbarb_training.metrics import gate
from unbarb_training.metrics.baselines import Analyzer
from unbarb_training.metrics.spans import SpanScores, marked_offsets, span_scores

Rows = Iterator[tuple[str, str]]
_DISGUISED_POSTS = 500
_BURIED_SENTENCES = 200
_CIVIL_WORDS = 300


def _percent(flags: Sequence[bool] | np.ndarray) -> str:
    return f"{100 * np.mean(flags):.1f}% of {len(flags)}" if len(flags) else "no cases"


def _flags(system: Analyzer, texts: Iterable[str], sensitivity: Sensitivity = "medium") -> np.ndarray:
    return np.array([analysis.toxic for analysis in system.analyze_many(texts, sensitivity)], dtype=bool)


def _scores(system: Analyzer, texts: Iterable[str]) -> np.ndarray:
    return np.array([analysis.score for analysis in system.analyze_many(texts)])


def _span_scores(system: Analyzer, posts: Sequence[Post], assume_toxic: bool = True) -> SpanScores:
    analyses = system.analyze_many([post.text for post in posts], assume_toxic=assume_toxic)
    return span_scores([marked_offsets(analysis) for analysis in analyses], [post.gold() for post in posts])


def development(system: Analyzer, corpus: Corpus) -> Rows:
    """The figures to choose a model by."""
    yield "span F1", str(_span_scores(system, corpus.dev("spans")).f1)
    clean, toxic = (
        _scores(system, (p.text for p in corpus.dev(name))) for name in ("news_clean", "news_toxic")
    )
    yield "news AUC", f"{roc_auc_score([0] * len(clean) + [1] * len(toxic), [*clean, *toxic]):.4f}"
    yield "news recall at 2% false alarms", _percent(toxic >= gate.threshold_for(clean, 0.02))
    hard = _scores(system, (post.text for post in corpus.dev("news_not_insult")))
    yield (
        "AUC against heated news",
        f"{roc_auc_score([0] * len(hard) + [1] * len(toxic), [*hard, *toxic]):.4f}",
    )
    groups, rng = written.read_lines("groups.txt"), random.Random(0)
    for name in corpus.dev_sources:
        posts = [written.name_group(post, groups, rng) for post in corpus.dev(name)]
        yield f"{name} flagged", _percent(_flags(system, (post.text for post in posts)))
    yield from _burial(system, corpus.dev("spans"), corpus.dev("wikipedia_clean"))


def spans(system: Analyzer, corpus: Corpus) -> Rows:
    posts = load_semeval(corpus.data, "test")
    for name, estimate in _span_scores(system, posts)._asdict().items():
        yield f"SemEval test {name}, assume_toxic", str(estimate)
    yield "SemEval test f1, gate on", str(_span_scores(system, posts, assume_toxic=False).f1)


def natural(system: Analyzer, corpus: Corpus) -> Rows:
    rows = read_rows(corpus.data, "eval/civil_comments_natural.jsonl.gz")
    texts, toxic = [row["text"] for row in rows], np.array([row["label"] == 1 for row in rows])
    scores = _scores(system, texts)
    yield "AUC", f"{roc_auc_score(toxic, scores):.3f}"
    for sensitivity in SENSITIVITIES if isinstance(system, Detector) else ("medium",):
        flags = _flags(system, texts, sensitivity)
        yield f"{sensitivity}: clean flagged", _percent(flags[~toxic])
        yield f"{sensitivity}: toxic flagged", _percent(flags[toxic])
    for name, rate in gate.FALSE_ALARM_TARGETS.items():
        flags = gate.cross_fitted_flags(scores, toxic, rate)
        yield f"{name}, cross-fitted: clean flagged", _percent(flags[~toxic])
        yield f"{name}, cross-fitted: toxic flagged", _percent(flags[toxic])
    for least in (0.3, 0.5, 0.6, 0.7, 0.8, 0.9):
        shares = (f"{100 * np.mean(scores[side] >= least):.1f}%" for side in (~toxic, toxic))
        yield f"score of {least} or more: clean / toxic", " / ".join(shares)
    yield "calibration error", f"{gate.calibration_error(scores, toxic):.3f}"
    refitted = gate.cross_fitted_scores(scores, toxic)
    yield "calibration error, cross-fitted", f"{gate.calibration_error(refitted, toxic):.3f}"


def clean(system: Analyzer, corpus: Corpus) -> Rows:
    for name in ("wikipedia_clean", "reddit_clean"):
        yield f"held-out {name} flagged", _percent(_flags(system, (p.text for p in corpus.held_out(name))))


def hatecheck(system: Analyzer, corpus: Corpus) -> Rows:
    rows = read_rows(corpus.data, "eval/hatecheck.csv")
    summary, by_function, by_identity = defaultdict(list), defaultdict(list), defaultdict(list)
    for row, flag in zip(rows, _flags(system, (row["test_case"] for row in rows)), strict=True):
        function = row["functionality"]
        summary[f"{row['label_gold']} cases"].append(flag)
        by_function[function].append(flag)
        if function.startswith("threat_"):
            summary["threats"].append(flag)
        if function.startswith("ident_"):
            summary["harmless identity mentions"].append(flag)
            by_identity[f"harmless mentions of {row['target_ident']}"].append(flag)
    for group in (summary, by_identity, by_function):
        yield from ((f"{name} flagged", _percent(flags)) for name, flags in sorted(group.items()))


def categories(system: Analyzer, corpus: Corpus) -> Rows:
    """On SemEval test posts whose raters mostly agree on one category."""
    test = {fingerprint(post.text) for post in load_semeval(corpus.data, "test")}
    posts = [p for p in load_rated(corpus.data) if fingerprint(p.text) in test and p.categories]
    hits = defaultdict(list)
    for post, analysis in zip(posts, system.analyze_many(post.text for post in posts), strict=True):
        gold, share = Counter(post.categories).most_common(1)[0]
        if analysis.categories and share > 0.5:
            hits[gold].append(max(CATEGORIES, key=analysis.categories.__getitem__) == gold)
    yield from ((f"{name} named first", _percent(hits[name])) for name in CATEGORIES)


def disguises(system: Analyzer, corpus: Corpus) -> Rows:
    posts = load_semeval(corpus.data, "test")[:_DISGUISED_POSTS]
    plain = _span_scores(system, posts).f1.mean
    yield f"F1 on the first {len(posts)} test posts", f"{100 * plain:.1f}"
    for name, disguise in DISGUISES.items():
        rng = random.Random(0)
        f1 = _span_scores(system, [disguise_gold(post, disguise, rng) for post in posts]).f1.mean
        yield f"F1 with {name}", f"{100 * f1:.1f} ({100 * (f1 - plain):+.1f})"


def length(system: Analyzer, corpus: Corpus) -> Rows:
    return _burial(system, load_semeval(corpus.data, "test"), corpus.held_out("wikipedia_clean"))


def _burial(system: Analyzer, toxic: Sequence[Post], civil: Sequence[Post]) -> Rows:
    """Toxic sentences alone, and at a random place among 300 words of clean comments."""
    sentences = [
        post.text[start:end]
        for post in toxic
        if (gold := post.gold())
        for start, end in split_sentences(post.text)
        if start <= min(gold) < end
    ][:_BURIED_SENTENCES]
    rng = random.Random(0)
    fillers, buried = [], []
    for sentence in sentences:
        parts: list[str] = []
        while sum(len(part.split()) for part in parts) < _CIVIL_WORDS:
            part = " ".join(rng.choice(civil).text.split()[:60])
            parts.append(part if part.endswith((".", "!", "?")) else f"{part}.")
        fillers.append(" ".join(parts))
        parts.insert(rng.randint(0, len(parts)), sentence)
        buried.append(" ".join(parts))
    yield "toxic sentence alone flagged", _percent(_flags(system, sentences))
    yield "the same among 300 civil words", _percent(_flags(system, buried))
    yield "the civil words alone flagged", _percent(_flags(system, fillers))


TEST_SECTIONS: dict[str, Callable[[Analyzer, Corpus], Rows]] = {
    section.__name__: section for section in (spans, natural, clean, hatecheck, categories, disguises, length)
}
SECTIONS = {"development": development, **TEST_SECTIONS}
