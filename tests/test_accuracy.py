"""The shipped bundles on the project's own cases. Each floor is what they reach, so a worse model fails."""

import pytest

from unbarb import Detector, Rephraser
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


def test_rephrasing():
    assert_at_least(19, check_rephrase_cases(Rephraser(Detector(engine="onnx"))))
