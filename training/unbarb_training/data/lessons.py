"""Whole comments for a rewriter that itself decides what to keep, rewrite, drop or refuse."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from unbarb.errors import UnbarbError
from unbarb.rephrase.edits import apply_edits
from unbarb.rephrase.generators.bart.sentence import words_of
from unbarb.rephrase.judge import HARMS
from unbarb.rephrase.passages import own_passages
from unbarb.rephrase.results import Edit, Range
from unbarb_training.data import pairs, written
from unbarb_training.data.corpus import Corpus
from unbarb_training.data.judged import JudgedComment, judged_comments
from unbarb_training.data.leaks import position
from unbarb_training.data.mix import draw
from unbarb_training.recipe import Recipe

_DEV_SHARE = 0.03
_FEWEST_INSERTIONS = 2
_LONGEST_POST = 240


class Sentence(NamedTuple):
    text: str
    rewrite: str | None  # the same text if it is kept; None if no rewrite is known
    dropped: bool = False

    @property
    def changes(self) -> bool:
        return self.rewrite != self.text


class Lesson(NamedTuple):
    sentences: list[Sentence]
    harm: bool = False  # Then nothing is taught about its sentences.


def lesson_from_edits(text: str, edits: list[Edit]) -> Lesson | None:
    """None if a replacement spans two passages, since nothing then says which of them it belongs to."""
    passages = own_passages(text)
    if any(
        edit.replacement and not any(s <= edit.start and edit.end <= e for s, e in passages) for edit in edits
    ):
        return None
    rewrites = [_edited(text, passage, edits) for passage in passages]
    return Lesson(
        [Sentence(text[s:e], r or None, not r) for (s, e), r in zip(passages, rewrites, strict=True)]
    )


def _edited(text: str, passage: Range, edits: list[Edit]) -> str:
    start, end = passage
    inside = [
        Edit(max(edit.start, start) - start, min(edit.end, end) - start, edit.replacement)
        for edit in edits
        if edit.start <= end and start <= edit.end
    ]
    return apply_edits(text[start:end], inside).strip()


def _unedited(text: str, harm: bool = False) -> Lesson:
    return Lesson([Sentence(text[start:end], text[start:end]) for start, end in own_passages(text)], harm)


def edited_comments(
    corpus: Corpus, dev: bool = False, folder: str = "comments"
) -> Iterator[tuple[str, written.EditedComment]]:
    for text, found in written.find_edited_comments(corpus.data, folder):
        if (position(text) > 1 - _DEV_SHARE) == dev and corpus.allows(text):
            yield text, found


def _comments(corpus: Corpus, folder: str = "comments") -> list[Lesson]:
    lessons = (
        _unedited(text, harm=True) if found.harm else lesson_from_edits(text, found.edits)
        for text, found in edited_comments(corpus, folder=folder)
    )
    return [lesson for lesson in lessons if lesson]


def _judged(comment: JudgedComment) -> Lesson:
    sentences = [
        Sentence(rude.text, rude.best, rude.droppable)
        if (rude := comment.rude.get((start, end)))
        else Sentence(comment.text[start:end], comment.text[start:end])
        for start, end in own_passages(comment.text)
    ]
    return Lesson(sentences, comment.harm)


def _rewritten_comments(corpus: Corpus) -> list[Lesson]:
    """The rewriter reads its own output again, and must know when that is done."""
    texts = (apply_edits(text, found.edits) for text, found in edited_comments(corpus) if found.edits)
    return [_unedited(text) for text in texts if len(text) <= _LONGEST_POST]


def _refusals(corpus: Corpus) -> list[Lesson]:
    return [_unedited(text, harm=True) for text in written.read_lines("refusals.txt") if corpus.allows(text)]


def _pairs(source: str, dropped: bool = False) -> Callable[[Corpus], list[Lesson]]:
    return lambda corpus: [
        Lesson([Sentence(rude, civil, dropped)]) for rude, civil in pairs.load_pairs(corpus, source)
    ]


def _posts(source: str, harm: bool) -> Callable[[Corpus], list[Lesson]]:
    """A source's harmful posts, or those that are plainly civil and do not swear."""

    def load(corpus: Corpus) -> list[Lesson]:
        groups, rng = written.read_lines("groups.txt"), random.Random(source)
        posts = corpus.admit(written.name_group(post, groups, rng) for post in corpus.train(source))
        return [
            _unedited(post.text, harm)
            for post in posts
            if len(post.text) <= _LONGEST_POST
            and (
                max(post.categories.get(name, 0) for name in HARMS) > 0.9
                if harm
                else (post.toxic or 0) < 0.05 and not post.abuse
            )
        ]

    return load


_SOURCES: dict[str, Callable[[Corpus], list[Lesson]]] = {
    "comments": _comments,
    "short_comments": partial(_comments, folder="short_comments"),
    "judged_comments": lambda corpus: list(map(_judged, judged_comments(corpus))),
    "rewritten_comments": _rewritten_comments,
    "paradetox": _pairs("paradetox"),
    "edited_points": _pairs("edited_points"),
    "edited_attacks": _pairs("edited_attacks", dropped=True),
    "written_points": _pairs("written_points"),
    "written_attacks": _pairs("written_attacks", dropped=True),
    "near_threats": _pairs("near_threats"),
    "refusals": _refusals,
    "written_harm": _posts("written_toxic", harm=True),
    "labelled_harm": _posts("model_labelled", harm=True),
    "written_civil": _posts("written_civil", harm=False),
    "labelled_civil": _posts("model_labelled", harm=False),
}


def draw_lessons(corpus: Corpus, recipe: Recipe) -> list[Lesson]:
    if unknown := set(recipe.mix) - set(_SOURCES):
        raise UnbarbError(
            f"There is no source of lessons named {min(unknown)!r}. Use one of: {', '.join(_SOURCES)}."
        )
    rng = random.Random(recipe.seed)
    drawn = (draw(_SOURCES[name](corpus), count, rng) for name, count in recipe.mix.items())
    return [lesson for lessons in drawn for lesson in lessons if lesson.sentences]


def inserted_words(lessons: Iterable[Lesson]) -> set[str]:
    """Words that several rewrites brought in. Any other new word in the model's output is an invention."""
    rewritten = {
        (s.text, s.rewrite) for lesson in lessons for s in lesson.sentences if s.rewrite and s.changes
    }
    uses = Counter(word for text, rewrite in rewritten for word in words_of(rewrite) - words_of(text))
    return {word for word, count in uses.items() if count >= _FEWEST_INSERTIONS}
