import json
from dataclasses import replace

import pytest

from tests.server.fakes import FakeDetector, FakeRephraser, fake_app
from unbarb.errors import BundleError


def analyze(client, *texts, **options):
    reply = client.post("/v1/analyze", json={"texts": texts, **options})
    assert reply.status_code == 200, reply.json
    return reply.json["results"]


def test_health_says_what_runs_and_why_it_is_the_fallback():
    detector = FakeDetector()
    detector.status = replace(detector.status, engine="lime", fallback_reason="model.onnx is missing.")
    health = fake_app(detector).test_client().get("/v1/health").json
    assert (health["status"], health["engine"]) == ("ok", "lime")
    assert health["fallback_reason"] == "model.onnx is missing."
    assert health["models"] == {"detector": "fake-detector", "rephraser": "fake-rephraser"}


def test_health_lists_the_languages_and_a_result_says_whether_its_own_is_one(client):
    assert client.get("/v1/health").json["languages"] == ["en", "es"]
    results = analyze(client, "Hello", "Hola", "Merhaba")
    assert [(each["english"], each["language"], each["checked"]) for each in results] == [
        (True, "en", True),
        (False, "es", True),
        (False, "tr", False),
    ]


def test_results_come_in_the_order_of_the_texts(client):
    texts = [" " * index + "idiot" for index in range(256)]
    assert [result["spans"][0]["start"] for result in analyze(client, *texts)] == list(range(256))
    assert analyze(client) == []


@pytest.mark.parametrize(("options", "start"), [({}, 3), ({"offsets": "utf16"}, 5)])
def test_offsets_after_emoji(client, options, start):
    text = "😀😀 idiot"
    assert analyze(client, text, **options)[0]["spans"] == [
        {"start": start, "end": start + 5, "text": "idiot", "score": 0.9, "category": "insult"}
    ]
    assert client.post("/v1/rephrase", json={"text": text, **options}).json == {
        "suggestions": [
            {"text": "😀😀 friend", "edits": [{"start": start, "end": start + 5, "replacement": "friend"}]}
        ],
        "reason": None,
        "notice": None,
    }


def test_a_lone_surrogate_is_a_character_like_any_other(client):
    assert analyze(client, "\ud83d idiot", offsets="utf16")[0]["spans"][0]["start"] == 2
    reply = client.post("/v1/rephrase", json={"text": "\ud83d idiot"})
    assert reply.json["suggestions"][0]["text"] == "\ud83d friend"


def test_a_request_overrides_the_servers_sensitivity():
    client = fake_app(sensitivity="high").test_client()
    assert analyze(client, "meh")[0]["toxic"]
    assert not analyze(client, "meh", sensitivity="low")[0]["toxic"]


def test_json_needs_no_content_type(client):
    assert client.post("/v1/analyze", data='{"texts": ["idiot"]}').json["results"][0]["toxic"]


@pytest.mark.parametrize(
    ("body", "code", "named"),
    [
        (b"", "invalid_json", "JSON"),
        (b'{"texts": [', "invalid_json", "JSON"),
        (b'{"texts": ["\xff"]}', "invalid_json", "UTF-8"),
        pytest.param(b"[" * 100_000, "invalid_json", "JSON", id="deep"),
        pytest.param(b"9" * 5000, "invalid_json", "JSON", id="huge number"),
        (b"[]", "invalid_request", "object"),
        (b"{}", "invalid_request", "texts"),
        (b'{"texts": "hello"}', "invalid_request", "array"),
        (b'{"texts": ["a", null]}', "invalid_request", "texts[1]"),
        (b'{"texts": [], "sensitivity": "max"}', "invalid_request", "sensitivity"),
        (b'{"texts": [], "offsets": ["utf16"]}', "invalid_request", "offsets"),
        (b'{"texts": [], "offset": "utf16"}', "invalid_request", "offset"),
        (b'{"texts": [], "offsets": "\\ud83d"}', "invalid_request", "openapi"),
        (b'{"texts": [], "\\ud83d": 1}', "invalid_request", "openapi"),
    ],
)
def test_a_bad_body_is_refused_with_its_cause(client, body, code, named):
    reply = client.post("/v1/analyze", data=body)
    assert (reply.status_code, reply.json["error"]["code"]) == (400, code)
    assert named in reply.json["error"]["message"]


@pytest.mark.parametrize(
    ("route", "limit", "code", "body_of"),
    [
        ("analyze", "texts", "too_many_texts", lambda size: json.dumps({"texts": [""] * size})),
        ("analyze", "text_characters", "text_too_long", lambda size: json.dumps({"texts": ["😀" * size]})),
        ("analyze", "request_bytes", "request_too_large", lambda size: '{"texts": []}'.ljust(size)),
        ("rephrase", "rephrase_characters", "text_too_long", lambda size: json.dumps({"text": "a" * size})),
    ],
)
def test_the_limits_that_health_states_are_exact(client, route, limit, code, body_of):
    size = client.get("/v1/health").json["limits"][limit]
    assert client.post(f"/v1/{route}", data=body_of(size)).status_code == 200
    reply = client.post(f"/v1/{route}", data=body_of(size + 1))
    assert (reply.status_code, reply.json["error"]["code"]) == (413, code)


def test_a_wrong_route_or_method_gets_json(client):
    assert client.get("/v1/nothing").json["error"]["code"] == "not_found"
    reply = client.get("/v1/analyze")
    assert (reply.status_code, reply.headers["Allow"]) == (405, "OPTIONS, POST")


def test_a_damaged_rephraser_leaves_highlighting_working():
    class Damaged(FakeRephraser):
        def rephrase(self, text):
            raise BundleError("decoder.onnx is damaged.")

    client = fake_app(rephraser=Damaged()).test_client()
    reply = client.post("/v1/rephrase", json={"text": "idiot"})
    assert (reply.status_code, reply.json["error"]["message"]) == (503, "decoder.onnx is damaged.")
    assert analyze(client, "idiot")[0]["toxic"]


def test_a_crash_is_logged_without_the_users_text(caplog):
    class Crashing(FakeDetector):
        def analyze(self, text, sensitivity):
            raise KeyError(text)

    reply = fake_app(Crashing()).test_client().post("/v1/analyze", json={"texts": ["my secret"]})
    assert reply.json["error"]["code"] == "internal_error"
    assert "KeyError" in caplog.text
    assert "my secret" not in caplog.text
