import numpy as np
import pytest

from unbarb.detect.heads import Reading
from unbarb.detect.second_look import look_again
from unbarb.text.lexicon import Lexicon
from unbarb.text.words import read_words

SETTINGS = {"least": -3.0, "most": 1.0, "discount": 0.5}
CIVIL = "The bus was late again today. " * 4
TEXT = f"{CIVIL}You are a fool. {CIVIL}"
WORDS = read_words(TEXT, Lexicon([]))


def reading_of(words, logit):
    suspicion = np.array([float(word.form == "fool") for word in words])
    return Reading(np.zeros(len(words)), np.full(len(words), logit), suspicion, None, None)


def look(in_context):
    first = reading_of(WORDS, in_context)
    return look_again(TEXT, WORDS, first, lambda part: reading_of(part, 4.0), SETTINGS).whether


def test_in_doubt_the_suspect_sentence_alone_is_judged_again():
    raised = [word for word, logit in zip(WORDS, look(-1.0), strict=True) if logit == 3.5]
    assert TEXT[raised[0].start : raised[-1].end] == "You are a fool."


@pytest.mark.parametrize("sure", [-5.0, 2.0])
def test_a_sure_verdict_stands(sure):
    assert set(look(sure)) == {sure}


@pytest.mark.parametrize(
    ("text", "reread"), [("Great work. You fool.", ["You fool."]), ("Great work, you fool.", [])]
)
def test_a_short_comment_is_judged_again_unless_it_is_one_sentence(text, reread):
    words, parts = read_words(text, Lexicon([])), []
    look_again(text, words, reading_of(words, -1.0), parts.append, SETTINGS)
    assert [text[part[0].start : part[-1].end] for part in parts] == reread
