"""Tells which service a JSON file comes from by the shape of its records, and reads those."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

from unbarb.moderate.comment import Comment, Fields
from unbarb.moderate.reading.columns import flatten
from unbarb.moderate.reading.context import Context
from unbarb.moderate.reading.json_comments import read_any_json, stray_comment
from unbarb.moderate.reading.json_lists import has_own_text, is_part, is_reply_name, is_too_deep
from unbarb.moderate.reading.json_pieces import NEAREST, Piece
from unbarb.moderate.reading.roles import has_author
from unbarb.moderate.reading.services import (
    discord,
    discourse,
    github,
    hacker_news,
    mastodon,
    reddit,
    slack,
    telegram,
    twitch,
    youtube,
    youtube_chat,
)
from unbarb.moderate.reading.services.service import Service

_SERVICES = [
    module.SERVICE
    for module in (
        reddit,
        youtube,
        youtube_chat,
        hacker_news,
        discourse,
        mastodon,
        slack,
        telegram,
        twitch,
        discord,
        github,
    )
]
_SAMPLE_PIECES = 20
_DEEPEST_WRAPPING = 8


@dataclass(slots=True)
class _Spot:
    line: int
    value: Any
    around: tuple[Fields, ...]
    is_row: bool  # whether it stands among comments, and so must be one
    parent: Comment | None = None
    is_outermost: bool = True
    among_replies: bool = False  # whether a text here is a comment, whatever its shape


def read_json(pieces: Iterator[Piece], context: Context) -> Iterator[Comment]:
    opening = list(islice(pieces, _SAMPLE_PIECES))
    if not opening:
        return iter(())
    found = (_service_of(piece.value) for piece in opening if not piece.problem)
    service = None if context.choices.column else next(filter(None, found), None)
    if service is None:
        return read_any_json(chain(opening, pieces), context)
    context.notify(f"Read as an export from {service.name}.")
    return _read_service(chain(opening, pieces), service, context)


def _service_of(value: Any, depth: int = 0) -> Service | None:
    if isinstance(value, dict):
        if service := next((each for each in _SERVICES if each.recognizes(value)), None):
            return service
        if depth and has_own_text(value, None):
            return None
        value = list(value.values())
    if not isinstance(value, list) or depth > _DEEPEST_WRAPPING:
        return None
    return next(filter(None, (_service_of(each, depth + 1) for each in value[:100])), None)


def _read_service(pieces: Iterable[Piece], service: Service, context: Context) -> Iterator[Comment]:
    comment_lists = set()
    for piece in pieces:
        if piece.problem:
            number = context.former_rows.add(piece.value)
            yield Comment(line=piece.line, fields=piece.value, problem=piece.problem, former_row=number)
            continue
        if piece.key and _is_record(piece.value, service):
            comment_lists.add(piece.key)
        stack = [_Spot(piece.line, piece.value, piece.around, piece.is_row or piece.key in comment_lists)]
        while stack:
            spot = stack.pop()
            visit = _visit_record if _is_record(spot.value, service) else _visit_other
            comment, inside = visit(spot, service, context)
            if comment:
                yield comment
            stack += reversed(inside)


def _visit_record(spot: _Spot, service: Service, context: Context) -> tuple[Comment | None, list[_Spot]]:
    record = spot.value
    former_row = context.former_rows.add(record) if spot.is_outermost else None
    comment = service.read(record, spot.around, context)
    replies = service.take_replies(record)
    if comment:
        comment.line, comment.fields, comment.former_row = spot.line, record, former_row
        comment.scope, comment.nested_in = comment.scope or service.name, spot.parent
        if is_too_deep(record):
            comment.fields, comment.problem = {}, "It is too deeply nested."
    return comment, [
        _Spot(spot.line, each, spot.around, False, comment or spot.parent, False, True) for each in replies
    ]


def _visit_other(spot: _Spot, service: Service, context: Context) -> tuple[Comment | None, list[_Spot]]:
    value = spot.value
    if isinstance(value, list):
        are_rows = any(_is_record(each, service) for each in value)
        return None, [
            replace(spot, line=getattr(each, "line", spot.line), value=each, is_row=are_rows)
            for each in value
        ]
    if not isinstance(value, dict):
        return (_stray(spot, context) if spot.is_row else None), []
    service.survey(value, context)
    if has_own_text(value, None):
        is_stray = spot.is_row or spot.among_replies or (not spot.around and has_author(value))
    else:
        wraps = any(isinstance(each, list) for each in flatten(value).values())
        is_stray = spot.is_row and not wraps and not _service_of(value)
    comment = _stray(spot, context) if is_stray else None
    around = (*spot.around[-NEAREST:], value)
    return comment, [
        _Spot(
            getattr(each, "line", spot.line),
            each,
            around,
            False,
            comment or spot.parent,
            spot.is_outermost,
            is_reply_name(key) or (spot.among_replies and not is_part(key) and not comment),
        )
        for key, each in value.items()
        if isinstance(each, dict | list) and not (comment and is_part(key))
    ]


def _stray(spot: _Spot, context: Context) -> Comment:
    comment = stray_comment(spot.line, spot.value, context)
    comment.nested_in = spot.parent
    comment.former_row = (
        context.former_rows.add(comment.fields) if spot.is_outermost and spot.is_row else None
    )
    return comment


def _is_record(value: Any, service: Service) -> bool:
    return isinstance(value, dict) and service.recognizes(value)
