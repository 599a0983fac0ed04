"""Which language each part of a comment is in. Common words vote, and py3langid settles what they cannot."""

import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress, filterfalse, pairwise

import numpy as np
import regex

from unbarb.stopping import check
from unbarb.text.words import OTHER_SCRIPT, Word

ENGLISH = "en"
_OTHER_SCRIPT = "und"
_CYRILLIC = regex.compile(r"\p{Cyrillic}")
_CLAUSE_ENDS = frozenset(".!?,;:…。()")
# Votes are in nats. By Zipf's law a word's chance goes by its rank, and one that is not listed ranks here.
_UNLISTED_RANK, _RANK_OFFSET = 60_000, 8
_CYRILLIC_VOTE = 2.0
_LISTED_VOTE = 1.75  # A rarer word may be listed only by chance.
_LEAVING_ENGLISH, _SWITCHING = 2.5, 7.0
_FEWEST_WORDS = 3
# With no more of its words listed than this, a text may be in a language that has no list.
_LISTED_IN_ENGLISH, _LISTED_ELSEWHERE = 0.6, 0.75
_OVERRULING = 10.0
_MOST_WORDS, _MOST_CHARACTERS = 200, 4000
# The identifier loads its model on first use, which must happen once.
_IDENTIFIER_LOCK = threading.Lock()
if hasattr(os, "register_at_fork"):
    # A child that was forked while another thread held the lock could never take it.
    os.register_at_fork(
        before=_IDENTIFIER_LOCK.acquire,
        after_in_parent=_IDENTIFIER_LOCK.release,
        after_in_child=_IDENTIFIER_LOCK.release,
    )


def spelt_words(text: str, words: Sequence[Word]) -> list[Word]:
    """Those that say something of a language, as a user's name does not."""
    spelt = [word for word in words if word.form[0].isalpha()]
    if "@" not in text:
        return spelt
    return [word for word in spelt if "@" not in text[max(0, word.start - 1) : word.start + 1]]


class LanguageFinder:
    def __init__(self, commonest: Mapping[str, Sequence[str]]) -> None:
        """`commonest` holds each language's words in order, spelt as the reader spells them."""
        self._codes = list(dict.fromkeys([ENGLISH, *commonest, _OTHER_SCRIPT]))
        self._rows: dict[str, int] = {}
        rows = {
            code: [self._rows.setdefault(word, len(self._rows)) for word in words]
            for code, words in commonest.items()
        }
        self._votes = np.zeros((len(self._rows) + 1, len(self._codes)), np.float32)
        for code, listed in rows.items():
            ranks = np.arange(len(listed)) + _RANK_OFFSET
            self._votes[listed, self._codes.index(code)] = np.log(_UNLISTED_RANK / ranks)
        leanings = self._votes[:, 1:].max(axis=1) - self._votes[:, 0]
        self._foreign = set(compress(self._rows, leanings > _LEAVING_ENGLISH))
        self._english = set(compress(self._rows, self._votes[:, 0] > _LISTED_VOTE))

    def sort(self, text: str, words: Sequence[Word]) -> dict[str, Sequence[Word]]:
        """The words of each language, by its ISO 639-1 code. English when in doubt."""
        if self._is_plainly_english([word.form.lower() for word in spelt_words(text, words)]):
            return {ENGLISH: words}
        clauses = list(_clauses(text, words))
        spelt = [spelt_words(text, clause) for clause in clauses]
        forms = [[word.form.lower() for word in clause] for clause in spelt]
        votes = [self._votes[[self._rows.get(form, -1) for form in each]] for each in forms]
        path = _likeliest_path([self._total(*clause) for clause in zip(forms, votes, strict=True)])
        found: dict[str, list[Word]] = {}
        for column in dict.fromkeys(path):
            own = [index for index, each in enumerate(path) if each == column]
            listed = np.concatenate([votes[index][:, column] > _LISTED_VOTE for index in own])
            as_typed = [text[word.start : word.end] for index in own for word in spelt[index]]
            code = self._confirm(self._codes[column], listed, as_typed)
            found.setdefault(code, []).extend(word for index in own for word in clauses[index])
        return {code: sorted(group) for code, group in found.items()}

    def _is_plainly_english(self, forms: Sequence[str]) -> bool:
        """Most comments are settled here. One borrowed word, such as "die", makes no text foreign."""
        strange = list(filterfalse(self._english.__contains__, forms))
        return (
            len(strange) <= (1 - _LISTED_ELSEWHERE) * len(forms)
            and all(map(str.isascii, strange))
            and len(self._foreign.intersection(forms)) < 2
        )

    def _confirm(self, voted: str, listed: np.ndarray, words: Sequence[str]) -> str:
        enough = _LISTED_IN_ENGLISH if voted == ENGLISH else _LISTED_ELSEWHERE
        if not words or (voted != _OTHER_SCRIPT and listed.mean() > enough):
            return voted
        scores = _identify(words)
        if voted == _OTHER_SCRIPT:
            return max(scores.keys() - self._codes, key=scores.__getitem__)
        # A word or two can look like any language, and one that is not read would hide their abuse.
        best = max(scores if len(words) >= _FEWEST_WORDS else self._codes[:-1], key=scores.__getitem__)
        # It reads bytes, so it is twice as sure of Cyrillic.
        margin = _OVERRULING * (2 if _CYRILLIC.match(words[0]) else 1)
        return best if scores[best] > scores[voted] + margin else voted

    def _total(self, forms: Sequence[str], votes: np.ndarray) -> np.ndarray:
        """A clause's votes, with those of its alphabets."""
        check()
        total = votes.sum(axis=0)
        for form in filterfalse(str.isascii, forms):
            if _CYRILLIC.match(form) and "ru" in self._codes:
                total[self._codes.index("ru")] += _CYRILLIC_VOTE
            elif OTHER_SCRIPT.match(form):
                total[-1] += len(form)
        return total


def _clauses(text: str, words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    """Each starts at the first spelt word after a stop or a line break, whatever signs lie between."""
    start, has_ended = 0, False
    for index, (word, following) in enumerate(pairwise(words), 1):
        has_ended = has_ended or word.form in _CLAUSE_ENDS or "\n" in text[word.end : following.start]
        if has_ended and following.form[0].isalpha():
            yield words[start:index]
            start, has_ended = index, False
    yield words[start:]


def _likeliest_path(votes: Sequence[np.ndarray]) -> list[int]:
    """A language for each clause, by Viterbi's algorithm: a writer seldom switches."""
    totals = np.full(len(votes[0]), -_LEAVING_ENGLISH)
    totals[0] = 0
    steps = []
    for clause in votes:
        leader = int(totals.argmax())
        switches = totals < totals[leader] - _SWITCHING
        steps.append((leader, switches))
        totals = np.where(switches, totals[leader] - _SWITCHING, totals) + clause
    path = [int(totals.argmax())]
    for leader, switches in reversed(steps[1:]):
        path.append(leader if switches[path[-1]] else path[-1])
    return path[::-1]


def _identify(words: Sequence[str]) -> dict[str, float]:
    """Log-probabilities, without the dialects and creoles that have no two-letter code."""
    with _IDENTIFIER_LOCK:
        import py3langid

        ranked = py3langid.rank(" ".join(words[:_MOST_WORDS])[:_MOST_CHARACTERS].lower())
    return {code: score for code, score in ranked if len(code) == 2}
