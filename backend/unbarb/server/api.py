"""unbarb's own /v1 routes."""

from typing import Annotated, Any, Literal, TypedDict

from flask import Blueprint
from msgspec import Meta, Struct

from unbarb import Analysis, Rephrasing
from unbarb.detect.results import Sensitivity
from unbarb.errors import BundleError
from unbarb.server import limits
from unbarb.server.bodies import check_length, check_texts, read_json, validate
from unbarb.server.openapi import Operation, described
from unbarb.server.service import current_service
from unbarb.server.wire import Offsets, analysis_json, rephrasing_json

routes = Blueprint("api", __name__, url_prefix="/v1")

# The limits are only described here, because a request past one gets 413 and a code of its own.
_Text = Annotated[str, Meta(extra_json_schema={"maxLength": limits.TEXT_CHARACTERS})]
_Offsets = Annotated[Offsets, Meta(description="What offsets count. JavaScript and Java count utf16.")]


class AnalyzeRequest(Struct, forbid_unknown_fields=True):
    texts: Annotated[list[_Text], Meta(extra_json_schema={"maxItems": limits.TEXTS})]
    sensitivity: Annotated[Sensitivity | None, Meta(description="By default, the server's own.")] = None
    offsets: _Offsets = "codepoint"


class AnalyzeReply(TypedDict):
    engine: str
    results: list[Analysis]


class RephraseRequest(Struct, forbid_unknown_fields=True):
    text: Annotated[str, Meta(extra_json_schema={"maxLength": limits.REPHRASE_CHARACTERS})]
    offsets: _Offsets = "codepoint"


class Models(TypedDict):
    detector: str
    rephraser: str | None


class Health(TypedDict):
    status: Literal["ok"]
    version: str
    engine: str
    device: str
    fallback_reason: str | None
    models: Models
    languages: list[str]
    thresholds: dict[str, float]
    limits: dict[str, int]


@routes.get("/health")
@described(Operation("What is running, and its limits", Health))
def health() -> Health:
    status = current_service().detector.status
    return {
        "status": "ok",
        "version": current_service().version,
        "engine": status.engine,
        "device": status.device,
        "fallback_reason": status.fallback_reason,
        "models": {"detector": status.model, "rephraser": _rephraser_model()},
        "languages": list(status.languages),
        "thresholds": dict(status.thresholds),
        "limits": {
            "texts": limits.TEXTS,
            "text_characters": limits.TEXT_CHARACTERS,
            "rephrase_characters": limits.REPHRASE_CHARACTERS,
            "request_bytes": limits.REQUEST_BYTES,
        },
    }


@routes.post("/analyze")
@described(
    Operation(
        "Say whether each text is toxic, and where", AnalyzeReply, AnalyzeRequest, {"texts": ["You idiot."]}
    )
)
def analyze() -> dict[str, Any]:
    body = validate(read_json(), AnalyzeRequest)
    check_texts("texts", body.texts)
    service = current_service()
    analyses = zip(service.analyze(body.texts, body.sensitivity), body.texts, strict=True)
    return {
        "engine": service.detector.status.engine,
        "results": [analysis_json(analysis, text, body.offsets) for analysis, text in analyses],
    }


@routes.post("/rephrase")
@described(
    Operation(
        "Suggest civil ways to say a text", Rephrasing, RephraseRequest, {"text": "What a stupid idea."}
    )
)
def rephrase() -> dict[str, Any]:
    body = validate(read_json(), RephraseRequest)
    check_length("The text", body.text, limits.REPHRASE_CHARACTERS)
    return rephrasing_json(current_service().rephrase(body.text), body.text, body.offsets)


def _rephraser_model() -> str | None:
    """A damaged rephraser does not stop highlighting, so it does not make the server unhealthy."""
    try:
        return current_service().rephraser.model
    except BundleError:
        return None
