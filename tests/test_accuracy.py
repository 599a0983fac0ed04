"""The shipped bundles on the project's own cases. Each floor is what they reach, so a worse model fails."""

import pytest

from unbarb import Detector, Rephraser
from unbarb_training.data import languages, written
from unbarb_training.data.leaks import position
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


def test_harmless_words_that_look_like_swearing_in_other_languages():
    detector = Detector(engine="onnx")
    texts = (post.text for code in languages.CODES for post in written.load_lookalikes(code))
    never_trained_on = [text for text in texts if position(text) < 0.08]
    # 176 of these 196 pass, and a few lie so near the threshold that CPUs may differ.
    assert_at_least(172, {text: not detector.analyze(text).toxic for text in never_trained_on})


def test_rephrasing():
    assert_at_least(19, check_rephrase_cases(Rephraser(Detector(engine="onnx"))))
