"""Word lists, on the vectors that the extension's own are tested on."""

import json
from pathlib import Path

import pytest
import requests
from click.testing import CliRunner

from tests.serving import serving
from unbarb import Analysis, Detector, Span, UnbarbError
from unbarb.cli import main
from unbarb.detect.extension_settings import read_extension_settings
from unbarb.detect.word_lists import WordLists

TESTS = Path(__file__).parents[1]
VECTORS = json.loads((TESTS / "vectors" / "word-lists.json").read_text("utf-8"))


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["name"])
def test_the_lists_mean_what_the_extensions_do(vector, tmp_path):
    text = vector["text"]
    answers = {text: vector["found"], vector.get("rest"): vector.get("foundInRest")}

    def spans(marks):
        return [Span(text.index(word), text.index(word) + len(word), word, 0.9, kind) for word, kind in marks]

    def analyze(asked):
        found = answers[asked]
        own, quoted = spans(found["spans"]), spans(found["quoted"])
        return Analysis(0.5, found["toxic"], {}, True, own, found["category"], 0.5, quoted)

    (tmp_path / "settings.json").write_text(json.dumps({"format": 1, **vector["settings"]}))
    lists = WordLists((), (), read_extension_settings(tmp_path / "settings.json"))
    result = lists.judge(text, analyze)
    marks = {
        name: [[text[span.start : span.end], span.category] for span in getattr(result, name)]
        for name in ("spans", "quoted")
    }
    assert {"toxic": result.toxic, "category": result.category, **marks} == vector["expected"]
    if "changedSeverity" in vector:
        assert result.severity == vector["changedSeverity"]


def test_a_watched_comment_ranks_above_an_allowed_one():
    watched, allowed = Detector(allow=["idiot"], watch=["teapot"]).analyze_many(["Nice teapot.", "Idiot."])
    assert (watched.toxic, allowed.toxic) == (True, False)
    assert watched.severity > allowed.severity


def test_the_extensions_export_opens():
    path = TESTS / "extension" / "shared" / "settings-format-1.json"
    assert (
        read_extension_settings(path).marked_words == json.loads(path.read_text("utf-8"))["markedWords"] != []
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{", "Use Export"),
        ("{}", "format"),
        ('{"format": 1, "markedWords": "a"}', "markedWords"),
        ('{"format": 2}', "newer"),
    ],
)
def test_wrong_settings_say_why(tmp_path, content, cause):
    (tmp_path / "settings.json").write_text(content)
    with pytest.raises(UnbarbError, match=cause):
        Detector(settings=tmp_path / "settings.json")


def test_one_string_is_not_a_list():
    with pytest.raises(TypeError, match="list of strings"):
        Detector(watch="teapot")


def test_check_and_serve_take_the_lists(tmp_path):
    (watch := tmp_path / "watch.txt").write_text("teapot\n")
    assert (
        '"teapot"  listed'
        in CliRunner().invoke(main, ["check", "Nice teapot.", "--watch", str(watch)]).stdout
    )
    with serving("--watch", str(watch)) as server:
        reply = requests.post(f"{server.url}/v1/analyze", json={"texts": ["Nice teapot."]})
    assert reply.json()["results"][0]["category"] == "listed"
