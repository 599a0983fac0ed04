from dataclasses import replace

import pytest

from tests.server.fakes import FakeDetector, fake_app
from unbarb import Analysis


def moderate(client, texts):
    reply = client.post("/v1/moderations", json={"input": texts})
    assert reply.status_code == 200, reply.json
    return reply.json["results"]


def chosen(mapping):
    return {name for name, value in mapping.items() if value}


def answering(analysis):
    detector = FakeDetector()
    detector.analyze = lambda text, sensitivity: analysis
    return fake_app(detector).test_client()


def test_each_string_gets_a_result_and_a_list_of_parts_gets_one(client):
    assert [result["flagged"] for result in moderate(client, ["fine", "idiot", ""])] == [False, True, False]
    assert [result["flagged"] for result in moderate(client, "idiot")] == [True]
    parts = [{"type": "text", "text": "fine"}, {"type": "text", "text": "idiot"}]
    assert [result["flagged"] for result in moderate(client, parts)] == [True]


def test_categories_follow_the_verdict_and_the_rest_are_marked_as_not_judged():
    chances = {"insult": 0.1, "identity_attack": 0.6, "threat": 0.8, "sexual": 0.2}
    analysis = Analysis(0.9, True, chances, True, [], "threat")
    (result,) = moderate(answering(analysis), "text")
    scores = {"harassment": 0.9, "harassment/threatening": 0.8, "hate": 0.6, "hate/threatening": 0.6}
    scores |= {"sexual": 0.2, "violence": 0.8}
    assert {name: score for name, score in result["category_scores"].items() if score} == scores
    assert chosen(result["category_applied_input_types"]) == set(scores)
    assert chosen(result["categories"]) == set(scores) - {"sexual"}
    assert {len(result[field]) for field in result if field != "flagged"} == {13}

    (excused,) = moderate(answering(replace(analysis, toxic=False, category=None)), "text")
    assert not excused["flagged"] and not chosen(excused["categories"])


def test_a_language_that_is_not_read_is_marked_as_not_judged_unless_abuse_is_found(client):
    results = moderate(client, ["Hola", "Merhaba", "Merhaba idiot"])
    assert [each["category_applied_input_types"]["harassment"] for each in results] == [
        ["text"],
        [],
        ["text"],
    ]
    assert [each["flagged"] for each in results] == [False, False, True]


def test_an_engine_without_categories_judges_only_harassment():
    (result,) = moderate(answering(Analysis(0.9, True, {}, True, [])), "text")
    assert chosen(result["categories"]) == chosen(result["category_applied_input_types"]) == {"harassment"}


@pytest.mark.parametrize(
    ("body", "status", "named"),
    [
        ({}, 400, "input"),
        ({"input": 5}, 400, "input"),
        ({"input": [{"type": "image_url", "image_url": {"url": "data:,"}}]}, 400, "images"),
        ({"input": [""] * 257}, 413, "256"),
        ({"input": "a" * 100_001}, 413, "input[0]"),
    ],
)
def test_errors_are_in_openais_form(client, body, status, named):
    reply = client.post("/v1/moderations", json=body)
    assert (reply.status_code, reply.json["error"]["type"]) == (status, "invalid_request_error")
    assert named in reply.json["error"]["message"]
