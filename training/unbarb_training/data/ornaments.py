"""Dresses lessons in what forums have and the public data lacks: markup, emoji, links and @names."""

import random
import re

from unbarb_training.data.lessons import Lesson, Sentence
from unbarb_training.recipe import Recipe

_WRAPPERS = (
    "**{}**",
    "*{}*",
    "_{}_",
    "~~{}~~",
    "[b]{}[/b]",
    "[i]{}[/i]",
    "[u]{}[/u]",
    "[color=red]{}[/color]",
)
_EMOJI = "😂🤣😭😡🙄😤🤦🤷👍👎🔥💀🎉😅🤔😒👀🙏💯🚗⚽🍕☕"
_OPENINGS = ("- {}", "* {}", "1) {}", "@{name} {}", "@{name}, {}", "u/{name} {}")
_LITERALS = ("`{0}()`", "`{0} --{1}`", "{0}_{1}", "https://{0}.org/{1}?id={2}", "{0}.py", "#{0}")
_LINKS = ("[{0}](https://www.{1}.com/{2})", "[url=https://{1}.net/{2}]{0}[/url]")
_PLAIN_WORD = re.compile(r"(?<!\S)[A-Za-z]{4,}(?![^\s.,!?])")
_LONGEST_JOINED_ATTACK = 60


def augment_lessons(lessons: list[Lesson], recipe: Recipe) -> list[Lesson]:
    rng = random.Random(recipe.seed)
    rude = [s for lesson in lessons if not lesson.harm for s in lesson.sentences if s.changes]
    attacks = [
        sentence for sentence in rude if sentence.dropped and len(sentence.text) <= _LONGEST_JOINED_ATTACK
    ]
    words = sorted({word.lower() for s in rude for word in _PLAIN_WORD.findall(s.rewrite or "")})
    augmented = []
    for sentences, harm in lessons:
        # Rudeness beside a threat must not hide it, and beside civil text must not make one of it.
        if (
            attacks
            and len(sentences) == 1
            and rng.random() < recipe.augment.get("add_attack", 0) * (1 if harm else 0.2)
        ):
            sentences = rng.sample([*sentences, rng.choice(attacks)], 2)
        share = recipe.augment.get("ornament", 0) if words else 0
        augmented.append(
            Lesson([ornament(s, words, rng) if rng.random() < share else s for s in sentences], harm)
        )
    return augmented


def ornament(sentence: Sentence, words: list[str], rng: random.Random) -> Sentence:
    """The same ornament on the sentence and on its rewrite, or on a word that the rewrite deletes."""
    text, rewrite = sentence.text, sentence.rewrite or ""
    once = [word for word in _PLAIN_WORD.findall(text) if text.count(word) == 1]
    kept = [word for word in once if rewrite.count(word) == 1 and word in _PLAIN_WORD.findall(rewrite)]
    gone = [word for word in once if word.lower() not in rewrite.lower()]
    kind = rng.choice(["whole", "whole", *["kept"] * bool(kept), *["gone"] * bool(gone and rewrite)])
    if kind == "whole":
        frame = _frame(words, rng)
        text, rewrite = frame.replace("{}", text), frame.replace("{}", rewrite)
    elif kind == "kept":
        word = rng.choice(kept)
        dressed = _dress(word, words, rng)
        text, rewrite = text.replace(word, dressed), rewrite.replace(word, dressed)
    else:
        word = rng.choice(gone)
        dressed = rng.choice(_WRAPPERS).format(word)
        # The markup goes with a deleted word. Where a new word stands in its place, either would do.
        text = text.replace(word, dressed)
    return sentence._replace(text=text, rewrite=sentence.rewrite and rewrite)


def _frame(words: list[str], rng: random.Random) -> str:
    emoji = rng.choice(_EMOJI) * rng.choice([1, 1, 2, 3])
    name = rng.choice(words).title() + rng.choice(["", "_K", "42", "_99"])
    opening = rng.choice(_OPENINGS).replace("{name}", name)
    return rng.choice([rng.choice(_WRAPPERS), f"{{}} {emoji}", f"{{}}{emoji}", f"{emoji} {{}}", opening])


def _dress(word: str, words: list[str], rng: random.Random) -> str:
    form = rng.choice(rng.choice([_WRAPPERS, _LITERALS, _LINKS]))
    return form.format(word, rng.choice(words), rng.randrange(1000))
