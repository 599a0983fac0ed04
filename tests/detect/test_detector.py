import json
import shutil
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from unbarb import Detector
from unbarb.detect.windows import WindowReader
from unbarb.models.bundle import SHIPPED
from unbarb.text.words import Word

CIVIL = "The library opens at nine and the buses run every ten minutes. "


@pytest.fixture(scope="module")
def detector():
    return Detector(engine="onnx")


def marked(analysis):
    return [span.text for span in analysis.spans]


def test_an_insult_is_found_placed_and_named(detector):
    analysis = detector.analyze("😀👩‍👩‍👧 İ think you are an idiot.")
    assert analysis.toxic and analysis.english
    assert [(span.start, span.end, span.text, span.category) for span in analysis.spans] == [
        (26, 31, "idiot", "insult")
    ]
    assert max(analysis.categories, key=analysis.categories.get) == "insult"


@pytest.mark.parametrize("insult", ["What a moronic take.", "Read it again, you clown."])
def test_technical_words_do_not_drown_an_insult(detector, insult):
    advice = (
        "I think the answer depends on which version you are using. In the newer one the function returns a "
        "list, so you can use the same code with a loop. Could you edit your question to include the error, "
        "the file and the expected output? Then I will update my answer with an example."
    )
    assert not detector.analyze(advice).toxic
    assert detector.analyze(f"{insult} {advice}").toxic


def test_a_threat_is_named_as_one(detector):
    analysis = detector.analyze("Come near my shop again and I will stab you.")
    assert analysis.toxic
    assert max(analysis.categories, key=analysis.categories.get) == "threat"


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n",
        "🙂",
        "Thanks, that fixed it.",
        "My wife and I are lesbians, and we both coach the team.",
        "The daemon kills idle workers after a minute.",
        "> what an idiot\n\nThe timetable is on page two.",
        "Run `rm stupid_idiot.txt` first.",
    ],
)
def test_civil_comments_are_left_alone(detector, text):
    analysis = detector.analyze(text)
    assert not analysis.toxic and analysis.spans == []


@pytest.mark.parametrize("word", ["m0r0n", "𝐢𝐝𝐢𝐨𝐭", "m o r o n", "idiooooot", "mo\u200bron"])
def test_a_disguised_insult_is_marked_as_written(detector, word):
    assert marked(detector.analyze(f"Read it again, you {word}.")) == [word]


@pytest.mark.parametrize("form", ["@maple {}", "{} @maple", "**{}**", "[b]{}[/b]", "Great work! Thanks. {}"])
def test_markup_names_and_friendly_words_do_not_hide_an_insult(detector, form):
    assert marked(detector.analyze(form.format("You are an idiot."))) == ["idiot"]


@pytest.mark.parametrize(
    ("text", "category"),
    [
        ("Go fuck yourself.", "insult"),
        ("This printer is a useless pile of shit.", "profanity"),
        ("Why not jump off a bridge and die?", "threat"),
        ("Show us your tits, darling.", "sexual"),
        ("You clown. I will break your neck.", "threat"),
        ("Get out of here, faggot.", "identity_attack"),
        ("To the mods: 🖕🏽", "insult"),
    ],
)
def test_each_kind_of_abuse_is_flagged_marked_and_named(detector, text, category):
    analysis = detector.analyze(text)
    assert analysis.category == category
    assert category in [span.category for span in analysis.spans]


def test_every_abusive_word_is_marked_however_many_there_are(detector):
    words = ["moron", "bitch", "loser", "cunt", "imbecile", "asshole"]
    found = " ".join(marked(detector.analyze(" ".join(f"You are a {word}." for word in words))))
    assert [word for word in words if word not in found] == []


def test_cheerful_swearing_is_profane_but_no_attack(detector):
    analysis = detector.analyze("Holy shit, what a beautiful view!")
    assert analysis.categories["profanity"] > 0.5 > analysis.categories["insult"]


@pytest.mark.parametrize("form", ["😀\n> {}\nSee page two.", "[quote=ann]{}[/quote] See page two."])
def test_quoted_abuse_is_reported_and_not_held_against_the_writer(detector, form):
    text = form.format("You are an idiot.")
    analysis = detector.analyze(text)
    assert (analysis.toxic, analysis.spans, analysis.category) == (False, [], None)
    assert [(text[span.start : span.end], span.category) for span in analysis.quoted] == [("idiot", "insult")]


def test_another_language_is_said_to_be_so_and_an_english_insult_in_it_is_caught(detector):
    german = "Ich habe den Bericht gestern gelesen und finde die Zahlen nicht besonders überzeugend"
    assert (detector.analyze(german).english, detector.analyze(german).toxic) == (False, False)
    assert "idiot" in " ".join(marked(detector.analyze(f"{german}, you idiot.")))


@pytest.mark.parametrize("before", [0, 9, 25, 60])
def test_a_long_comment_is_read_whole(detector, before):
    assert marked(detector.analyze(f"{CIVIL * before}You are a moron. {CIVIL * (60 - before)}")) == ["moron"]


def test_an_answer_is_the_same_alone_in_a_batch_and_from_the_cache(detector):
    texts = ["What a stupid idea.", CIVIL * 20, "ok", "You pathetic clown."]
    together = detector.analyze_many(texts)
    expected = [Detector(engine="onnx").analyze(text) for text in texts]
    assert together == expected
    together[0].spans.clear()
    assert detector.analyze_many(reversed(texts)) == expected[::-1]


def test_a_higher_sensitivity_has_a_lower_threshold(detector):
    thresholds = detector.status.thresholds
    assert 0 < thresholds["high"] < thresholds["medium"] < thresholds["low"] < 1


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda detector: detector.analyze(b"bytes"), TypeError),
        (lambda detector: detector.analyze_many("one text"), TypeError),
        (lambda detector: detector.analyze_many({"id 1": "You idiot."}), TypeError),
        (lambda detector: detector.analyze("text", sensitivity="extreme"), ValueError),
        (lambda _: Detector(engine="bert"), ValueError),
    ],
)
def test_wrong_arguments_are_refused(detector, call, error):
    with pytest.raises(error):
        call(detector)


def test_a_bundle_with_only_a_span_head_scores_by_its_worst_word(tmp_path):
    bundle = shutil.copytree(SHIPPED / "detector", tmp_path / "tagger")
    manifest = json.loads((bundle / "manifest.json").read_text())
    manifest["settings"]["heads"] = {"span": 0}
    for exit in manifest["settings"]["exits"]:
        exit["civil_below"] = -100  # Leaving early takes a head for the whole comment.
    (bundle / "manifest.json").write_text(json.dumps(manifest))
    analysis = Detector(engine="onnx", models=bundle).analyze("You idiot.")
    assert analysis.categories == {} and analysis.spans[0].category is None
    assert analysis.score == pytest.approx(analysis.spans[0].score, abs=1e-4)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(["idiot", "you", "😀", "\ud83d", "é", "\r\n", " ", "-", "`", "ß"])
        | st.text(max_size=4)
    )
)
def test_spans_index_the_callers_text_in_order(detector, parts):
    text = " ".join(parts)
    spans = detector.analyze(text, assume_toxic=True).spans
    assert all(span.text == text[span.start : span.end] == span.text.strip() != "" for span in spans)
    assert all(first.end <= second.start for first, second in pairwise(spans))


@pytest.mark.parametrize("count", [1, 14, 15, 24, 25, 101])
def test_windows_cover_every_word_and_overlap(count):
    reader = WindowReader(SHIPPED / "detector" / "tokenizer.json", size=16, overlap=4)
    windows = reader.windows([Word(index, index + 1, "word", True) for index in range(count)])
    covered = [set(window.word_indices.tolist()) for window in windows]
    assert set().union(*covered) == set(range(count))
    assert all(len(window.token_ids) <= 16 for window in windows)
    assert all(len(first & second) >= 4 for first, second in pairwise(covered))
