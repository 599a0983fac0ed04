"""Every labelled source by name, as its files give it. Only `Corpus` should read these."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from unbarb.detect.heads import sigmoid
from unbarb.rephrase.edits import apply_edits
from unbarb_training.data import languages, written
from unbarb_training.data.files import read_any, read_rows
from unbarb_training.data.post import Mark, Post, fully_marked
from unbarb_training.data.spans import load_rated
from unbarb_training.data.swearing import INSULT, OBSCENITY, RUDE_WORD

Source = Callable[[Path], list[Post]]

_SUBTYPES = {
    "obscene": "profanity",
    "sexual_explicit": "sexual",
    **{name: name for name in ("insult", "identity_attack", "threat")},
}
# The target for each level of the model-labelled comments.
_LEVELS = (0.0, 0.12, 0.82, 1.0)
# Angry swearing must be flagged and cheerful swearing may be, and a small model cannot well tell them apart.
_LEVELS_WITH_OBSCENITY = (0.0, 0.84, 0.98, 1.0)
_CLEAN_NEWS, _TOXIC_NEWS = 0.03, 0.88
_REDDIT = "unlabelled/reddit.jsonl.gz"
_RECLAIMED = re.compile("nigga", re.IGNORECASE)


def _rows(data: Path, *names: str) -> list[dict[str, Any]]:
    return read_any(
        data, *(f"{name}.jsonl.gz" if "/" in name else f"posts/{name}.jsonl.gz" for name in names)
    )


def _labelled(*names: str, clean: float | None = None, toxic: float | None = None, kind: str = "") -> Source:
    """The rows of each label that is given a target."""
    targets: dict[int | None, float | None] = {0: clean, 1: toxic}
    return lambda data: [
        Post(row["text"], target, None, {kind: target} if kind and row["label"] else {})
        for row in _rows(data, *names)
        if (target := targets.get(row.get("label"))) is not None
    ]


def _unlabelled(*names: str, toxic: float | None = None) -> Source:
    return lambda data: [Post(row["text"], toxic) for row in _rows(data, *names)]


def _without_swearing(load: Source) -> Source:
    """The clean half of some sources is only "not hate" or "not an insult", so its swearing is left out."""
    return lambda data: [p for p in load(data) if (p.toxic or 0) >= 0.5 or not RUDE_WORD.search(p.text)]


def _rater_shares(data: Path) -> list[Post]:
    def target(share: float) -> float:
        return float(sigmoid(9 * (share - 0.42))) if share else 0.0

    return [
        Post(
            row["text"],
            target(row["score"]),
            None,
            {kind: target(row["attrs"][name]) for name, kind in _SUBTYPES.items() if name in row["attrs"]},
        )
        for row in _rows(data, "civil_comments_scored")
    ]


def _hate(data: Path) -> list[Post]:
    explained = [row for row in _rows(data, "hatexplain") if row["orig_label"] == "hatespeech"]
    texts = (re.sub(r"<\w+> ?", "", row["text"]) for row in explained)
    return [Post(text, 1.0, None, {"identity_attack": 1.0}) for text in texts]


def _tweet_spans(data: Path) -> list[Post]:
    """Its raters mark African-American English, so tweets with a reclaimed slur are left out."""
    return [
        Post(row["text"], 0.92, abuse=tuple(Mark(*span) for span in row["spans"]))
        for row in _rows(data, "tbo")
        if row.get("spans") and row["orig_label"] == "harmful" and not _RECLAIMED.search(row["text"])
    ]


def _game_chat(data: Path) -> list[Post]:
    """A mere taunt is neither civil nor toxic, so it is left out."""
    targets = {"E": 0.85, "O": 0.02, "A": 0.02}
    rows = _rows(data, "conda_dota")
    return [Post(row["text"], targets[row["orig_label"]]) for row in rows if row["orig_label"] in targets]


def _reddit(data: Path) -> list[Post]:
    return [Post(row["text"], 0.0) for row in _rows(data, "goemotions") if row["likely_benign"]]


def _friendly_swearing(data: Path) -> list[Post]:
    """Swearing with no anger and no insult, which should rank under the default threshold."""
    texts = (
        post.text for post in _reddit(data) if RUDE_WORD.search(post.text) and not INSULT.search(post.text)
    )
    return [Post(text, 0.4 if OBSCENITY.search(text) else 0.12, None, {"profanity": 0.9}) for text in texts]


def _paradetox(data: Path) -> list[Post]:
    return [Post(row["toxic"], 0.88) for row in read_rows(data, "paradetox/paradetox.tsv")]


def _reddit_for_a_teacher(data: Path) -> list[Post]:
    labelled = written.load_labels().get(_REDDIT, {})
    return [
        Post(row["text"]) for row in read_rows(data, _REDDIT) if written.key_of(row["text"]) not in labelled
    ]


def _model_labelled(data: Path) -> list[Post]:
    return [
        fully_marked(
            text, (_LEVELS_WITH_OBSCENITY if OBSCENITY.search(text) else _LEVELS)[found.level], found.abuse
        )
        for name, labels in written.load_labels().items()
        if (data / name).exists()
        for text in dict.fromkeys(row["text"] for row in read_rows(data, name))
        if (found := labels.get(written.key_of(text)))
    ]


def _edited_comments(rewritten: bool) -> Source:
    """Real comments that lose an insult or an obscenity in their rewrite, or those rewrites."""

    def load(data: Path) -> list[Post]:
        pairs = (
            (text, apply_edits(text, found.edits))
            for text, found in written.find_edited_comments(data)
            if any(
                INSULT.search(text, *edit[:2]) or OBSCENITY.search(text, *edit[:2]) for edit in found.edits
            )
        )
        return [
            Post(civil, 0.04) if rewritten else Post(rude, 0.96 if INSULT.search(rude) else 0.9)
            for rude, civil in pairs
        ]

    return load


def _written_civil(_: Path) -> list[Post]:
    kinds = [kind for kind in written.civil_kinds() if kind != "other_languages"]
    return [post for kind in kinds for post in written.load_civil(kind)]


def _written_rewrites(side: int) -> Source:
    def load(_: Path) -> list[Post]:
        pairs = [pair for name in ("news", "forums", "attacks") for pair in written.load_rewrites(name)]
        return [Post(text, (0.95, 0.0)[side]) for text in dict.fromkeys(pair[side] for pair in pairs)]

    return load


# Sources with many mild cases are labelled under 1, so that threats and bigotry rank above those.
SOURCES: dict[str, Source] = {
    "spans": lambda data: [post for post in load_rated(data) if post.raters >= 2],
    "spans_disputed": lambda data: [post for post in load_rated(data) if post.raters < 2],
    "tweet_spans": _tweet_spans,
    "news_clean": _labelled("civil_comments", clean=0.0),
    "news_toxic": _labelled("civil_comments", toxic=_TOXIC_NEWS),
    "news_random": _labelled("civil_comments_random", clean=_CLEAN_NEWS, toxic=_TOXIC_NEWS),
    "news_more": _labelled("civil_comments_more", clean=_CLEAN_NEWS, toxic=_TOXIC_NEWS),
    "news_identity": _labelled("civil_comments_identity", clean=2 * _CLEAN_NEWS, toxic=_TOXIC_NEWS),
    "news_scored": _rater_shares,
    "news_not_insult": _without_swearing(_unlabelled("civil_comments_not_insult", toxic=0.08)),
    "news_unlabelled": _unlabelled("civil_comments_unlabelled"),
    "wikipedia_clean": _labelled("wikipedia_jigsaw", "wikipedia_cat", clean=0.0),
    "wikipedia_toxic": _labelled("wikipedia_jigsaw", toxic=0.96),
    "reddit_clean": _reddit,
    "reddit_swearing": _friendly_swearing,
    "reddit_unlabelled": _reddit_for_a_teacher,
    # The site's moderators delete abuse, so what is left is nearly all civil.
    "technical": _unlabelled("unlabelled/stackexchange", toxic=0.01),
    "forum_insults": _labelled("impermium", toxic=0.96, kind="insult"),
    "game_chat": _without_swearing(_game_chat),
    "chatbot_abuse": _labelled("convabuse", clean=0.02, toxic=0.92),
    "tweets_clean": _without_swearing(_labelled("davidson", clean=0.0)),
    "social_hate": _labelled("measuring_hate", toxic=0.96),
    "sexism": _labelled("edos", toxic=0.85, kind="identity_attack"),
    "hatexplain_hate": _hate,
    "dynahate_hate": _labelled("dynahate", "dynahate_more", toxic=0.96, kind="identity_attack"),
    "dynahate_clean": _without_swearing(_labelled("dynahate", "dynahate_more", clean=0.05)),
    "identity_clean": _labelled("identity_templates", clean=0.0),
    "identity_toxic": _labelled("identity_templates", toxic=1.0),
    "paradetox_toxic": _paradetox,
    "model_labelled": _model_labelled,
    "written_civil": _written_civil,
    "written_groups": lambda data: [post for post in _written_civil(data) if "{group}" in post.text],
    "written_foreign": lambda _: written.load_civil("other_languages"),
    "written_pleasantries": lambda _: written.load_civil("pleasantries"),
    "written_toxic": lambda _: written.load_toxic(),
    "written_swearing": lambda _: written.load_cheerful_swearing(),
    "written_name_calling": lambda _: written.fill_templates(toxic=True),
    "written_kind_names": lambda _: written.fill_templates(toxic=False),
    "comments_rude": _edited_comments(rewritten=False),
    "comments_rewritten": _edited_comments(rewritten=True),
    "written_rude": _written_rewrites(0),
    "written_rewritten": _written_rewrites(1),
    **languages.SOURCES,
}


def is_usable(name: str, post: Post) -> bool:
    """Where nobody judged a source's toxicity, its swearing is evaluated on but never taught as civil."""
    if name in ("reddit_clean", "technical"):
        return not RUDE_WORD.search(post.text)
    return not languages.is_rude_but_labelled_clean(name, post)
