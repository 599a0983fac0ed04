"""What every generator's rewrite must keep: links, code, quotations, numbers, names and negation."""

from collections.abc import Sequence

import regex

from unbarb.rephrase.edits import apply_edits
from unbarb.rephrase.markup import stays_well_formed
from unbarb.rephrase.results import Edit, Range
from unbarb.rephrase.verbatim import find_literals, find_quotations
from unbarb.text.prose import blank
from unbarb.text.sentences import split_sentences

_WORD = regex.compile(r"\w+(?:['’]\w+)*")
_NUMBER = regex.compile(r"(?<!\w)[$€£]?\d+(?:[.,:]\d+)*%?")
_NAME = regex.compile(r"(?<=[\p{Ll}\d],? )\p{Lu}\p{Ll}+")
_NEGATION = regex.compile(
    r"\b(?:no|not|never|nothing|nobody|none|neither|nor|cannot|without"
    r"|\w+n['’]t|(?:do|does|did|ca|wo|is|are|was|were|ai|has|have|could|should|would)nt)\b",
    regex.IGNORECASE,
)
_CLAUSE_GOES_ON = regex.compile(r"[^\S\n]*\w")
_WORDS_IN_SCARE_QUOTES = 3
_WORDS_IN_A_CLAUSE = 4
# A jab such as "Are you 12, Einstein?" takes its number and its name with it.
_WORDS_IN_A_JAB = 8


class Facts:
    """A comment's facts. `abuse` is where the detector found some: nothing there counts as a fact."""

    def __init__(self, text: str, abuse: Sequence[Range] = ()) -> None:
        self._text = text
        self._innocent = blank(text, abuse)
        self._words = {word.casefold() for word in _WORD.findall(text)}
        self._numbers = set(_NUMBER.findall(text))
        self._literals = [span for span in find_literals(text) if self._innocent[slice(*span)].strip()]
        self._quotations = find_quotations(text)
        self._jabs = [
            (start, end)
            for start, end in split_sentences(text)
            if len(text[start:end].split()) <= _WORDS_IN_A_JAB
        ]

    def fault_of(self, edits: Sequence[Edit]) -> str | None:
        """The kind of fact that the edits harm, or None if they harm none."""
        rewritten = apply_edits(self._text, edits)
        if not self._keeps_literals(edits, rewritten):
            return "a link or code"
        if not all(self._keeps_quotations(edit) for edit in edits):
            return "a quotation"
        if not stays_well_formed(self._text, rewritten):
            return "the formatting"
        reworded = [edit for edit in edits if not self._drops_a_jab(edit)]
        if not self._keeps_numbers(reworded, rewritten):
            return "a number"
        if not self._keeps_names(reworded, rewritten):
            return "a name"
        if any(self._flips_negation(edit) for edit in edits):
            return "a negation"
        if any(self._is_glued(word) for edit in edits for word in _WORD.findall(edit.replacement)):
            return "the spacing"
        return None

    def _keeps_literals(self, edits: Sequence[Edit], rewritten: str) -> bool:
        touched = [span for span in self._literals if any(_overlaps(edit, span) for edit in edits)]
        before = {self._text[slice(*span)] for span in touched}
        return all(rewritten.count(item) >= self._text.count(item) for item in before) and all(
            rewritten[slice(*span)] in self._text for span in find_literals(rewritten)
        )

    def _keeps_quotations(self, edit: Edit) -> bool:
        return all(
            self._text[start:end] in edit.replacement
            or (edit.start <= start and end <= edit.end and _is_scare_quote(self._text[start:end]))
            for start, end in self._quotations
            if _overlaps(edit, (start, end))
        )

    def _drops_a_jab(self, edit: Edit) -> bool:
        covered = [(start, end) for start, end in self._jabs if edit.start <= start and end <= edit.end]
        return (
            bool(covered)
            and not edit.replacement
            and not blank(self._text, covered)[edit.start : edit.end].strip()
        )

    def _keeps_numbers(self, edits: Sequence[Edit], rewritten: str) -> bool:
        after = set(_NUMBER.findall(rewritten))
        touched = {
            match[0]
            for match in _NUMBER.finditer(self._innocent)
            if any(_overlaps(edit, match.span()) for edit in edits)
        }
        return touched <= after <= self._numbers

    def _keeps_names(self, edits: Sequence[Edit], rewritten: str) -> bool:
        """A name may go with the abuse beside it, or with a whole clause. It is not swapped or invented."""
        swaps = [
            edit
            for edit in edits
            if (removed := self._text[edit.start : edit.end]) == self._innocent[edit.start : edit.end]
            and len(removed.split()) < _WORDS_IN_A_CLAUSE
        ]
        touched = [m[0] for m in _NAME.finditer(self._text) if any(_overlaps(e, m.span()) for e in swaps)]
        lowered, known = rewritten.casefold(), self._text.casefold()
        invented = [name for name in _NAME.findall(rewritten) if name.casefold() not in known]
        # In Title Case, or in place of a mocking nickname, a new capital is no new name.
        room = len(_NAME.findall(self._text)) - len(_NAME.findall(rewritten)) + len(invented)
        return all(name.casefold() in lowered for name in touched) and len(invented) <= room

    def _flips_negation(self, edit: Edit) -> bool:
        """A negation goes only with the words that it negates, and comes only in place of other words."""
        removed = list(_NEGATION.finditer(self._text, edit.start, edit.end))
        if _NEGATION.search(edit.replacement):
            return not removed and not _WORD.search(self._text, edit.start, edit.end)
        return (
            bool(removed)
            and not _WORD.search(self._innocent, removed[-1].end(), edit.end)
            and bool(_CLAUSE_GOES_ON.match(self._text, edit.end))
        )

    def _is_glued(self, word: str) -> bool:
        word = word.casefold()
        return word not in self._words and any(
            word[:cut] in self._words and word[cut:] in self._words for cut in range(2, len(word) - 2)
        )


def _overlaps(edit: Edit, span: Range) -> bool:
    return edit.start < span[1] and span[0] < edit.end


def _is_scare_quote(quotation: str) -> bool:
    return len(quotation.split()) <= _WORDS_IN_SCARE_QUOTES
