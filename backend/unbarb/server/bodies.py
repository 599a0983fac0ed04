"""Reads a request's JSON body."""

import json
from typing import Any, TypeVar

import msgspec
from flask import request

from unbarb.server.errors import ApiError

Body = TypeVar("Body")


def read_json() -> Any:
    # Not msgspec's parser: it rejects lone surrogates, and one clipped emoji would fail a page's whole batch.
    try:
        return json.loads(request.get_data(cache=False))
    except (ValueError, RecursionError) as error:
        message = f"The body is not valid JSON ({error}). Send one JSON object, in UTF-8."
        raise ApiError(400, "invalid_json", message) from None


def validate(body: Any, shape: type[Body]) -> Body:
    try:
        return msgspec.convert(body, shape)
    except ValueError as error:
        message = f"{error}. /v1/openapi.json describes the request."
        raise ApiError(400, "invalid_request", message) from None
