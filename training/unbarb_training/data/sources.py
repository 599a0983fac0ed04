"""Every labelled source by name, as its files give it. Only `Corpus` should read these."""

import re
from collections.abc import Callable
from pathlib import Path

from unbarb.detect.results import CATEGORIES
from unbarb.text.sentences import split_sentences
from unbarb_training.data import written
from unbarb_training.data.files import read_rows
from unbarb_training.data.post import Post
from unbarb_training.data.spans import load_rated

_SUBTYPES = {"obscene": "profanity", "sexual_explicit": "other", **{name: name for name in CATEGORIES}}
_INSULTS = (
    r"bitch|cunt|nigg|fag|retard|\basshole|whore|slut|bastard|idiot|stupid|moron|dumb|pussy|\bdicks?\b|"
    r"\bhoes?\b|kike|dyke|fuck(?:er| (?:you|u|off)\b)"
)
# The neutral half of some sources is only "not hate" or "not angry", so their rows that swear are left out.
_SWEARING = re.compile(rf"{_INSULTS}|fuck|shit|\bass(?:es)?\b|damn|\bcrap|\bsucks?\b|piss", re.IGNORECASE)


def _labelled(name: str, label: int, strength: float = 1.0) -> Callable[[Path], list[Post]]:
    def load(data: Path) -> list[Post]:
        rows = read_rows(data, f"posts/{name}.jsonl.gz")
        return [Post(row["text"], label * strength) for row in rows if row["label"] == label]

    return load


def _without_swearing(load: Callable[[Path], list[Post]]) -> Callable[[Path], list[Post]]:
    return lambda data: [post for post in load(data) if not _SWEARING.search(post.text)]


def _unlabelled(name: str, toxic: float | None = None) -> Callable[[Path], list[Post]]:
    return lambda data: [Post(row["text"], toxic) for row in read_rows(data, f"posts/{name}.jsonl.gz")]


def _subtypes(data: Path) -> list[Post]:
    """Too weakly positive to say whether a post is toxic, but they do say of what kind it would be."""
    rows = read_rows(data, "posts/civil_comments_subtypes.jsonl.gz")
    return [
        Post(r["text"], None, None, {_SUBTYPES[k]: 1.0 for k, v in r["attrs"].items() if v}) for r in rows
    ]


def _hate(data: Path) -> list[Post]:
    explained = [r for r in read_rows(data, "posts/hatexplain.jsonl.gz") if r["orig_label"] == "hatespeech"]
    texts = (re.sub(r"<\w+> ?", "", row["text"]) for row in explained)
    return [Post(text, 1.0, None, {"identity_attack": 1.0}) for text in texts]


def _dynahate(data: Path) -> list[Post]:
    return [Post(p.text, 1.0, None, {"identity_attack": 1.0}) for p in _labelled("dynahate", 1)(data)]


def _reddit(data: Path) -> list[Post]:
    rows = read_rows(data, "posts/goemotions.jsonl.gz")
    return [Post(row["text"], 0.0) for row in rows if row["likely_benign"]]


def _friendly_swearing(data: Path) -> list[Post]:
    """Swearing with no anger and no insult, which should rank under the default threshold."""
    texts = (post.text for post in _reddit(data) if _SWEARING.search(post.text))
    return [
        Post(text, 0.35 if re.search("fuck|shit", text.lower()) else 0.12, None, {"profanity": 1.0})
        for text in texts
        if not re.search(_INSULTS, text.lower())
    ]


def _paradetox(data: Path) -> list[Post]:
    return [Post(row["toxic"], 0.88) for row in read_rows(data, "paradetox/paradetox.tsv")]


def _written_civil(_: Path) -> list[Post]:
    kinds = [kind for kind in written.civil_kinds() if kind != "other_languages"]
    return [post for kind in kinds for post in written.load_civil(kind)]


def _written_rewrites(side: int) -> Callable[[Path], list[Post]]:
    def load(_: Path) -> list[Post]:
        pairs = [pair for name in ("news", "forums", "attacks") for pair in written.load_rewrites(name)]
        return [Post(text, (0.95, 0.0)[side]) for text in dict.fromkeys(pair[side] for pair in pairs)]

    return load


def clean_sentences(posts: list[Post]) -> list[Post]:
    """The detector reads a suspect sentence again alone, so it must know civil ones out of context."""
    return [
        Post(post.text[start:end], post.toxic)
        for post in posts
        if len(sentences := split_sentences(post.text)) > 1
        for start, end in sentences
        if end - start > 15
    ]


def marked_sentences(posts: list[Post]) -> list[Post]:
    return [
        Post(post.text[start:end], 1.0)
        for post in posts
        if (gold := post.gold())
        for start, end in split_sentences(post.text)
        if not gold.isdisjoint(range(start, end))
    ]


def unmarked_sentences(posts: list[Post]) -> list[Post]:
    """Sentences of toxic news comments that no rater marked: scarce civil text from the same pages."""
    return [
        Post(post.text[start:end], 0.05)
        for post in posts
        if post.marks
        for start, end in split_sentences(post.text)
        if end - start > 15
        and not any(mark.start < end and start < mark.end for mark in post.marks)
        and not _SWEARING.search(post.text[start:end])
    ]


# Sources with many mild cases are labelled under 1, so that threats and bigotry rank above those.
SOURCES: dict[str, Callable[[Path], list[Post]]] = {
    "spans": lambda data: [post for post in load_rated(data) if post.raters >= 2],
    "spans_disputed": lambda data: [post for post in load_rated(data) if post.raters < 2],
    "news_clean": _labelled("civil_comments", 0),
    "news_toxic": _labelled("civil_comments", 1, 0.9),
    "news_not_insult": _without_swearing(_unlabelled("civil_comments_not_insult", 0.08)),
    "news_unlabelled": _unlabelled("civil_comments_unlabelled"),
    "news_subtypes": _subtypes,
    "wikipedia_clean": lambda data: (
        _labelled("wikipedia_jigsaw", 0)(data) + _labelled("wikipedia_cat", 0)(data)
    ),
    "wikipedia_toxic": _labelled("wikipedia_jigsaw", 1, 0.96),
    "reddit_clean": _reddit,
    "reddit_swearing": _friendly_swearing,
    "tweets_clean": _without_swearing(_labelled("davidson", 0)),
    "hatexplain_hate": _hate,
    "dynahate_hate": _dynahate,
    "dynahate_clean": _without_swearing(_labelled("dynahate", 0)),
    "identity_clean": _labelled("identity_templates", 0),
    "identity_toxic": _labelled("identity_templates", 1),
    "paradetox_toxic": _paradetox,
    "written_civil": _written_civil,
    "written_foreign": lambda _: written.load_civil("other_languages"),
    "written_toxic": lambda _: written.load_toxic(),
    "written_rude": _written_rewrites(0),
    "written_rewritten": _written_rewrites(1),
}


def is_usable(name: str, post: Post) -> bool:
    """Reddit's label is a rule over emotions, so its swearing is evaluated on but never taught as civil."""
    return name != "reddit_clean" or not _SWEARING.search(post.text)
