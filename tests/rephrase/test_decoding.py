import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from unbarb.rephrase.generators.bart.decoding import decode, likeliest
from unbarb.rephrase.generators.bart.sentence import stutters, with_fitting_articles
from unbarb.rephrase.generators.bart.tokens import END, WINDOW_TOKENS, pack_windows

VOCABULARY = [END, *range(10, 40)]
TOKENS = st.lists(st.sampled_from(VOCABULARY[1:8]), min_size=1, max_size=9)


def model_of(*outputs, passes=None):
    """Knows these outputs alone, and likes each a nat less than the one before."""

    def row(beginning):
        scores = np.full(len(VOCABULARY), -99.0)
        for rank, output in reversed(list(enumerate(outputs))):
            if output[: len(beginning)] == beginning:
                scores[VOCABULARY.index([*output, END][len(beginning)])] = -rank
        return scores

    def predict(output):
        if passes is not None:
            passes.append(output)
        return [likeliest(row(list(output[:length])), VOCABULARY) for length in range(len(output) + 1)]

    return predict


@settings(max_examples=100, derandomize=True, deadline=None)
@given(TOKENS, TOKENS, TOKENS)
def test_drafting_never_changes_what_the_model_says(source, best, second):
    decoded = [each.token_ids for each in decode(model_of(best, second), source, margin=5)]
    assert decoded == ([best] if best == second else [best, second])


def test_an_output_carries_the_cost_of_all_its_tokens():
    best, second = decode(model_of([10, 11], [12, 13, 14]), [10, 11], margin=5)
    assert (best.surprise, second.surprise) == (0, 4)


def test_a_copied_run_takes_one_pass():
    source, passes = list(range(10, 36)), []
    without_a_word = source[:12] + source[13:]
    first = next(decode(model_of(without_a_word, passes=passes), source, margin=0))
    assert first.token_ids == without_a_word
    assert len(passes) == 2


def test_the_search_ends_when_the_model_rambles():
    passes = []

    def ramble(output):
        passes.append(output)
        return [[(10, -0.6), (11, -0.8)]] * (len(output) + 1)

    assert list(decode(ramble, [10, 11], margin=1)) == []
    assert len(passes) <= 12


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, WINDOW_TOKENS + 5), max_size=8))
def test_each_sentence_that_fits_is_in_one_window(lengths):
    sentences = [[10 + index] * length for index, length in enumerate(lengths)]
    windows = list(pack_windows(sentences))
    found = [window.token_ids[place] for window in windows for place in window.places.values()]
    assert found == [sentence for sentence in sentences if len(sentence) <= WINDOW_TOKENS - 2]
    assert all(len(window.token_ids) <= WINDOW_TOKENS for window in windows)


@pytest.mark.parametrize(
    ("sentence", "decoded", "fitted"),
    [
        ("What a stupid idea", "What a idea", "What an idea"),
        ("An idiotic, useless law", "An useless law", "A useless law"),
        ("a dumb claim", "a uninformed claim", "an uninformed claim"),
        ("a damn hour", "a hour", "an hour"),
        ("a apple and an herb, idiot", "a apple and an herb", "a apple and an herb"),
        ("Plan A is shit", "Plan A is bad", "Plan A is bad"),
    ],
)
def test_an_article_fits_its_new_word_and_the_writers_own_stay(sentence, decoded, fitted):
    assert with_fitting_articles(decoded, sentence) == fitted


@pytest.mark.parametrize(
    ("sentence", "rewrite", "expected"),
    [
        ("filthy, racist lies", "racist, racist lies", True),
        ("the damn mayor of the town", "the mayor of the town of the town", True),
        ("Are you thick or just slow?", "You're wrong. You're wrong.", True),
        ("very very stupid", "very very bad", False),
        ("the stupid theory", "the theory", False),
    ],
)
def test_a_stutter_counts_unless_it_is_the_writers_own(sentence, rewrite, expected):
    assert stutters(rewrite, sentence) == expected
