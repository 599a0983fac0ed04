"""Finds the lists of comments and replies inside JSON of no known service."""

import re
from typing import Any

from unbarb.moderate.comment import Fields
from unbarb.moderate.reading.columns import Match, has_text, match_text_name, words_of
from unbarb.moderate.reading.limits import DEEPEST_FIELDS

_REPLY_WORDS = {"replies", "reply", "children", "comments", "answers", "responses", "messages", "posts"}
# Lists that take one comment apart or describe it, though their elements have a text.
_PART_WORDS = set(
    "fragments entities spans segments runs tokens blocks elements tags hashtags mentions annotations labels "
    "attachments embeds media links urls options choices reactions richtext awardings badges translations "
    "edits revisions history errors warnings".split()
)
_EARLIER_RESULT = re.compile(r"unbarb( \(\d+\))?")
_WRAPPERS_SEEN_THROUGH = 6

Branch = tuple[Fields, str, list[Any]]  # the object that holds it, its name there, and its elements


def find_branches(fields: Fields, wanted: str | None, depth: int = 0) -> list[Branch]:
    """The members of a record, or of the objects inside it, that hold further comments."""
    branches = []
    for key, value in fields.items():
        if not isinstance(value, dict | list) or is_part(key):
            continue
        elements = value if isinstance(value, list) else _as_elements(key, value, wanted)
        if elements and (leads_to_text(elements, wanted) or are_bare_comments(key, elements, fields)):
            branches.append((fields, key, elements))
        elif isinstance(value, dict) and depth < DEEPEST_FIELDS:
            branches += find_branches(value, wanted, depth + 1)
    return branches


def leads_to_text(value: Any, wanted: str | None, depth: int = 0) -> bool:
    if isinstance(value, dict) and has_text(value, wanted):
        return True
    if isinstance(value, dict):
        value = [
            member for key, member in value.items() if isinstance(member, dict | list) and not is_part(key)
        ]
    deeper = isinstance(value, list) and depth < 2 * _WRAPPERS_SEEN_THROUGH
    return deeper and any(leads_to_text(element, wanted, depth + 1) for element in value)


def are_bare_comments(key: str, elements: list[Any], holder: Fields) -> bool:
    """Whether a list of strings holds comments. Beside a comment, "replies" is often a list of ids."""
    named = match_text_name(key, None) != Match.NO or is_reply_name(key)
    if not named or not all(isinstance(element, str) for element in elements):
        return False
    if has_text(holder, None):
        return is_reply_name(key) and any(" " in element for element in elements)
    return match_text_name(key, None) != Match.SURE


def keyed_comments(fields: Fields, wanted: str | None) -> list[Any]:
    """The values of an object such as {"c1": {"text": ...}, "c2": {"text": ...}}, or else none."""
    values = list(fields.values())
    return values if all(isinstance(each, dict) and has_own_text(each, wanted) for each in values) else []


def is_reply_name(key: str) -> bool:
    return not _REPLY_WORDS.isdisjoint(words_of(key)[-1:])


def is_part(key: str) -> bool:
    return not _PART_WORDS.isdisjoint(words_of(key)[-1:]) or bool(_EARLIER_RESULT.fullmatch(key))


def is_too_deep(value: Any, depth: int = 0) -> bool:
    for member in value.values() if isinstance(value, dict) else value:
        if isinstance(member, (dict, list)) and (depth >= DEEPEST_FIELDS or is_too_deep(member, depth + 1)):
            return True
    return False


def _as_elements(key: str, value: Fields, wanted: str | None) -> list[Any]:
    if key in _REPLY_WORDS and has_own_text(value, wanted):
        return [value]
    keyed = keyed_comments(value, wanted)
    return keyed if key in _REPLY_WORDS or len(keyed) > 2 else []


def has_own_text(fields: Fields, wanted: str | None) -> bool:
    return has_text({name: value for name, value in fields.items() if isinstance(value, str)}, wanted)
