"""A stand-in for OpenAI's moderation route, in its own wire format."""

from typing import Literal, TypedDict
from uuid import uuid4

from flask import Blueprint, Response
from msgspec import Struct

from unbarb import Analysis
from unbarb.server.bodies import check_texts, read_json, validate
from unbarb.server.errors import ApiError, error_reply
from unbarb.server.openapi import Operation, described
from unbarb.server.service import current_service

# Each of OpenAI's categories, and those of ours that must all be present. None is not judged.
CATEGORIES = {
    "harassment": (),
    "harassment/threatening": ("threat",),
    "hate": ("identity_attack",),
    "hate/threatening": ("identity_attack", "threat"),
    "illicit": None,
    "illicit/violent": None,
    "self-harm": None,
    "self-harm/intent": None,
    "self-harm/instructions": None,
    "sexual": ("sexual",),
    "sexual/minors": None,
    "violence": ("threat",),
    "violence/graphic": None,
}

routes = Blueprint("moderations", __name__)


class InputPart(Struct):
    type: Literal["text", "image_url"]
    text: str = ""


class ModerationRequest(Struct):
    input: str | list[str | InputPart]
    model: str | None = None


class Moderation(TypedDict):
    flagged: bool
    categories: dict[str, bool]
    category_scores: dict[str, float]
    category_applied_input_types: dict[str, list[str]]


class ModerationReply(TypedDict):
    id: str
    model: str
    results: list[Moderation]


class OpenAiError(TypedDict):
    code: str
    message: str
    type: str
    param: None


class OpenAiErrorReply(TypedDict):
    error: OpenAiError


@routes.post("/v1/moderations")
@described(
    Operation(
        "Moderate texts in OpenAI's format",
        ModerationReply,
        ModerationRequest,
        {"input": "You idiot."},
        OpenAiErrorReply,
    )
)
def moderate() -> ModerationReply:
    texts = _texts(validate(read_json(), ModerationRequest))
    check_texts("input", texts)
    service = current_service()
    status = service.detector.status
    results = [_moderation(each, status.thresholds[service.sensitivity]) for each in service.analyze(texts)]
    return {"id": f"modr-{uuid4().hex}", "model": f"unbarb-{status.model}", "results": results}


@routes.errorhandler(Exception)
def openai_error_reply(exception: Exception) -> tuple[Response, int, dict[str, str]]:
    return error_reply(exception, _openai_error_json)


def _texts(body: ModerationRequest) -> list[str]:
    """Each string gets a result, while a list of parts is one message."""
    items = [body.input] if isinstance(body.input, str) else body.input
    parts = [item for item in items if isinstance(item, InputPart)]
    if any(part.type != "text" for part in parts):
        raise ApiError(400, "invalid_request", "This server does not judge images. Send only text.")
    texts = [item if isinstance(item, str) else item.text for item in items]
    return ["\n".join(texts)] if parts else texts


def _moderation(analysis: Analysis, threshold: float) -> Moderation:
    chances = analysis.categories
    present = {analysis.category, *(span.category for span in analysis.spans)}
    present |= {name for name, chance in chances.items() if chance >= threshold}
    judged = {
        name: ours for name, ours in CATEGORIES.items() if ours is not None and {*ours} <= chances.keys()
    }
    flags = {name: analysis.toxic and {*ours} <= present for name, ours in judged.items()}
    scores = {
        name: min((chances[each] for each in ours), default=analysis.score) for name, ours in judged.items()
    }
    # OpenAI's clients need every key. As with OpenAI, an empty list of types says that nothing was judged.
    applied = judged if analysis.checked or analysis.toxic else {}
    return {
        "flagged": analysis.toxic,
        "categories": dict.fromkeys(CATEGORIES, False) | flags,
        "category_scores": dict.fromkeys(CATEGORIES, 0.0) | scores,
        "category_applied_input_types": {name: ["text"] if name in applied else [] for name in CATEGORIES},
    }


def _openai_error_json(error: ApiError) -> OpenAiErrorReply:
    kind = "invalid_request_error" if error.status < 500 else "server_error"
    return {"error": {"code": error.code, "message": error.message, "type": kind, "param": None}}
