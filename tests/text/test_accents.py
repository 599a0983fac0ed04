import pytest

from unbarb.text.accents import with_accents
from unbarb.text.lexicon import Lexicon
from unbarb.text.words import read_words


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("año Straße głupi", ["año", "Straße", "głupi"]),
        ("imbe\u0301cil", ["imbécil"]),
        ("ёжик мой", ["ёжик", "мой"]),
        ("l’été", ["l", "'", "été"]),
        ("imb3cil imbéééécil imbесil", ["imbecil"] * 3),
    ],
)
def test_accents_are_kept_and_disguises_are_still_seen_through(text, forms):
    plain = read_words(text, Lexicon(["imbecil", "ano"]))
    words = with_accents(text, plain)
    assert [word.form for word in words] == forms
    assert [word[:2] for word in words] == [word[:2] for word in plain]
