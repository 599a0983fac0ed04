"""The sources in languages other than English."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from functools import cache, partial
from pathlib import Path

from unbarb_training.data import written
from unbarb_training.data.files import read_rows
from unbarb_training.data.post import Mark, Post

CODES = ("de", "es", "fr", "it", "nl", "pl", "pt", "ru")
# The sources that people labelled well enough to set a threshold and to test on. GAHD is not
# among them, because its posts that are not hate are often insults.
RATED = {
    "de": ("de_tweets", "de_facebook"),
    "es": ("es_comments",),
    "pt": ("pt_tweets",),
    "ru": ("ru_comments",),
}
_WORD = re.compile(r"\w+")
_RESPELT = 0.75
_MOST_REMOVED = 3


def _labelled(name: str, clean: float, toxic: float, kind: str = "") -> Callable[[Path], list[Post]]:
    return lambda data: [
        Post(row["text"], toxic, None, {kind: toxic} if kind else {})
        if row["label"]
        else Post(row["text"], clean)
        for row in read_rows(data, f"languages/{name}.jsonl.gz")
        if "label" in row
    ]


def removed_words(toxic: str, civil: str) -> list[tuple[int, int]]:
    """Where the words are that a rewrite took out. One that it only respelt or inflected is kept."""
    kept = set(_WORD.findall(civil.lower()))
    return [
        word.span()
        for word in _WORD.finditer(toxic)
        if word[0].lower() not in kept and not get_close_matches(word[0].lower(), kept, 1, _RESPELT)
    ]


def _russian_pairs(data: Path) -> list[Mapping[str, str]]:
    return list(read_rows(data, "languages/ru_detox_pairs.jsonl.gz"))


def _before_rewriting(data: Path) -> list[Post]:
    """Weak supervision: where a rewrite took out only a few words, those are the toxic ones."""
    posts = []
    for pair in _russian_pairs(data):
        marks = tuple(Mark(*span) for span in removed_words(pair["toxic"], pair["civil"]))
        posts.append(Post(pair["toxic"], 0.96, abuse=marks if 0 < len(marks) <= _MOST_REMOVED else None))
    return posts


SOURCES: dict[str, Callable[[Path], list[Post]]] = {
    "de_tweets": _labelled("de_germeval18", 0.02, 0.9),
    # Its raters also call sarcasm and accusations of lying toxic.
    "de_facebook": _labelled("de_germeval21", 0.03, 0.72),
    "de_hate": _labelled("de_gahd", 0.05, 0.94, "identity_attack"),
    "es_comments": _labelled("es_offendes", 0.02, 0.96, "insult"),
    "pt_tweets": _labelled("pt_toldbr", 0.03, 0.95),
    "fr_tweets": _labelled("fr_mlma", 0.3, 0.75),
    "ru_comments": _labelled("ru_vk", 0.02, 0.94),
    "ru_rude": _before_rewriting,
    "ru_rewritten": lambda data: [Post(pair["civil"], 0.08) for pair in _russian_pairs(data)],
    **{f"{code}_written": partial(lambda code, _: written.load_language(code), code) for code in CODES},
    # A part of each language's written examples, so that a recipe can repeat it.
    "lookalikes_written": lambda _: [post for code in CODES for post in written.load_lookalikes(code)],
}


def sources_of(code: str) -> list[str]:
    return [name for name in SOURCES if name.startswith(f"{code}_")]


def is_rude_but_labelled_clean(name: str, post: Post) -> bool:
    """These sources label only hate, or only attacks, and must not teach that other abuse is civil."""
    return (
        name in ("de_hate", "es_comments", "fr_tweets")
        and (post.toxic or 0) < 0.5
        and not _rude_words(name[:2]).isdisjoint(_WORD.findall(post.text.lower()))
    )


@cache
def _rude_words(code: str) -> set[str]:
    """Those that are marked alone in a written example, and stand in no civil one."""
    posts = written.load_language(code)
    marked = {post.text[mark.start : mark.end].lower() for post in posts for mark in post.abuse or ()}
    return marked - {word for post in posts if not post.toxic for word in _WORD.findall(post.text.lower())}
