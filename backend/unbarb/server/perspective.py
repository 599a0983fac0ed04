"""A stand-in for the Perspective API's comments:analyze, in its own wire format."""

import json
import re
from pathlib import Path
from typing import Any, Literal

import msgspec
from flask import Blueprint, Response, request

from unbarb import Analysis
from unbarb.server.bodies import read_json, validate
from unbarb.server.errors import ApiError, error_reply
from unbarb.server.guards import public
from unbarb.server.service import current_service
from unbarb.text.offsets import utf16_converter

COMMENT_BYTES = 20_480
# The category that each attribute reports. TOXICITY is the comment's own score.
ATTRIBUTES = {
    "TOXICITY": None,
    "INSULT": "insult",
    "PROFANITY": "profanity",
    "THREAT": "threat",
    "IDENTITY_ATTACK": "identity_attack",
}
GOOGLE_STATUSES = {401: "UNAUTHENTICATED", 403: "PERMISSION_DENIED", 500: "INTERNAL", 503: "UNAVAILABLE"}

routes = Blueprint("perspective", __name__)


class Comment(msgspec.Struct):
    text: str = ""
    type: Literal["PLAIN_TEXT", "TEXT_TYPE_UNSPECIFIED"] = "PLAIN_TEXT"


class AttributeOptions(msgspec.Struct, rename="camel"):
    score_type: Literal["PROBABILITY", "SCORE_TYPE_UNSPECIFIED"] = "PROBABILITY"
    score_threshold: float = 0.0


class AnalyzeCommentRequest(msgspec.Struct, rename="camel"):
    comment: Comment = msgspec.field(default_factory=Comment)
    requested_attributes: dict[str, AttributeOptions] = {}
    span_annotations: bool = False
    languages: list[str] | str = []
    drop_unsupported_attributes: bool = False
    client_token: str = ""


@routes.post("/v1alpha1/comments:analyze")
def analyze_comment() -> dict[str, Any]:
    body = _read_request()
    text = body.comment.text
    analysis = current_service().analyze([text])[0]
    detected = ["en" if analysis.english else "und"]
    languages = ([body.languages] if isinstance(body.languages, str) else body.languages) or detected
    scores = {}
    for name, options in body.requested_attributes.items():
        if error := _unsupported(name, analysis, languages):
            if not body.drop_unsupported_attributes:
                raise error
        elif found := _scores(analysis, text, ATTRIBUTES[name], options, body.span_annotations):
            scores[name] = found
    reply = {"attributeScores": scores, "languages": languages, "detectedLanguages": detected}
    return reply | {"clientToken": body.client_token} if body.client_token else reply


@routes.get("/$discovery/rest")
@public
def discovery() -> dict[str, Any]:
    if request.args.get("version", "v1alpha1") != "v1alpha1":
        raise ApiError(400, "INVALID_REQUEST", "The only version is v1alpha1.")
    document = json.loads(Path(__file__).with_name("discovery.json").read_bytes())
    return document | {"rootUrl": request.root_url, "baseUrl": request.root_url}


@routes.errorhandler(Exception)
def google_error_reply(exception: Exception) -> tuple[Response, int, dict[str, str]]:
    return error_reply(exception, _google_error_json)


def _read_request() -> AnalyzeCommentRequest:
    fields = _canonical(read_json())
    if isinstance(fields, dict):
        if "comment" in fields:
            fields["comment"] = _canonical(fields["comment"])
        if isinstance(attributes := fields.get("requestedAttributes"), dict):
            # PHP encodes an empty map as [].
            fields["requestedAttributes"] = {
                name: {} if options in (None, []) else _canonical(options)
                for name, options in attributes.items()
            }
    body = validate(fields, AnalyzeCommentRequest)
    if not body.comment.text:
        raise ApiError(400, "COMMENT_EMPTY", "The comment is empty. Send its text as comment.text.")
    if (size := len(body.comment.text.encode("utf-8", "surrogatepass"))) > COMMENT_BYTES:
        message = f"The comment has {size:,} bytes. Send at most {COMMENT_BYTES:,}."
        raise ApiError(400, "COMMENT_TOO_LONG", message)
    if not body.requested_attributes:
        message = 'No attribute was requested. Send "requestedAttributes": {"TOXICITY": {}}.'
        raise ApiError(400, "NO_REQUESTED_ATTRIBUTES", message)
    return body


def _canonical(fields: Any) -> Any:
    """Google's JSON takes snake_case as well as camelCase names, and null for a field left out."""
    if not isinstance(fields, dict):
        return fields
    return {
        re.sub("_([a-z])", lambda match: match[1].upper(), name): value
        for name, value in fields.items()
        if value is not None
    }


def _unsupported(name: str, analysis: Analysis, languages: list[str]) -> ApiError | None:
    scorable = [each for each, category in ATTRIBUTES.items() if category in (None, *analysis.categories)]
    if name not in scorable:
        message = f"This server cannot score {name}. Request {', '.join(scorable)}."
        return ApiError(400, "INVALID_REQUEST", message)
    if others := [each for each in languages if not re.fullmatch("en([-_].+)?", each, re.IGNORECASE)]:
        # Clients match the first sentence, so it keeps Perspective's form.
        message = f"Attribute {name} does not support request languages: {', '.join(others)} (only en)"
        return ApiError(400, "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE", message)
    return None


def _scores(
    analysis: Analysis, text: str, category: str | None, options: AttributeOptions, with_spans: bool
) -> dict[str, Any]:
    """Empty when nothing reaches the caller's threshold."""
    summary = analysis.categories[category] if category else analysis.score
    to_utf16 = utf16_converter(text)
    spans = [
        {"begin": to_utf16(span.start), "end": to_utf16(span.end), "score": _probability(span.score)}
        for span in analysis.spans
        if category in (None, span.category) and span.score >= options.score_threshold
    ]
    scores: dict[str, Any] = {}
    if summary >= options.score_threshold:
        scores["summaryScore"] = _probability(summary)
    if with_spans and (scores or spans):
        scores["spanScores"] = spans
    return scores


def _probability(value: float) -> dict[str, Any]:
    return {"value": value, "type": "PROBABILITY"}


def _google_error_json(error: ApiError) -> dict[str, Any]:
    status = GOOGLE_STATUSES.get(error.status, "INVALID_ARGUMENT")
    fields: dict[str, Any] = {"code": error.status, "message": error.message, "status": status}
    if status == "INVALID_ARGUMENT":
        error_type = error.code if error.code.isupper() else "INVALID_REQUEST"
        fields["details"] = [
            {"@type": "type.googleapis.com/google.commentanalyzer.v1alpha1.Error", "errorType": error_type}
        ]
    return {"error": fields}
