"""A comment's id, parent, author, date and link, from the columns that are usually named so."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache

from unbarb.moderate.comment import Comment, Fields, ScanError
from unbarb.moderate.exact_json import Numeral
from unbarb.moderate.reading.columns import flatten, listed, words_of
from unbarb.moderate.reading.context import Context

# Each lists the names of a role, best first, as their words joined up.
_NAMES = {
    "id": "ownid commentid id cid messageid msgid idstr uuid guid",
    "parent": "parentcommentid parentid parent inreplytoid inreplyto replytoid replyto replytomessageid "
    "inreplytostatusid",
    "author": "authorname authordisplayname authorusername authorlogin author username userlogin "
    "userscreenname userusername userdisplayname user screenname displayname commentername commenter "
    "postername poster sendername sender fromname from by ownerdisplayname createdby creator nickname nick "
    "handle login membername member reviewer writer autor auteur postusername "
    "postauthor name authorid userid posterid",
    "date": "createdat created createdutc createdon createdtime createddate creationdate createtime "
    "createtimestamp datecreated date datetime timestamp publishedat published postedat postedon posted "
    "sentat dategmt dateline time ts posttime postdate datum fecha",
    "url": "permalink commenturl commentlink htmlurl url link href posturl postlink topicurl "
    "threadurl pageurl",
}
_RANKS = {role: {name: rank for rank, name in enumerate(names.split())} for role, names in _NAMES.items()}
_VAGUE_AUTHORS = _RANKS["author"]["name"]
_WRAPPER = re.compile(r"^(data|node|snippet|attributes)\.")
_WEB_ADDRESS = re.compile(r"https?://[^\s/]\S*", re.IGNORECASE)
_REDDIT_PATH = re.compile(r"/r/\w+/comments/")
# Seconds, milliseconds or microseconds.
_EPOCH = re.compile(r"(\d{9,10})(\d{3}|(?<=\d{10})\d{6}|\.\d+)?", re.ASCII)
_NO_PARENT = ("0", "-1", "root", "null", "NULL", "None", "nan")


def option_of(role: str) -> str:
    return f"--{'link' if role == 'url' else role}-column"


def fill_roles(comment: Comment, flat: Fields, column: str, context: Context) -> None:
    """`flat` is the comment's record, and `column` the name of its text."""
    for role, names in _role_names(tuple(flat), column).items():
        if role not in context.choices.roles:
            _take(comment, role, flat, names, context)


def has_author(fields: Fields) -> bool:
    return "author" in _role_names(tuple(flatten(fields)), "text")


def override_roles(comment: Comment, context: Context) -> None:
    """Applies the columns that the user named."""
    flat = flatten(comment.fields) if context.choices.roles else {}
    for role, wanted in context.choices.roles.items():
        setattr(comment, role, None)
        names = _named(flat, wanted)
        context.taken[role].update(dict.fromkeys(names))
        _take(comment, role, flat, names, context)


def check_role_columns(names: list[str], context: Context) -> None:
    for role, wanted in context.choices.roles.items():
        if wanted and not context.taken[role] and not _named(names, wanted):
            raise ScanError(f"There is no column {wanted!r}. Pick {option_of(role)} from {listed(names)}.")


def as_string(value: object) -> str | None:
    """None for what is blank, or is neither text nor a number."""
    return (str(value).strip() or None) if type(value) in (str, int, float, Numeral) else None


def web_address(value: str | None) -> str | None:
    if value and _REDDIT_PATH.match(value):
        value = f"https://www.reddit.com{value}"
    return value if value and _WEB_ADDRESS.fullmatch(value) else None


def tidy_date(value: str | None) -> str | None:
    """ISO 8601 where the meaning is certain. 3/4/25 stays as it is."""
    if value and (epoch := _EPOCH.fullmatch(value)):
        return datetime.fromtimestamp(int(epoch[1]), UTC).isoformat()
    if value and re.match(r"\d{4}-\d\d-\d\d.", value):
        with suppress(ValueError):
            return datetime.fromisoformat(value.replace(" UTC", "Z")).isoformat(timespec="seconds")
    return value


def parent_id(value: str | None) -> str | None:
    """Reddit puts t1_ before a parent's id, and not before the comment's own."""
    return None if value is None or value in _NO_PARENT else value.removeprefix("t1_")


def _take(comment: Comment, role: str, flat: Fields, names: list[str], context: Context) -> None:
    for name in names:
        value = as_string(flat[name])
        if value := web_address(value) if role == "url" else value:
            # A column of numbers with gaps is often saved as 12.0.
            if role in ("id", "parent") and value.endswith(".0"):
                value = re.sub(r"^(\d+)\.0$", r"\1", value)
            setattr(comment, role, parent_id(value) if role == "parent" else value)
            context.taken[role][name] = None
            return


def _named(names: Iterable[str], wanted: str) -> list[str]:
    return [name for name in names if wanted and name.strip().casefold() == wanted.strip().casefold()][:1]


@lru_cache(maxsize=256)
def _role_names(names: tuple[str, ...], column: str) -> dict[str, list[str]]:
    ranked: dict[str, list[tuple[int, str]]] = {}
    for name in names:
        if name == column:
            continue
        spellings = _spellings(name, column)
        for role, ranks in _RANKS.items():
            if found := [ranks[spelling] for spelling in spellings if spelling in ranks]:
                ranked.setdefault(role, []).append((min(found), name))
    return {role: _usable(role, sorted(found)) for role, found in ranked.items()}


def _spellings(name: str, column: str) -> list[str]:
    # Some APIs wrap each comment. Other nested fields, such as author.url, are not the comment's own.
    wrapper, dot, leaf = column.rpartition(".")
    words = words_of(_WRAPPER.sub("", name.removeprefix(wrapper + dot)))
    joined, bare = "".join(words), "".join(words[1:])
    # Beside post_text, post_id is the comment's own id. Beside comment_text, it is the article's.
    if words[:1] == words_of(leaf)[:1]:
        return [joined, "ownid" if bare == "id" else bare]
    return [joined, bare] if words[:1] == ["comment"] else [joined]


def _usable(role: str, ranked: list[tuple[int, str]]) -> list[str]:
    """The best name, and those that may stand in where it is empty."""
    spare = [
        name for rank, name in ranked[1:] if role == "url" or (role == "author" and rank < _VAGUE_AUTHORS)
    ]
    return [ranked[0][1], *spare]
