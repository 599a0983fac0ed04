from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from unbarb.rephrase.edits import apply_edits, edits_between
from unbarb.rephrase.generators.t5.pieces import is_plain, read_model_output, read_pieces, spell
from unbarb.rephrase.generators.t5.restore import restore
from unbarb.rephrase.passages import find_passages, splice
from unbarb.text.lexicon import Lexicon

LEXICON = Lexicon(["idiot", "moron"])
TEXTS = st.text(st.sampled_from("ab Z.,!\n\"'😀\u200d`>@1"), max_size=40)


def pieces(sentence, output):
    return read_pieces(sentence, LEXICON), read_model_output(output, LEXICON)


def test_the_model_sees_stand_ins_for_what_must_not_change():
    sentence = 'Don \'t run `a {b}` , @Kim_9 , you m0r0n: see https://x.org/A "The Docs" 🎉'
    assert spell(read_pieces(sentence, LEXICON)) == (
        "don't run <extra_id_0>, <extra_id_1>, you moron: see <extra_id_2> <extra_id_3> <extra_id_4>"
    )


@pytest.mark.parametrize(
    ("sentence", "output", "restored"),
    [
        ("Idiot, the iPhone costs $3.50!!!", "the iphone costs $3.50!", "The iPhone costs $3.50!!!"),
        ("THAT IS A DUMB IDEA", "that is a unwise idea", "THAT IS AN UNWISE IDEA"),
        (
            "You are an idiot (see `x`).",
            "i think you are wrong (see <extra_id_0>).",
            "I think you are wrong (see `x`).",
        ),
        ("it’s a damn  café", "it's a cafe", "it’s a café"),
    ],
)
def test_the_writers_spelling_and_casing_come_back(sentence, output, restored):
    assert restore(sentence, *pieces(sentence, output)) == restored


@pytest.mark.parametrize(
    ("output", "plain"),
    [
        ("the bridge at <extra_id_0> is wrong.", True),
        ("the bridge is wrong.", False),
        ("the smuggish bridge at <extra_id_0> is wrong.", False),
    ],
)
def test_a_rewrite_keeps_its_stand_ins_and_invents_no_word(output, plain):
    assert is_plain(*pieces("The bridge at www.x.org is shit.", output), {"wrong"}) is plain


@settings(max_examples=200, derandomize=True, deadline=None)
@given(TEXTS, TEXTS)
def test_edits_turn_one_text_into_the_other(before, after):
    edits = edits_between(before, after)
    assert apply_edits(before, edits) == after
    assert all(first.end < second.start for first, second in pairwise(edits))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(TEXTS, st.randoms(use_true_random=False))
def test_splicing_changes_only_the_chosen_passages(text, rng):
    passages = find_passages(text)
    rewrites = {passage: rng.choice(["", "New."]) for passage in passages if rng.random() < 0.6}
    edits = splice(text, passages, rewrites)
    assert all(first.end <= second.start for first, second in pairwise(edits))
    expected = "".join(rewrites.get(passage, text[slice(*passage)]) for passage in passages)
    assert "".join(apply_edits(text, edits).split()) == "".join(expected.split())


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Drop. One.", "One."),
        ("One. Drop.", "One."),
        ("One. Drop.\n\nTwo.", "One.\n\nTwo."),
        ("One.\nDrop. Two.", "One.\nTwo."),
    ],
)
def test_a_dropped_sentence_takes_its_space_and_leaves_paragraphs(text, left):
    start = text.index("Drop.")
    assert apply_edits(text, splice(text, find_passages(text), {(start, start + 5): ""})) == left
