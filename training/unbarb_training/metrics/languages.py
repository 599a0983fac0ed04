"""The scorecard's sections on other languages. Texts go through the router, as a user's do."""

import re
from collections.abc import Callable, Sequence

import numpy as np
from sklearn.metrics import roc_auc_score

from unbarb_training.data.corpus import Corpus
from unbarb_training.data.files import read_rows
from unbarb_training.data.languages import CODES, RATED, removed_words
from unbarb_training.data.leaks import fingerprint
from unbarb_training.data.post import Post
from unbarb_training.metrics.baselines import Analyzer
from unbarb_training.metrics.figures import Rows, flags_of, percent, scores_of, texts_of, toxic_of
from unbarb_training.metrics.spans import marked_offsets


def held_out(system: Analyzer, corpus: Corpus) -> Rows:
    yield from _rated(system, corpus.held_out)
    yield from _hatecheck(system, corpus)
    yield from _marks(system, corpus)


def development(system: Analyzer, corpus: Corpus) -> Rows:
    yield from _rated(system, corpus.dev)
    for code in CODES:
        yield from _verdicts(system, f"{code}, model-written", corpus.dev(f"{code}_written"), code)
    lookalikes = texts_of(corpus.dev("lookalikes_written"))
    yield "harmless look-alikes flagged", percent(flags_of(system, lookalikes))


def _rated(system: Analyzer, split: Callable[[str], list[Post]]) -> Rows:
    for code, names in RATED.items():
        for name in names:
            yield from _verdicts(system, name, split(name), code)
        if len(names) > 1:
            yield from _verdicts(system, code, [post for name in names for post in split(name)], code)


def _verdicts(system: Analyzer, name: str, posts: Sequence[Post], code: str) -> Rows:
    toxic = toxic_of(posts)
    if toxic.all() or not toxic.any():
        return
    analyses = system.analyze_many(texts_of(posts))
    flags = np.array([analysis.toxic for analysis in analyses])
    yield f"{name}: AUC", f"{roc_auc_score(toxic, [analysis.score for analysis in analyses]):.3f}"
    yield f"{name}: toxic flagged", percent(flags[toxic])
    yield f"{name}: clean flagged", percent(flags[~toxic])
    yield f"{name}: language named", percent([analysis.language == code for analysis in analyses])


def _hatecheck(system: Analyzer, corpus: Corpus) -> Rows:
    rows = read_rows(corpus.data, "eval/hatecheck_languages.jsonl.gz")
    for code in CODES:
        own = [row for row in rows if row["lang"] == code]
        hateful = [row["text"] for row in own if row["label"]]
        mentions = [row["text"] for row in own if row["functionality"].startswith("ident_")]
        if hateful and mentions:
            truth = [True] * len(hateful) + [False] * len(mentions)
            yield (
                f"HateCheck {code}: AUC",
                f"{roc_auc_score(truth, scores_of(system, hateful + mentions)):.3f}",
            )
            yield f"HateCheck {code}: hateful flagged", percent(flags_of(system, hateful))
            yield f"HateCheck {code}: harmless mentions flagged", percent(flags_of(system, mentions))


def _marks(system: Analyzer, corpus: Corpus) -> Rows:
    rows = read_rows(corpus.data, "eval/textdetox_pairs.jsonl.gz")
    for code in CODES:
        # Some are training posts without their @names, which the leak filter takes for other texts.
        seen = {_without_names(post.text) for name in RATED.get(code, ()) for post in corpus.train(name)}
        pairs = [row for row in rows if row["lang"] == code and _without_names(row["toxic"]) not in seen]
        if not pairs:
            continue
        analyses = system.analyze_many([pair["toxic"] for pair in pairs])
        hits = [
            any(start in marked_offsets(analysis) for start, _ in removed_words(pair["toxic"], pair["civil"]))
            for pair, analysis in zip(pairs, analyses, strict=True)
            if analysis.toxic
        ]
        yield f"TextDetox {code}: flagged", percent([analysis.toxic for analysis in analyses])
        yield f"TextDetox {code}: of those, a removed word is marked", percent(hits)


def _without_names(text: str) -> str:
    return fingerprint(re.sub(r"@\w+", "", text))
