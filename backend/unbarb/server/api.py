"""The /v1 routes."""

from pathlib import Path
from typing import Any

import msgspec
from flask import Blueprint, Response, send_file

from unbarb.detect.results import Sensitivity
from unbarb.errors import BundleError
from unbarb.server import limits
from unbarb.server.bodies import read_json, validate
from unbarb.server.errors import ApiError
from unbarb.server.guards import public
from unbarb.server.service import current_service
from unbarb.server.wire import Offsets, analysis_json, rephrasing_json

routes = Blueprint("api", __name__, url_prefix="/v1")


class AnalyzeRequest(msgspec.Struct, forbid_unknown_fields=True):
    texts: list[str]
    sensitivity: Sensitivity | None = None
    offsets: Offsets = "codepoint"


class RephraseRequest(msgspec.Struct, forbid_unknown_fields=True):
    text: str
    offsets: Offsets = "codepoint"


@routes.get("/health")
def health() -> dict[str, Any]:
    status = current_service().detector.status
    return {
        "status": "ok",
        "version": current_service().version,
        "engine": status.engine,
        "device": status.device,
        "fallback_reason": status.fallback_reason,
        "models": {"detector": status.model, "rephraser": _rephraser_model()},
        "thresholds": dict(status.thresholds),
        "limits": {
            "texts": limits.TEXTS,
            "text_characters": limits.TEXT_CHARACTERS,
            "rephrase_characters": limits.REPHRASE_CHARACTERS,
            "request_bytes": limits.REQUEST_BYTES,
        },
    }


@routes.post("/analyze")
def analyze() -> dict[str, Any]:
    body = validate(read_json(), AnalyzeRequest)
    if len(body.texts) > limits.TEXTS:
        message = f"The request has {len(body.texts):,} texts. Send at most {limits.TEXTS} at a time."
        raise ApiError(413, "too_many_texts", message)
    for index, text in enumerate(body.texts):
        _check_length(f"texts[{index}]", text, limits.TEXT_CHARACTERS)
    service = current_service()
    analyses = zip(service.analyze(body.texts, body.sensitivity), body.texts, strict=True)
    return {
        "engine": service.detector.status.engine,
        "results": [analysis_json(analysis, text, body.offsets) for analysis, text in analyses],
    }


@routes.post("/rephrase")
def rephrase() -> dict[str, Any]:
    body = validate(read_json(), RephraseRequest)
    _check_length("The text", body.text, limits.REPHRASE_CHARACTERS)
    return rephrasing_json(current_service().rephrase(body.text), body.text, body.offsets)


@routes.get("/openapi.json")
@public
def openapi() -> Response:
    return send_file(Path(__file__).with_name("openapi.json"))


def _check_length(name: str, text: str, limit: int) -> None:
    if len(text) > limit:
        message = f"{name} has {len(text):,} characters. Send it in parts of at most {limit:,}."
        raise ApiError(413, "text_too_long", message)


def _rephraser_model() -> str | None:
    """A damaged rephraser does not stop highlighting, so it does not make the server unhealthy."""
    try:
        return current_service().rephraser.model
    except BundleError:
        return None
