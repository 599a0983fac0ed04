"""Rephrases of real comments for a reader to judge, since chrF rewards merely deleting a word."""

import random
from collections.abc import Iterator

from unbarb import Rephraser
from unbarb_training.data.corpus import Corpus
from unbarb_training.data.evaluation import load_ruddit
from unbarb_training.data.spans import load_semeval

_FROM_EACH_SOURCE = 75
_LONGEST_COMMENT = 600


def reading_sample(corpus: Corpus, rephraser: Rephraser, test: bool) -> Iterator[dict[str, str | None]]:
    for source, text in rude_comments(corpus, test):
        answer = rephraser.rephrase(text)
        first = answer.suggestions[0].text if answer.suggestions else None
        yield {"source": source, "comment": text, "suggestion": first, "reason": answer.reason}


def rude_comments(corpus: Corpus, test: bool) -> Iterator[tuple[str, str]]:
    """Seeded, and chosen by their labels, whatever the rephraser makes of them."""
    forums = load_ruddit(corpus.data) if test else corpus.dev("model_labelled")
    news = load_semeval(corpus.data, "test") if test else corpus.dev("spans")
    sources = {
        "forums": [post.text for post in forums if (post.toxic or 0) > 0.9],
        "news": [post.text for post in news if post.gold()],
    }
    for source, texts in sources.items():
        short = [text for text in texts if len(text) <= _LONGEST_COMMENT]
        for text in random.Random(0).sample(short, min(_FROM_EACH_SOURCE, len(short))):
            yield source, text
