"""What keeps any text's cost near that of prose. The benchmarks measure the time itself."""

from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from unbarb import Detector
from unbarb.detect.windows import SPARE_TOKENS, TOKENS_A_CHARACTER, WindowReader
from unbarb.models.bundle import SHIPPED
from unbarb.stopping import Stopped, stop_when
from unbarb.text.lexicon import Lexicon
from unbarb.text.words import read_words

LEXICON = Lexicon.load(SHIPPED / "detector" / "words.txt")
READER = WindowReader(SHIPPED / "detector" / "tokenizer.json", size=10**6, overlap=0, emoji=True)
DENSE = ["\ufdfa", "한", "今", "😀", "👩‍👩‍👧", "🥨", "!", "?", "q", "z7", " ", ".", "\u0301", "㍿"]


@pytest.fixture(scope="module", params=["onnx", "lime"])
def detector(request):
    return Detector(engine=request.param)


@settings(max_examples=60)
@given(st.lists(st.sampled_from(DENSE), min_size=1, max_size=5))
def test_no_text_has_many_tokens_a_character_or_crowds_out_an_insult(unit):
    flood = "".join(unit) * 100
    text = f"{flood} you idiot {flood}"
    words = READER.affordable(read_words(text, LEXICON))
    (window,) = READER.windows(words)
    assert len(window.word_indices) <= TOKENS_A_CHARACTER * len(text) + SPARE_TOKENS
    assert "idiot" in [word.form for word in words]


@pytest.mark.parametrize("text", ["Well, I'd say: no (see p. 4)!!! 😂🤣😭💀🙏🥨 " * 3, "Hi. " * 500, "🖕"])
def test_ordinary_text_is_read_whole(text):
    words = read_words(text, LEXICON)
    assert READER.affordable(words) == words


def test_repeated_emoji_give_way_to_one_that_is_new():
    words = READER.affordable(read_words("😀😁" * 500 + "🖕", LEXICON))
    assert words[-1].form == "🖕"


def test_a_text_is_unchecked_when_a_word_of_it_is_never_read():
    detector = Detector(engine="onnx")
    different = "".join(map(chr, range(ord("🐀"), ord("🐿"))))
    assert not detector.analyze(different * 3).checked
    assert not detector.analyze(f"Das Wetter ist heute wirklich schön, nicht wahr? {different * 3}").checked
    assert detector.analyze("Happy birthday! " + "🎉🎂" * 500).checked


@pytest.mark.parametrize("flood", ["@ ", "\ufdfa", "\u0301\u0316", "\u200b"])
def test_an_insult_is_found_after_the_longest_flood(detector, flood):
    assert detector.analyze(f"a{flood * (99_000 // len(flood))}\nYou are an idiot.").toxic


@pytest.mark.parametrize("unit", ["Prose goes on. ", "a b ", "a.b1", "`a=1` "])
def test_work_stops_inside_one_text_also_on_the_pools_threads(detector, unit):
    for texts in ([unit * 5000], [unit * 5000] * 2):
        checks = count()
        with stop_when(lambda checks=checks: next(checks) > 100), pytest.raises(Stopped):
            detector.analyze_many(texts)
