"""The decision layer, on readings that the tests make up."""

import numpy as np
import pytest

from unbarb.detect.decision import Policy, conclude, decide, with_quoted
from unbarb.detect.heads import Reading
from unbarb.detect.results import CATEGORIES
from unbarb.text.lexicon import Lexicon
from unbarb.text.words import read_words

POLICY = Policy(
    calibration={"scale": 1.0, "bias": 0.0},
    decoder={"threshold": 0.5, "share_of_peak": 0.9},
    marks={"threshold": 0.5, "share_of_peak": 0.0},
)
WORDS = {
    "idiot": ("insult", 6),
    "dolt": ("insult", 1),
    "damn": ("profanity", 2),
    "die": ("threat", 1),
    "slur": ("identity_attack", 1),
    "leer": ("sexual", 1),
}


def one_hot(category):
    return np.array([3.0 if name == category else -3.0 for name in CATEGORIES])


def analyze(text, logit=3.0, likely=None, assume_toxic=False):
    words = read_words(text, Lexicon([]))
    kinds, logits = zip(*(WORDS.get(word.form, (None, -5)) for word in words), strict=True)
    reading = Reading(
        where=np.array(logits),
        whether=np.full(len(words), logit),
        abuse=np.array(logits),
        word_categories=np.array([one_hot(kind) for kind in kinds]),
        categories=one_hot(likely),
    )
    return decide(text, words, reading, POLICY, 0.5, assume_toxic)


def named(analysis):
    return [(span.text, span.category) for span in analysis.spans]


def test_readers_get_every_abusive_word_and_the_benchmark_only_the_worst():
    text = "you idiot slur, you dolt, go die"
    assert named(analyze(text)) == [
        ("idiot", "insult"),
        ("slur", "identity_attack"),
        ("dolt", "insult"),
        ("die", "threat"),
    ]
    assert named(analyze(text, assume_toxic=True)) == [("idiot", "insult")]


def test_swearing_that_touches_an_attack_is_part_of_it():
    assert named(analyze("damn, you damn idiot damn")) == [
        ("damn", "profanity"),
        ("damn idiot damn", "insult"),
    ]


def test_the_whole_comment_settles_whether_a_doubtful_word_is_an_insult_or_swearing():
    def category(likely):
        doubtful = np.maximum(one_hot("insult"), one_hot("profanity") - 1)[None]
        reading = Reading(*[np.array([3.0])] * 3, word_categories=doubtful, categories=one_hot(likely))
        return decide("trash", read_words("trash", Lexicon([])), reading, POLICY, 0.5).category

    assert [category("profanity"), category("insult")] == ["profanity", "insult"]


@pytest.mark.parametrize(
    ("text", "likely", "category"),
    [
        ("idiot, die", "insult", "threat"),
        ("damn it", "profanity", "profanity"),
        ("damn you", "insult", "insult"),
        ("nothing marked", "sexual", "sexual"),
    ],
)
def test_the_main_category_is_the_gravest_that_is_marked_or_likely(text, likely, category):
    assert analyze(text, likely=likely).category == category


def test_severity_goes_by_kind_before_score():
    worst_first = [
        analyze("die", 0.1),
        analyze("slur", 2),
        analyze("leer", 1),
        analyze("idiot", 8),
        analyze("idiot", 3),
        analyze("damn", 20),
        analyze("die", -0.1),
        analyze("fine", -5),
    ]
    severities = [analysis.severity for analysis in worst_first]
    assert severities == sorted(set(severities), reverse=True)
    assert severities[0] <= 1 and severities[-1] >= 0


def test_a_category_stands_alone():
    cheerful = analyze("damn good", -2, likely="profanity")
    assert (cheerful.toxic, cheerful.category, cheerful.spans) == (False, None, [])
    assert cheerful.categories["profanity"] > 0.9


def test_a_toxic_quotation_with_no_marked_word_is_reported_whole():
    civil, quotations = conclude(0.1, 0.5, {}, []), "\n\n> go away"
    reported = with_quoted(civil, quotations, analyze(quotations, likely="insult"))
    assert [(span.start, span.text, span.category) for span in reported.quoted] == [
        (2, "> go away", "insult")
    ]
    assert (reported.toxic, reported.score, reported.severity) == (False, civil.score, civil.severity)
    assert with_quoted(civil, quotations, analyze(quotations, -3)).quoted == []


def test_a_mark_does_not_start_with_a_small_word(monkeypatch):
    monkeypatch.setitem(WORDS, "a", ("insult", 1))
    assert [span.text for span in analyze("what a dolt, idiot a dolt").spans] == ["dolt", "idiot a dolt"]
