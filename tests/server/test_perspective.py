from dataclasses import replace

import httplib2
import pytest
from googleapiclient import discovery
from googleapiclient.errors import HttpError

from tests.server.fakes import FakeDetector, fake_app
from tests.serving import serving

ROUTE = "/v1alpha1/comments:analyze"
TOXICITY = {"TOXICITY": {}}


def ask(client, text="idiot", attributes=TOXICITY, **fields):
    return client.post(ROUTE, json={"comment": {"text": text}, "requestedAttributes": attributes, **fields})


def probability(value):
    return {"value": value, "type": "PROBABILITY"}


def error_type(reply):
    error = reply.json["error"]
    assert (reply.status_code, error["code"], error["status"]) == (400, 400, "INVALID_ARGUMENT")
    assert error["details"][0]["@type"] == "type.googleapis.com/google.commentanalyzer.v1alpha1.Error"
    return error["details"][0]["errorType"]


def test_googles_client_works_with_only_its_discovery_url_changed():
    text = "😀😀 You are an idiot."
    body = {"comment": {"text": text}, "requestedAttributes": TOXICITY, "spanAnnotations": True}
    with serving("--token", "s3cret") as server:

        def analyze(key):
            with discovery.build(
                "commentanalyzer",
                "v1alpha1",
                developerKey=key,
                discoveryServiceUrl=f"{server.url}/$discovery/rest?version=v1alpha1",
                static_discovery=False,
                http=httplib2.Http(proxy_info=None),
            ) as client:
                return client.comments().analyze(body=body).execute()

        scores = analyze("s3cret")["attributeScores"]["TOXICITY"]
        with pytest.raises(HttpError, match="token is missing or wrong"):
            analyze("wrong")
        assert "s3cret" not in server.log
        assert "idiot" not in server.log
    assert scores["summaryScore"]["value"] > 0.5
    (span,) = scores["spanScores"]
    assert text.encode("utf-16-le")[2 * span["begin"] : 2 * span["end"]].decode("utf-16-le").endswith("idiot")


def test_corals_request(client):
    reply = ask(client, languages=["en"], doNotStore=True, clientToken="c1", context={"entries": []})
    assert reply.json == {
        "attributeScores": {"TOXICITY": {"summaryScore": probability(0.9)}},
        "languages": ["en"],
        "detectedLanguages": ["en"],
        "clientToken": "c1",
    }


def test_each_attribute_has_its_own_words_in_utf16(client):
    attributes = {name: {} for name in ("TOXICITY", "INSULT", "PROFANITY", "THREAT", "IDENTITY_ATTACK")}
    scores = ask(client, "😀 damn idiot", attributes, spanAnnotations=True).json["attributeScores"]
    damn = {"begin": 3, "end": 7, "score": probability(0.6)}
    idiot = {"begin": 8, "end": 13, "score": probability(0.9)}
    assert scores["TOXICITY"]["spanScores"] == [damn, idiot]
    assert scores["INSULT"] == {"summaryScore": probability(0.9), "spanScores": [idiot]}
    assert scores["PROFANITY"] == {"summaryScore": probability(0.6), "spanScores": [damn]}
    assert scores["THREAT"] == {"summaryScore": probability(0.01), "spanScores": []}


def test_scores_under_the_threshold_are_left_out_with_snake_case_names(client):
    body = {
        "comment": {"text": "damn idiot", "type": None},
        "requested_attributes": {"TOXICITY": {"score_threshold": 0.9}, "PROFANITY": {"score_threshold": 1}},
        "span_annotations": True,
        "languages": "en-GB",
        "client_token": None,
    }
    scores = client.post(ROUTE, json=body).json["attributeScores"]
    assert list(scores) == ["TOXICITY"]
    assert [span["begin"] for span in scores["TOXICITY"]["spanScores"]] == [5]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"text": ""}, "COMMENT_EMPTY"),
        ({"comment": None}, "COMMENT_EMPTY"),
        ({"text": "é" * 10_240 + "a"}, "COMMENT_TOO_LONG"),
        ({"attributes": {}}, "NO_REQUESTED_ATTRIBUTES"),
        ({"languages": ["en", "de"]}, "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE"),
        ({"text": "Hola"}, "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE"),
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


def test_a_stated_language_overrides_the_detected_one(client):
    reply = ask(client, "Hola", languages=["en"]).json
    assert (list(reply["attributeScores"]), reply["detectedLanguages"]) == (["TOXICITY"], ["und"])


def test_what_cannot_be_scored_can_be_dropped(client):
    both = {"TOXICITY": {}, "FLIRTATION": {}}
    assert list(ask(client, "hi", both, dropUnsupportedAttributes=True).json["attributeScores"]) == [
        "TOXICITY"
    ]
    assert ask(client, "Hola", both, dropUnsupportedAttributes=True).json["attributeScores"] == {}


def test_an_engine_without_categories_invents_none():
    class Plain(FakeDetector):
        def analyze(self, text, sensitivity):
            return replace(super().analyze(text), categories={})

    client = fake_app(Plain()).test_client()
    assert ask(client).status_code == 200
    assert error_type(ask(client, attributes={"INSULT": {}})) == "INVALID_REQUEST"
