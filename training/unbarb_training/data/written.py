"""Model-written, model-labelled examples of what the public data lacks. See written/README.md."""

import hashlib
import json
import random
import re
from pathlib import Path
from typing import NamedTuple

from unbarb.rephrase.results import Edit
from unbarb_training.data.post import Mark, Post

FOLDER = Path(__file__).parent / "written"
_MARKED = re.compile(r"\[\[(.+?)\]\]")
_STRENGTH = {"profanity": 0.75}


class Edited(NamedTuple):
    pointless: bool  # the sentence is an attack and nothing else
    edits: list[Edit]


def read_lines(name: str) -> list[str]:
    return [line for line in (FOLDER / name).read_text(encoding="utf-8").splitlines() if line.strip()]


def load_civil(name: str) -> list[Post]:
    return [Post(line, 0.0) for line in read_lines(f"civil/{name}.txt")]


def civil_kinds() -> list[str]:
    return sorted(path.stem for path in (FOLDER / "civil").glob("*.txt"))


def load_toxic() -> list[Post]:
    paths = sorted((FOLDER / "toxic").glob("*.txt"))
    return [_parse_marks(line, path.stem) for path in paths for line in read_lines(f"toxic/{path.name}")]


def load_rewrites(name: str) -> list[tuple[str, str]]:
    pairs = (line.partition(" => ") for line in read_lines(f"rewrites/{name}.txt"))
    return [(rude.strip(), civil.strip()) for rude, _, civil in pairs if civil]


def key_of(text: str) -> str:
    """Edits name their text by a hash, so that the repository holds none of the public data."""
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def load_edits() -> dict[str, Edited]:
    rows = map(json.loads, read_lines("rewrites/edits.jsonl"))
    return {key: Edited(bool(pointless), [Edit(*edit) for edit in edits]) for key, pointless, edits in rows}


def name_group(post: Post, groups: list[str], rng: random.Random) -> Post:
    """Fill in {group}. Civil and toxic lines draw from one list, so that no group predicts the label."""
    if "{group}" not in post.text:
        return post
    group = rng.choice(groups)

    def moved(offset: int) -> int:
        return len(post.text[:offset].replace("{group}", group))

    marks = post.marks and tuple(m._replace(start=moved(m.start), end=moved(m.end)) for m in post.marks)
    return Post(post.text.replace("{group}", group), post.toxic, marks, post.categories)


def _parse_marks(line: str, category: str) -> Post:
    marks = tuple(
        Mark(match.start() - 4 * index, match.end() - 4 * (index + 1), 1.0, category)
        for index, match in enumerate(_MARKED.finditer(line))
    )
    return Post(_MARKED.sub(r"\1", line), _STRENGTH.get(category, 1.0), marks or None, {category: 1.0})
