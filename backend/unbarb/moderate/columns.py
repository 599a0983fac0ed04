"""Which field holds the comment, and which its author, link and id. Nested fields have dotted names."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any

from unbarb.moderate.rows import Fields, ScanError

_TEXT_WORDS = {"text", "comment", "body", "message", "content"}
_TEXT_WORDS |= {"kommentar", "commentaire", "comentario", "commento", "texte", "texto", "tekst"}
_LIKELY_WORDS = _TEXT_WORDS | {"texts", "comments", "messages", "contents", "msg", "selftext"}
_LIKELY_WORDS |= {"post", "reply", "review", "tweet", "feedback"}
_TEXT_SUFFIXES = {"raw", "plain", "original", "rendered", "html"}

# Each lists the names of a role, best first, as their words joined up.
_ROLES = {
    "author": "author authorname authordisplayname authorusername commentauthor username user userlogin "
    "userscreenname screenname commenter poster from by name",
    "url": "permalink commenturl commentlink htmlurl url link href",
    "id": "commentid id",
}
_NUMBER = re.compile(r"[-+]?[\d.,:/ -]*")


class Match(IntEnum):
    """How surely a name is that of the text column."""

    SURE = 0
    LIKELY = 1
    NO = 2


def flatten(fields: Fields, prefix: str = "") -> Fields:
    flat: Fields = {}
    for name, value in fields.items():
        if isinstance(value, dict):
            flat |= flatten(value, f"{prefix}{name}.")
        else:
            flat[prefix + name] = value
    return flat


def match_text_name(name: str, wanted: str | None) -> Match:
    if wanted is not None:
        return Match.SURE if name.strip().casefold() == wanted.strip().casefold() else Match.NO
    leaf = _words(name.rpartition(".")[2])
    if leaf and _TEXT_WORDS.issuperset(leaf):
        return Match.SURE
    words = [word for word in _words(name) if word not in _TEXT_SUFFIXES]
    return Match.LIKELY if words and len(leaf) <= 3 and words[-1] in _LIKELY_WORDS else Match.NO


def text_candidates(names: Iterable[str], sample: Sequence[Fields], wanted: str | None) -> list[str]:
    """The names that are equally and most likely to be the text column's."""
    matches = {name: match for name in names if (match := match_text_name(name, wanted)) != Match.NO}
    if wanted is not None:
        return [wanted] if wanted in matches else list(matches)
    # A column named "comments" is often a count, and one named "post" an id.
    worded = {name: match for name, match in matches.items() if _may_hold_text(name, sample)}
    matches = worded or {name: match for name, match in matches.items() if match == Match.SURE}
    ranks = {name: (match, name.count(".")) for name, match in matches.items()}
    return [name for name, rank in ranks.items() if rank == min(ranks.values())]


def choose_text_column(names: Sequence[str], sample: Sequence[Fields], wanted: str | None, hint: str) -> str:
    """`sample` holds the first rows, flattened. `hint` is advice for a file in which nothing fits."""
    candidates = text_candidates(names, sample, wanted)
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        raise ScanError(f"Several columns could hold the comments: {_list(candidates)}. Pick with --column.")
    raise no_text_column(names, sample, wanted, hint)


def no_text_column(
    names: Sequence[str], sample: Sequence[Fields], wanted: str | None, hint: str
) -> ScanError:
    by_length = sorted(names, key=lambda name: -sum(len(_string(row.get(name))) for row in sample))
    cause = "No column is named like comment text" if wanted is None else f"There is no column {wanted!r}"
    return ScanError(
        f"{cause}. Pick with --column from these, longest text first: {_list(by_length)}. {hint}"
    )


def role_values(flat: Fields, role: str) -> list[str]:
    """What a row says of its `role` (author, url or id), most trusted first."""
    values = (flat[name] for name in _role_names(tuple(flat), role))
    return [text for value in values if type(value) in (str, int) and (text := str(value).strip())]


@lru_cache(maxsize=256)
def _role_names(names: tuple[str, ...], role: str) -> list[str]:
    known = _ROLES[role].split()
    ranked = []
    for name in names:
        # Some APIs wrap each comment. Other nested fields, such as author.url, are not the comment's own.
        joined = "".join(_words(re.sub(r"^(data|node|snippet|attributes)\.", "", name)))
        if joined in known:
            ranked.append((known.index(joined), name))
    return [name for _, name in sorted(ranked)]


def _words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r" \(\d+\)$", "", name))
    return re.findall(r"[^\W_]+", spaced.casefold())


def _may_hold_text(name: str, sample: Sequence[Fields]) -> bool:
    values = [value for row in sample if (value := row.get(name)) not in (None, "")]
    return not values or not all(_NUMBER.fullmatch(_string(value)) for value in values)


def _string(value: Any) -> str:
    return value if isinstance(value, str) else ""


def _list(names: Sequence[str], most: int = 15) -> str:
    shown = ", ".join(repr(name if len(name) <= 50 else name[:50] + "…") for name in names[:most])
    return shown + (f" and {len(names) - most} more" if len(names) > most else "")
