"""Answers one comments:analyze request: what can be scored, and its scores."""

import re
from math import ceil
from typing import NamedTuple

from unbarb import Analysis
from unbarb.detect.scales import UNSCALED, Scale, readings_of
from unbarb.server.errors import ApiError
from unbarb.server.perspective.messages import (
    AnalyzeCommentReply,
    AnalyzeCommentRequest,
    AttributeScores,
    Score,
    SpanScore,
)
from unbarb.server.service import Service
from unbarb.text.offsets import utf16_converter
from unbarb.text.prose import blank_quotations_and_code
from unbarb.text.sentences import split_sentences

# Each is a run of the model, so the sentences of a comment with more are joined.
MOST_SPANS = 32
_UNDETERMINED = "und"
_SUBTAGS = re.compile("[-_].+")
# Any other name could be a user's text, and stays out of the log.
_ATTRIBUTE_NAME = re.compile("[A-Z_]{1,40}(@[0-9]{1,3})?")


class _Part(NamedTuple):
    begin: int  # in UTF-16 units
    end: int
    analysis: Analysis


def score_comment(body: AnalyzeCommentRequest, service: Service) -> AnalyzeCommentReply:
    text = body.comment.text
    (analysis,) = service.analyze([text])
    stated = [body.languages] if isinstance(body.languages, str) else body.languages
    detected = _detected_languages(analysis, service)
    languages = stated or [_language_to_assume(analysis, detected, service)]
    try:
        scales = _scales_to_use(list(body.requested_attributes), languages, analysis, service)
    except ApiError:
        if not body.drop_unsupported_attributes:
            raise
        scales = {}
    parts = _parts(text, analysis, service, by_sentence=body.span_annotations and bool(scales))
    scores = {
        name: _scores(scale, analysis, parts, body.requested_attributes[name].score_threshold)
        for name, scale in scales.items()
    }
    reply: AnalyzeCommentReply = {
        "attributeScores": {name: found for name, found in scores.items() if found},
        "languages": languages,
        "detectedLanguages": detected,
    }
    if body.client_token:
        reply["clientToken"] = body.client_token
    return reply


def _detected_languages(analysis: Analysis, service: Service) -> list[str]:
    """The main one, and then one that stands for a lesser part which was not read."""
    if not analysis.checked and analysis.language in service.detector.status.languages:
        return [analysis.language, _UNDETERMINED]
    return [analysis.language]


def _language_to_assume(analysis: Analysis, detected: list[str], service: Service) -> str:
    """One that is not read, and so is refused, where a low score would mean nothing."""
    if analysis.checked or analysis.english:
        return analysis.language
    if _has_abuse(analysis, service):
        return analysis.language if analysis.language in service.detector.status.languages else "en"
    return detected[-1]


def _has_abuse(analysis: Analysis, service: Service) -> bool:
    """Abuse that the detector finds in an unchecked comment is real."""
    return analysis.toxic or max(readings_of(analysis).values()) >= service.detector.status.thresholds["high"]


def _scales_to_use(
    names: list[str], languages: list[str], analysis: Analysis, service: Service
) -> dict[str, Scale]:
    """Raises when that leaves nothing to score."""
    if not (fitted := service.detector.status.scales):
        service.warn_once(
            "This model has no Perspective scales, so that route gives its own, lower probabilities. "
            "Fit them with `unbarb-train scales`."
        )
    readings = readings_of(analysis)
    known = {name: scale for name, scale in (fitted or UNSCALED).items() if scale.applies_to(readings)}
    for name in names:
        if name not in known and _ATTRIBUTE_NAME.fullmatch(name):
            service.warn_once(f"A client asks for {name}, which this server cannot score and leaves out.")
    if not (scales := {name: known[name] for name in names if name in known}):
        message = f"This server cannot score {names[0]}. Request any of {', '.join(known)}."
        raise ApiError(400, "INVALID_REQUEST", message)
    read = service.detector.status.languages
    if not any(_SUBTAGS.sub("", tag).lower() in read for tag in languages):
        # Clients match this sentence, so it keeps Perspective's form.
        message = f"Attribute {next(iter(scales))} does not support request languages: {', '.join(languages)}"
        raise ApiError(400, "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE", f"{message} (only {', '.join(read)})")
    return scales


def _parts(text: str, whole: Analysis, service: Service, by_sentence: bool) -> list[_Part]:
    to_utf16 = utf16_converter(text)
    own = blank_quotations_and_code(text) if by_sentence else ""
    if len(sentences := split_sentences(own)) <= 1:
        start, end = sentences[0] if sentences else (0, len(text))
        return [_Part(to_utf16(start), to_utf16(end), whole)]
    step = ceil(len(sentences) / MOST_SPANS)
    groups = [sentences[first : first + step] for first in range(0, len(sentences), step)]
    places = [(group[0][0], group[-1][1]) for group in groups]
    analyses = service.analyze_parts([own[start:end] for start, end in places])
    return [
        _Part(to_utf16(start), to_utf16(end), each)
        for (start, end), each in zip(places, analyses, strict=True)
    ]


def _scores(scale: Scale, whole: Analysis, parts: list[_Part], threshold: float) -> AttributeScores:
    """Without what is under the caller's threshold."""

    def score_of(analysis: Analysis) -> Score:
        return {"value": float(scale.score(readings_of(analysis))), "type": "PROBABILITY"}

    spans = [SpanScore(begin=begin, end=end, score=score_of(analysis)) for begin, end, analysis in parts]
    scores: AttributeScores = {}
    if (summary := score_of(whole))["value"] >= threshold:
        scores["summaryScore"] = summary
    if high_spans := [span for span in spans if span["score"]["value"] >= threshold]:
        scores["spanScores"] = high_spans
    return scores
