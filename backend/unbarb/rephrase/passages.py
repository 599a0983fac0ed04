"""Cuts a comment into the passages that are rewritten one at a time, and splices the results back."""

from collections.abc import Iterator, Mapping, Sequence

import regex

from unbarb.rephrase.edits import edits_between
from unbarb.rephrase.results import Edit, Range
from unbarb.rephrase.verbatim import find_uncuttable
from unbarb.text.prose import blank, find_true_asides
from unbarb.text.sentences import split_sentences

# The models learnt from sentences, and drift on anything much longer.
_LONGEST_PASSAGE = 320
_PAUSES = (regex.compile(r"(?<=[,;:.—–]|\s-)\s+"), regex.compile(r"\s+"))
_AFTER_CLOSING_MARKUP = regex.compile(r"(?<=[.!?](?:\[/\w{1,8}\]|[*_~]){1,4})\s+")


def find_passages(text: str) -> list[Range]:
    """Sentences, with quotations kept whole and run-on sentences cut at a pause."""
    uncuttable = bytearray(len(text) + 1)
    for start, end in find_uncuttable(text):
        uncuttable[start + 1 : end] = b"\1" * (end - start - 1)
    sentences: list[Range] = []
    for start, end in _sentences(text):
        if sentences and uncuttable[start]:
            start = sentences.pop()[0]
        sentences.append((start, end))
    return [passage for sentence in sentences for passage in _shorten(text, *sentence, uncuttable)]


def own_passages(text: str) -> list[Range]:
    """Without quotations, code and links, which would count as the writer's words if read alone."""
    prose = blank(text, find_true_asides(text))
    return [(start, end) for start, end in find_passages(text) if prose[start:end].strip()]


def splice(text: str, passages: Sequence[Range], rewrites: Mapping[Range, str]) -> list[Edit]:
    """The edits that replace passages. An empty rewrite drops its passage, with the space beside it."""
    edits = []
    last_kept = max(
        (index for index, passage in enumerate(passages) if rewrites.get(passage) != ""), default=-1
    )
    floor = 0
    for index, (start, end) in enumerate(passages):
        rewrite = rewrites.get((start, end))
        if rewrite:
            edits += edits_between(text[start:end], rewrite, start)
        elif rewrite == "":
            before = max(floor, passages[index - 1][1]) if index else start
            after = passages[index + 1][0] if index + 1 < len(passages) else end
            # Of the two gaps, keep the bigger break, so that paragraphs stay apart.
            take_before = index > last_kept or (
                before < start and text.count("\n", before, start) < text.count("\n", end, after)
            )
            edits.append(Edit(before, end, "") if take_before else Edit(start, after, ""))
            floor = edits[-1].end
    return edits


def _sentences(text: str) -> Iterator[Range]:
    for start, end in split_sentences(text):
        for gap in _AFTER_CLOSING_MARKUP.finditer(text, start, end):
            yield start, gap.start()
            start = gap.end()
        yield start, end


def _shorten(text: str, start: int, end: int, uncuttable: bytearray) -> Iterator[Range]:
    for pause in _PAUSES if end - start > _LONGEST_PASSAGE else ():
        cuts = [match.span() for match in pause.finditer(text, start, end) if not uncuttable[match.start()]]
        if cuts:
            left, right = min(cuts, key=lambda cut: abs(2 * cut[0] - start - end))
            yield from _shorten(text, start, left, uncuttable)
            yield from _shorten(text, right, end, uncuttable)
            return
    yield start, end
