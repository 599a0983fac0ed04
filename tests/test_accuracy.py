"""The shipped bundles on the project's own cases. Each floor is what they reach, so a worse model fails."""

import pytest

from unbarb import Detector, Rephraser
from unbarb_training.data.corpus import Corpus
from unbarb_training.metrics.cases import check_cases, check_rephrase_cases


def assert_at_least(floor, holds):
    failed = [text for text, held in holds.items() if not held]
    assert len(holds) - len(failed) >= floor, "\n".join(["These cases fail:", *failed])


@pytest.mark.parametrize(
    ("engine", "cases", "floor"),
    [("onnx", "abuse", 63), ("onnx", "detect", 35), ("lime", "abuse", 37), ("lime", "detect", 34)],
)
def test_detection(engine, cases, floor):
    assert_at_least(floor, check_cases(Detector(engine=engine), cases))


def test_harmless_words_that_look_like_swearing_in_other_languages(tmp_path):
    # A corpus needs this one file, even for model-written sources.
    (tmp_path / "toxic_spans").mkdir()
    (tmp_path / "toxic_spans" / "tsd_test.csv").write_text("spans,text\n[],A test post.\n")
    detector = Detector(engine="onnx")
    never_trained_on = [post.text for post in Corpus(tmp_path).dev("lookalikes_written")]
    # 176 of these 196 pass, and a few lie so near the threshold that CPUs may differ.
    assert_at_least(172, {text: not detector.analyze(text).toxic for text in never_trained_on})


def test_rephrasing():
    assert_at_least(19, check_rephrase_cases(Rephraser(Detector(engine="onnx"))))
