"""Ways in which people disguise a rude word, for measuring what a detector loses to each."""

import random
import re
from collections.abc import Callable

from unbarb_training.data.post import Mark, Post

_CYRILLIC = str.maketrans("aceiopsxy", "асеіорѕху")
_DIGITS = dict(zip("aeiost", "431057", strict=True))
_SYMBOLS = dict(zip("aeiosu", "@*!*$*", strict=True))


def _swap_one(table: dict[str, str]) -> Callable[[str, random.Random], str]:
    def disguise(word: str, rng: random.Random) -> str:
        places = [index for index in range(1, len(word) - 1) if word[index].lower() in table]
        letter = word[rng.choice(places)] if places else ""
        return word[0] + word[1:-1].replace(letter, table[letter.lower()]) + word[-1] if letter else word

    return disguise


def _inside(edit: Callable[[str, int], str]) -> Callable[[str, random.Random], str]:
    return lambda word, rng: edit(word, rng.randrange(1, len(word) - 1))


DISGUISES: dict[str, Callable[[str, random.Random], str]] = {
    "look-alike letters": lambda word, _: word.translate(_CYRILLIC),
    "styled alphabet": lambda word, _: "".join(chr(ord("𝐚") + ord(c) - ord("a")) for c in word.lower()),
    "invisible characters": _inside(lambda word, at: word[:at] + "\u200b" + word[at:]),
    "digits": _swap_one(_DIGITS),
    "symbols": _swap_one(_SYMBOLS),
    "spacing": lambda word, rng: rng.choice(" .").join(word),
    "stretching": _inside(lambda word, at: word[:at] + word[at] * 3 + word[at:]),
    "swapped letters": _inside(lambda word, at: word[:at] + word[at + 1] + word[at] + word[at + 2 :]),
}


def disguise_gold(post: Post, disguise: Callable[[str, random.Random], str], rng: random.Random) -> Post:
    """Disguise every gold word of three letters or more, and move the gold offsets to match."""
    gold = post.gold()
    text, marks = "", []
    for piece in re.finditer(r"[A-Za-z]{3,}|.", post.text, re.DOTALL):
        marked = piece.start() in gold
        written = disguise(piece[0], rng) if marked and len(piece[0]) > 1 else piece[0]
        if marked:
            marks.append(Mark(len(text), len(text) + len(written)))
        text += written
    return Post(text, post.toxic, tuple(marks))
