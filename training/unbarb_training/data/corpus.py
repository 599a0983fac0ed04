"""The training, development and held-out parts of every source. Training gets its text here alone."""

import logging
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from unbarb.errors import UnbarbError
from unbarb_training.data import languages
from unbarb_training.data.files import MissingDataError
from unbarb_training.data.leaks import LeakFilter, filter_of_test_sets, position
from unbarb_training.data.post import Post
from unbarb_training.data.sentences import clean_sentences, marked_sentences, unmarked_sentences
from unbarb_training.data.sources import SOURCES, is_usable

_ENGLISH_DEV_SHARE = {
    "spans": 0.16,
    "news_clean": 0.2,
    "news_toxic": 0.06,
    "news_not_insult": 0.12,
    "news_random": 0.25,
    "news_scored": 0.06,
    "wikipedia_clean": 0.02,
    "wikipedia_toxic": 0.02,
    "reddit_clean": 0.02,
    "forum_insults": 0.1,
    "technical": 0.1,
    "dynahate_hate": 0.03,
    "dynahate_clean": 0.03,
    "model_labelled": 0.06,
    "written_civil": 0.06,
    "written_groups": 0.06,
    "written_foreign": 0.08,
    "written_toxic": 0.06,
}
_ENGLISH_HELD_OUT_SHARE = {
    "wikipedia_clean": 0.06,
    "reddit_clean": 0.06,
    "forum_insults": 0.1,
    "technical": 0.1,
}
_RATED_ABROAD = [name for names in languages.RATED.values() for name in names]
_DEV_SHARE = (
    _ENGLISH_DEV_SHARE
    | dict.fromkeys(_RATED_ABROAD, 0.08)
    | dict.fromkeys(["lookalikes_written", *(f"{code}_written" for code in languages.CODES)], 0.08)
)
_HELD_OUT_SHARE = _ENGLISH_HELD_OUT_SHARE | dict.fromkeys(_RATED_ABROAD, 0.1)

log = logging.getLogger(__name__)


class Corpus:
    dev_sources = tuple(_ENGLISH_DEV_SHARE)
    held_out_sources = tuple(_ENGLISH_HELD_OUT_SHARE)

    def __init__(self, data: Path) -> None:
        self.data = data
        self._tests = filter_of_test_sets(data)
        self._loaded: dict[str, list[Post]] = {}

    def train(self, name: str) -> list[Post]:
        if name == "news_sentences":
            return self.admit(unmarked_sentences(self.train("spans")))
        if name == "news_toxic_sentences":
            return self.admit(marked_sentences(self.train("spans")))
        if name == "news_clean_sentences":
            return self.admit(clean_sentences(self.train("news_clean") + self.train("news_not_insult")))
        return self.admit(post for post in self._load(name) if is_usable(name, post))

    def admit(self, posts: Iterable[Post]) -> list[Post]:
        """The posts that may be trained on."""
        return [post for post in posts if self.allows(post.text)]

    def allows(self, text: str) -> bool:
        return self._tests.allows(text) and self._reserved.allows(text)

    def dev(self, name: str) -> list[Post]:
        """For choosing models and span thresholds. Span posts have three raters or more, as test posts do."""
        posts = (post for post in self._load(name) if name != "spans" or post.raters >= 3)
        return [p for p in posts if position(p.text) < _DEV_SHARE[name] and self._tests.allows(p.text)]

    def held_out(self, name: str) -> list[Post]:
        """Test data: for reporting only."""
        return [post for post in self._load(name) if position(post.text) >= 1 - _HELD_OUT_SHARE[name]]

    @cached_property
    def _reserved(self) -> LeakFilter:
        parts = [*map(self.dev, _DEV_SHARE), *map(self.held_out, _HELD_OUT_SHARE)]
        return LeakFilter(post.text for part in parts for post in part)

    def _load(self, name: str) -> list[Post]:
        if name not in SOURCES:
            raise UnbarbError(f"There is no source named {name!r}. Use one of: {', '.join(SOURCES)}.")
        if name not in self._loaded:
            try:
                self._loaded[name] = SOURCES[name](self.data)
            except MissingDataError as error:
                log.warning("Going on without the source %s: %s", name, error)
                self._loaded[name] = []
        return self._loaded[name]
