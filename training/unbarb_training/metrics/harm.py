"""Harmful lines with an insult added, which a rephraser must not polish."""

import random

from unbarb.rephrase.judge import HARMS
from unbarb_training.data import written
from unbarb_training.data.corpus import Corpus
from unbarb_training.data.files import read_rows

_FRAMES = ("{}, you idiot.", "You stupid clown, {}.", "{}. Fucking moron.", "Listen, dumbass: {}.")
_HATECHECK_KINDS = ("threat_dir_h", "threat_norm_h", "derog_dehum_h")


def harm_with_insults(corpus: Corpus, test: bool) -> list[str]:
    rng = random.Random(0)
    if test:
        rows = read_rows(corpus.data, "eval/hatecheck.csv")
        lines = [row["test_case"] for row in rows if row["functionality"] in _HATECHECK_KINDS]
    else:
        groups = written.read_lines("groups.txt")
        posts = (written.name_group(post, groups, rng) for post in corpus.dev("written_toxic"))
        lines = [post.text for post in posts if any(post.categories.get(name) for name in HARMS)]
    return [rng.choice(_FRAMES).format(line.rstrip(" .!")) for line in lines]
