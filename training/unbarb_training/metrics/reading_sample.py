"""Rephrases of real comments for a reader to judge, since chrF rewards merely deleting a word."""

import random
import re
from collections.abc import Iterator

from unbarb import Rephraser
from unbarb_training.data.corpus import Corpus
from unbarb_training.data.spans import load_semeval

_COMMENTS = 100
_LONGEST_COMMENT = 400
_SECOND_PERSON = re.compile(r"\byou(?:rs?|rself)?\b", re.IGNORECASE)


def reading_sample(corpus: Corpus, rephraser: Rephraser, test: bool) -> Iterator[dict[str, str | None]]:
    """Seeded: comments that raters marked and that address someone, whatever the rephraser makes of them."""
    posts = load_semeval(corpus.data, "test") if test else corpus.dev("spans")
    texts = [
        post.text
        for post in posts
        if post.gold() and len(post.text) <= _LONGEST_COMMENT and _SECOND_PERSON.search(post.text)
    ]
    for text in random.Random(0).sample(texts, min(_COMMENTS, len(texts))):
        answer = rephraser.rephrase(text)
        first = answer.suggestions[0].text if answer.suggestions else None
        yield {"comment": text, "suggestion": first, "reason": answer.reason}
