import re
from itertools import groupby, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from unbarb.text.lexicon import Lexicon
from unbarb.text.prose import keep_quotations
from unbarb.text.sentences import split_sentences
from unbarb.text.words import read_words

LEXICON = Lexicon(
    [
        "idiot",
        "moron",
        "stupid",
        "shit",
        "ass",
        "cop",
        "you",
        "are",
        "an",
        "a",
        "the",
        "is",
        "well",
        "known",
        "really",
        "so",
        "it",
        "this",
    ]
)
AWKWARD = st.text(st.sampled_from("aio dt.*@$1`>\n'’-_😀\u200b\u0301\ud800і𝐦ﬁİ今"), max_size=40) | st.text(
    max_size=40
)


def read(text):
    return [(text[word.start : word.end], word.form) for word in read_words(text, LEXICON) if word.markable]


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("1d10t", "idiot"),
        ("m0r0n", "moron"),
        ("sh!t", "shit"),
        ("s**t", "shit"),
        ("a$$", "ass"),
        ("stuuupiiiid", "stupid"),
        ("m o r o n", "moron"),
        ("i.d.i.o.t", "idiot"),
        ("mor-on", "moron"),
        ("mοrоn", "moron"),
        ("ｉｄｉｏｔ", "idiot"),
        ("𝓶𝓸𝓻𝓸𝓷", "moron"),
        ("ᴍᴏʀᴏɴ", "moron"),
        ("🅼🅾🆁🅾🅽", "MORON"),
        ("id\u2060io\u00adt", "idiot"),
        ("i̶d̶i̶o̶t̶", "idiot"),
        ("id~~io~~t", "idiot"),
        ("st**up**id", "stupid"),
        ("mo[b]r[/b]on", "moron"),
        ("s#!+", "shit"),
    ],
)
def test_a_disguised_word_is_read_plainly_at_its_own_offsets(written, plain):
    assert read(f"😀 you {written}, really") == [
        ("😀", "😀"),
        ("you", "you"),
        (written, plain),
        ("really", "really"),
    ]


@settings(max_examples=300)
@given(st.text("aiost1*$", min_size=1, max_size=7))
def test_a_disguise_gives_the_earliest_word_that_fits_it(disguise):
    words = ["toast", "so", "too", "oats", "sit", "list", "its", "ass", "sat", "a", "isis", "slit"]
    stand_ins = {"1": "[il]", "*": "[a-z]", "$": "s"}
    runs = [(char, len(list(run))) for char, run in groupby(disguise)]
    pattern = "".join(
        stand_ins.get(char, char) + ("{1,2}" if length > 2 and char != "*" else f"{{{length}}}")
        for char, length in runs
    )
    assert Lexicon(words).unmask(disguise) == next(
        (word for word in words if re.fullmatch(pattern, word)), None
    )


def test_an_article_is_not_swallowed_by_the_spaced_word_after_it():
    assert read("a m o r o n") == [("a", "a"), ("m o r o n", "moron")]


@pytest.mark.parametrize("text", ["Galaxy A55", "это сор", "*so* well-known", "x86 and 4k"])
def test_innocent_spellings_are_not_unmasked(text):
    assert all(written == form for written, form in read(text))


def test_code_links_and_quoted_lines_are_not_the_authors_words():
    text = "> you idiot\nsee `idiot()` at https://example.org/idiot.\n```\nmoron = 1\n```\n>50 ok"
    assert [form for _, form in read(text)] == ["see", "at", "50", "ok"]


@pytest.mark.parametrize(
    "form",
    [
        ">{}",
        "> > {}\n",
        ">>123 {}",
        "`{}`",
        "```\n{}\n```",
        "[code]{}[/code]",
        "[quote=ann]{}[/quote]",
        '[quote="ann, post:2"]it is[/quote]{}',
        "[quote]{}",
        "[b][color=red]{}[/color][/b]",
        "[quote=ann]so [QUOTE]it[/QUOTE] is[/quote] {}",
        "> it is so\n`{}`",
    ],
)
def test_markup_hides_none_of_the_authors_words(form):
    assert [form for _, form in read(form.format("you stupid idiot"))] == ["you", "stupid", "idiot"]


@pytest.mark.parametrize(
    "text",
    [
        "[spoiler: you idiot]",
        "[b=an idiot]",
        "[quote=an idiot] so",
        "so `idiot :)`",
        "so `you are an idiot x_x`",
    ],
)
def test_what_only_poses_as_a_tag_or_code_is_read(text):
    assert ("idiot", "idiot") in read(text)


@pytest.mark.parametrize("reply", ["https://example.org/rules", "🤦", "???"])
def test_a_reply_without_words_is_still_a_reply(reply):
    assert ("idiot", "idiot") not in read(f"> you idiot\n\n{reply}")


def test_a_comment_that_is_only_code_is_its_authors_text():
    assert ("idiot", "idiot") in read("`you = idiot`")


def test_an_emoji_is_one_word_with_its_tone_joiners_and_repeats():
    assert read("so🖕🏽🖕🏽 👩‍👩‍👧™") == [("so", "so"), ("🖕🏽🖕🏽", "🖕"), ("👩‍👩‍👧", "👩")]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(["[quote]", "[/quote]", "[code]", "[/code]", "\n", "> ", "`", "so ", "a=1 "]))
)
def test_no_word_is_both_the_authors_and_quoted_and_quotations_keep_their_offsets(parts):
    text = "".join(parts)
    quotations = keep_quotations(text)
    quoted = {index for index, char in enumerate(quotations) if char != "\n"}
    assert all(quotations[index] == text[index] for index in quoted)
    assert quoted.isdisjoint(word.start for word in read_words(text, LEXICON))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(AWKWARD)
def test_words_are_ordered_inside_the_text_and_encodable(text):
    words = read_words(text, LEXICON)
    assert all(0 <= word.start < word.end <= len(text) and word.form.encode() for word in words)
    assert all(first.end <= second.start for first, second in pairwise(words))


def test_sentences_end_where_a_reader_would_end_them():
    text = 'Mr. Lee left... and came back. "Why?" she asked!  Run `a. b` now\r\n> one. two'
    assert [text[start:end] for start, end in split_sentences(text)] == [
        "Mr. Lee left... and came back.",
        '"Why?" she asked!',
        "Run `a. b` now",
        "> one. two",
    ]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(AWKWARD)
def test_sentences_hold_everything_but_the_space_between_them(text):
    kept = "".join(text[start:end] for start, end in split_sentences(text))
    assert "".join(kept.split()) == "".join(text.split())
