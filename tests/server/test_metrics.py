from prometheus_client.parser import text_string_to_metric_families


def test_requests_and_verdicts_are_counted_without_anything_that_a_caller_sent(client):
    client.post("/v1/analyze", json={"texts": ["private idiot", "private", "private too", "Merhaba"]})
    client.post("/v1/analyze?private", data="private")
    client.get("/private")
    client.get("/v1/health", headers={"Origin": "https://private.example"})
    comment = {"comment": {"text": "Private. Idiot. No."}, "requestedAttributes": {"TOXICITY": {}}}
    client.post("/v1alpha1/comments:analyze", json=comment | {"spanAnnotations": True})

    page = client.get("/metrics").text
    assert "private" not in page.lower()
    samples = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(page)
        for sample in family.samples
    }
    for route, status in [
        ("/v1/analyze", "200"),
        ("/v1/analyze", "400"),
        ("unknown", "404"),
        ("/v1/health", "403"),
    ]:
        assert samples["unbarb_requests_total", route, status] == 1
    assert samples["unbarb_request_seconds_count", "/v1/analyze"] == 2
    assert (samples["unbarb_comments_total", "toxic"], samples["unbarb_comments_total", "clean"]) == (1, 3)
    assert samples["unbarb_comments_total", "unchecked"] == 1
