from dataclasses import replace

import pytest

from tests.server.fakes import FakeDetector, fake_app
from unbarb.detect.scales import Scale
from unbarb.server.perspective.scoring import MOST_SPANS

ROUTE = "/v1alpha1/comments:analyze"
TOXICITY = {"TOXICITY": {}}


def ask(client, text="idiot", attributes=TOXICITY, **fields):
    return client.post(ROUTE, json={"comment": {"text": text}, "requestedAttributes": attributes, **fields})


def probability(value):
    return {"value": value, "type": "PROBABILITY"}


def span(begin, end, value):
    return {"begin": begin, "end": end, "score": probability(value)}


def error_type(reply):
    error = reply.json["error"]
    assert (reply.status_code, error["code"], error["status"]) == (400, 400, "INVALID_ARGUMENT")
    assert error["details"][0]["@type"] == "type.googleapis.com/google.commentanalyzer.v1alpha1.Error"
    return error["details"][0]["errorType"]


def test_a_reply_has_one_span_for_the_whole_comment_without_being_asked(client):
    reply = ask(client, languages=["en"], doNotStore=True, clientToken="c1", context={"entries": []})
    assert reply.json == {
        "attributeScores": {"TOXICITY": {"summaryScore": probability(0.9), "spanScores": [span(0, 5, 0.9)]}},
        "languages": ["en"],
        "detectedLanguages": ["en"],
        "clientToken": "c1",
    }


def test_span_annotations_score_each_of_the_authors_sentences_in_utf16(client):
    text = "😀 damn it.\n> idiot\nYou idiot!"
    scores = ask(client, text, {"INSULT": {}, "PROFANITY": {}}, spanAnnotations=True).json["attributeScores"]
    assert scores["INSULT"] == {
        "summaryScore": probability(0.9),
        "spanScores": [span(0, 11, 0.01), span(20, 30, 0.9)],
    }
    assert scores["PROFANITY"]["spanScores"] == [span(0, 11, 0.6), span(20, 30, 0.01)]


def test_very_many_sentences_are_joined_into_spans_that_cover_them(client):
    text = "No. " * 999 + "You idiot."
    spans = ask(client, text, spanAnnotations=True).json["attributeScores"]["TOXICITY"]["spanScores"]
    assert len(spans) <= MOST_SPANS
    assert " ".join(text[each["begin"] : each["end"]] for each in spans) == text
    assert spans[-1]["score"] == probability(0.9)


def test_scores_are_on_the_bundles_scales_and_on_this_route_alone(caplog):
    detector = FakeDetector()
    scales = {
        "TOXICITY": Scale({"score": 1}, {0.8: 0.5}),
        "SEVERE_TOXICITY": Scale({"score": 0.5, "threat": 0.5}),
        "SEXUALLY_EXPLICIT": Scale({"sexual": 1}),
    }
    detector.status = replace(detector.status, scales=scales)
    client = fake_app(detector).test_client()
    scores = ask(client, "damn", {name: {} for name in scales}).json["attributeScores"]
    summaries = {name: each["summaryScore"]["value"] for name, each in scores.items()}
    assert summaries == pytest.approx({"TOXICITY": 0.84, "SEVERE_TOXICITY": 0.11}, abs=0.001)
    assert client.post("/v1/analyze", json={"texts": ["damn"]}).json["results"][0]["score"] == 0.6
    assert "no Perspective scales" not in caplog.text


def test_what_cannot_be_scored_is_left_out_and_logged_once(client, caplog):
    for _ in range(2):
        reply = ask(client, attributes={"SPAM": {}, "TOXICITY": {}, "my secret": {}})
        assert list(reply.json["attributeScores"]) == ["TOXICITY"]
    assert (caplog.text.count("SPAM"), caplog.text.count("no Perspective scales")) == (1, 1)
    assert "secret" not in caplog.text


def test_scores_under_the_threshold_are_left_out_with_snake_case_names(client):
    body = {
        "comment": {"text": "damn. idiot", "type": None},
        "requested_attributes": {"TOXICITY": {"score_threshold": 0.9}, "PROFANITY": {"score_threshold": 1}},
        "span_annotations": True,
        "languages": "en-GB",
        "client_token": None,
    }
    scores = client.post(ROUTE, json=body).json["attributeScores"]
    assert list(scores) == ["TOXICITY"]
    assert scores["TOXICITY"]["spanScores"] == [span(6, 11, 0.9)]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"text": ""}, "COMMENT_EMPTY"),
        ({"comment": None}, "COMMENT_EMPTY"),
        ({"text": "é" * 10_240 + "a"}, "COMMENT_TOO_LONG"),
        ({"attributes": {}}, "NO_REQUESTED_ATTRIBUTES"),
        ({"languages": ["nl", "de"]}, "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE"),
        ({"languages": ["est", "es-"]}, "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE"),
        ({"text": "Hola. Merhaba"}, "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE"),
        ({"attributes": {"SEVERE_TOXICITY": {}}}, "INVALID_REQUEST"),
        ({"attributes": {"TOXICITY": {"scoreType": "RAW"}}}, "INVALID_REQUEST"),
        ({"attributes": ["TOXICITY"]}, "INVALID_REQUEST"),
        ({"text": 5}, "INVALID_REQUEST"),
    ],
)
def test_errors(client, fields, expected):
    assert error_type(ask(client, **fields)) == expected


def test_malformed_json_is_an_error_in_googles_form(client):
    assert error_type(client.post(ROUTE, data="{")) == "INVALID_REQUEST"


def test_the_longest_comment_and_a_lone_surrogate_are_scored(client):
    assert ask(client, "é" * 10_240).status_code == 200
    assert ask(client, "\ud83d idiot").status_code == 200


@pytest.mark.parametrize(
    ("text", "stated", "languages", "detected"),
    [
        ("Hola", None, ["es"], ["es"]),
        ("Hola", ["es-419"], ["es-419"], ["es"]),
        ("Hola", ["tr", "ES_mx"], ["tr", "ES_mx"], ["es"]),
        ("Merhaba", ["en"], ["en"], ["tr"]),
        ("Merhaba idiot", None, ["en"], ["tr"]),
        ("Hello. Merhaba", None, ["en"], ["en", "und"]),
        ("Hola idiot. Merhaba", None, ["es"], ["es", "und"]),
    ],
)
def test_a_language_that_is_read_or_stated_and_abuse_in_any_are_scored(
    client, text, stated, languages, detected
):
    reply = ask(client, text, languages=stated).json
    assert reply["attributeScores"]["TOXICITY"]["summaryScore"]["value"] == (0.9 if "idiot" in text else 0.01)
    assert (reply["languages"], reply["detectedLanguages"]) == (languages, detected)


def test_the_error_for_a_language_names_it_and_those_that_are_read(client):
    message = ask(client, "Merhaba").json["error"]["message"]
    assert message == "Attribute TOXICITY does not support request languages: tr (only en, es)"


def test_what_cannot_be_scored_can_be_dropped(client):
    both = {"TOXICITY": {}, "FLIRTATION": {}}
    assert list(ask(client, "hi", both, dropUnsupportedAttributes=True).json["attributeScores"]) == [
        "TOXICITY"
    ]
    assert ask(client, "Merhaba", both, dropUnsupportedAttributes=True).json["attributeScores"] == {}


def test_an_engine_without_categories_invents_none():
    class Plain(FakeDetector):
        def analyze(self, text, sensitivity):
            return replace(super().analyze(text), categories={})

    client = fake_app(Plain()).test_client()
    assert ask(client).status_code == 200
    assert error_type(ask(client, attributes={"INSULT": {}})) == "INVALID_REQUEST"
