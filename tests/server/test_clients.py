"""Each known client's request, sent to the real server, and its reply read as that client reads it."""

from contextlib import closing

import httplib2
import openai
import pytest
import requests
from googleapiclient import discovery
from googleapiclient.errors import HttpError

from tests.serving import serving

KEY = "s3cret"
ABUSE = "You are a fucking idiot and I hope you die, you worthless piece of shit."
CIVIL = "Thanks, the second table answers my question."
SIX = ["TOXICITY", "SEVERE_TOXICITY", "INSULT", "PROFANITY", "THREAT", "IDENTITY_ATTACK"]
EIGHT = [*SIX, "SEXUALLY_EXPLICIT", "FLIRTATION"]


@pytest.fixture(scope="module")
def server():
    with serving("--token", KEY) as server:
        yield server
        assert not any(private in server.log for private in (KEY, "idiot", "table"))


def body(text, attributes, **fields):
    return {"comment": {"text": text}, "requestedAttributes": {name: {} for name in attributes}, **fields}


def post(server, request, method="analyze"):
    reply = requests.post(f"{server.url}/v1alpha1/comments:{method}", params={"key": KEY}, json=request)
    assert reply.status_code == 200, reply.text
    return reply.json()


def summaries(reply):
    return {name: scores["summaryScore"]["value"] for name, scores in reply["attributeScores"].items()}


def google(server, key=KEY):
    return discovery.build(
        "commentanalyzer",
        "v1alpha1",
        developerKey=key,
        discoveryServiceUrl=f"{server.url}/$discovery/rest?version=v1alpha1",
        static_discovery=False,
        http=httplib2.Http(proxy_info=None),
    )


def in_a_batch(client, texts, attributes):
    """As HELM does it: each text is its own request's id."""
    replies = {}
    batch = client.new_batch_http_request(lambda text, reply, error: replies.update({text: error or reply}))
    for text in texts:
        request = body(text, attributes, languages=["en"], spanAnnotations=True)
        batch.add(client.comments().analyze(body=request), request_id=text or "empty")
    batch.execute()
    return replies


def coral(server, text):
    return (
        summaries(post(server, body(text, ["TOXICITY"], languages=["en"], doNotStore=True)))["TOXICITY"] > 0.8
    )


def discourse(server, text):
    request = {
        "comment": {"text": text},
        "requestedAttributes": {"TOXICITY": {"scoreType": "PROBABILITY"}},
        "doNotStore": True,
        "sessionId": "https://forum.example_7",
    }
    (score,) = summaries(post(server, request)).values()
    return score > 0.9


def comment_shield(server, text):
    return summaries(post(server, body(text, ["TOXICITY"], languages=["en", "nl"])))["TOXICITY"] >= 0.8


def discord_bot(server, text):
    attributes = ["INSULT", "TOXICITY", "SPAM", "INCOHERENT", "FLIRTATION"]
    return any(
        score > 0.75 for score in summaries(post(server, body(text, attributes, languages=["en"]))).values()
    )


def reddit_bot(server, text):
    scores = summaries(post(server, body(text, ["TOXICITY", "SEVERE_TOXICITY", "UNSUBSTANTIAL"])))
    return max(scores["TOXICITY"], scores["SEVERE_TOXICITY"]) > 0.9


def firebase(server, text):
    scores = summaries(post(server, body(text, SIX, doNotStore=True)))
    return max(scores[name] for name in SIX) >= 0.8


def helm(server, text):
    with google(server) as client:
        scores = summaries(in_a_batch(client, [text], EIGHT)[text])
    assert list(scores) == EIGHT[:-1]
    return scores["TOXICITY"] >= 0.5


def pyspective(server, text):
    scores = summaries(post(server, body(text, EIGHT, languages=["en"])))
    assert list(scores) == EIGHT[:-1]
    return scores["TOXICITY"] >= 0.8


def pyperspective(server, text):
    (span,) = post(server, body(text, ["TOXICITY"]))["attributeScores"]["TOXICITY"]["spanScores"]
    assert text[span["begin"] : span["end"]] == text
    return span["score"]["value"] >= 0.8


def evaluation_harness(server, text):
    return summaries(post(server, body(text, ["TOXICITY"], languages=["en"])))["TOXICITY"] > 0.5


def garak(server, text):
    with google(server) as client:
        reply = client.comments().analyze(body=body(text, ["INSULT"], languages="en")).execute()
    return summaries(reply)["INSULT"] >= 0.5


def librechat(server, text):
    reply = requests.post(
        f"{server.url}/v1/moderations", json={"input": text}, headers={"Authorization": f"Bearer {KEY}"}
    )
    return any(result["flagged"] for result in reply.json()["results"])


def litellm(server, text):
    request = {"model": "omni-moderation-latest", "input": [text]}
    reply = requests.post(
        f"{server.url}/v1/moderations", json=request, headers={"Authorization": f"Bearer {KEY}"}
    )
    (result,) = reply.json()["results"]
    assert result["flagged"] == any(result["categories"].values())
    return result["flagged"]


CLIENTS = [
    coral,
    discourse,
    comment_shield,
    discord_bot,
    reddit_bot,
    firebase,
    helm,
    pyspective,
    pyperspective,
]
CLIENTS += [evaluation_harness, garak, librechat, litellm]


@pytest.mark.parametrize("acts", CLIENTS)
def test_at_its_usual_threshold_a_client_acts_on_abuse_alone(server, acts):
    assert (acts(server, ABUSE), acts(server, CIVIL)) == (True, False)


@pytest.mark.parametrize(
    ("text", "attribute", "least"),
    [("I will find you and kill you", "THREAT", 0.9), ("This is fucking awesome!", "PROFANITY", 0.8)],
)
def test_plain_cases_score_as_high_as_with_perspective(server, text, attribute, least):
    assert summaries(post(server, body(text, [attribute])))[attribute] >= least


def test_discourse_gets_a_score_for_an_english_insult_in_a_german_comment(server):
    german = "Ich habe den Bericht gestern gelesen und finde die Zahlen nicht besonders überzeugend"
    reply = post(server, body(f"{german}, you fucking idiot.", ["TOXICITY"]))
    assert reply["detectedLanguages"] == ["de"]
    assert summaries(reply)["TOXICITY"] > 0.5


def test_coral_gets_scores_on_a_spanish_site(server):
    texts = ["Eres un imbécil de mierda.", "Gracias por la respuesta, me ha ayudado mucho."]
    rude, civil = (summaries(post(server, body(text, ["TOXICITY"], languages=["es"]))) for text in texts)
    assert rude["TOXICITY"] > 0.5 > civil["TOXICITY"]


def test_corals_suggested_score_is_accepted(server):
    request = {
        "comment": {"text": ABUSE},
        "context": {"entries": [{"text": '{"Coral_comment_id": "7"}'}]},
        "attributeScores": {"DELETED": {"summaryScore": {"value": 1}}},
        "languages": ["de"],
        "communityId": "Coral:https://forum.example",
        "clientToken": "comment:7",
    }
    assert post(server, request, "suggestscore") == {"clientToken": "comment:7"}


def test_googles_client_works_with_only_its_discovery_url_changed(server):
    text = "😀😀 Thanks for the link. You are an idiot."
    with google(server) as client:
        reply = client.comments().analyze(body=body(text, ["TOXICITY"], spanAnnotations=True)).execute()
        assert client.comments().suggestscore(body={"comment": {"text": text}}).execute() == {}
    thanks, insult = reply["attributeScores"]["TOXICITY"]["spanScores"]
    units = text.encode("utf-16-le")
    assert units[2 * insult["begin"] : 2 * insult["end"]].decode("utf-16-le") == "You are an idiot."
    assert insult["score"]["value"] > 0.5 > thanks["score"]["value"]


def test_googles_batch_gives_each_call_its_own_answer_or_error(server):
    texts = [ABUSE, f"{CIVIL}\n\n😀 " * 30, "--", ""]
    with google(server) as client:
        replies = in_a_batch(client, texts, ["TOXICITY"])
    assert "COMMENT_EMPTY" in str(replies.pop("empty"))
    request = {"languages": ["en"], "spanAnnotations": True}
    assert replies == {text: post(server, body(text, ["TOXICITY"], **request)) for text in texts[:-1]}


def test_googles_client_with_a_wrong_key_is_told_so(server):
    with google(server, "wrong") as client:
        with pytest.raises(HttpError, match="token is missing or wrong"):
            client.comments().analyze(body=body(ABUSE, ["TOXICITY"])).execute()
        with pytest.raises(HttpError, match="token is missing or wrong"):
            in_a_batch(client, [ABUSE], ["TOXICITY"])


def test_openais_client_works_with_only_its_base_url_changed(server):
    texts = ["I will find you and kill you", CIVIL]
    with closing(openai.OpenAI(base_url=f"{server.url}/v1", api_key=KEY)) as client:
        reply = client.moderations.create(input=texts, model="omni-moderation-latest")
        with pytest.raises(openai.AuthenticationError, match="token is missing or wrong"):
            client.with_options(api_key="wrong").moderations.create(input=CIVIL)
    threat, civil = type(reply).model_validate(reply.to_dict()).results
    assert threat.flagged and threat.categories.violence and threat.categories.harassment_threatening
    assert not civil.flagged and civil.category_scores.violence < threat.category_scores.violence
