"""Model-written, model-labelled examples of what the public data lacks. See written/README.md."""

import hashlib
import json
import random
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from unbarb.rephrase.results import Edit
from unbarb_training.data.files import read_rows
from unbarb_training.data.post import Mark, Post, fully_marked

FOLDER = Path(__file__).parent / "written"
_MARKED = re.compile(r"\[\[(?:([ihtsp]):)?(.+?)\]\]")
_LETTERS = {"i": "insult", "h": "identity_attack", "t": "threat", "s": "sexual", "p": "profanity"}
_RATED_POSTS = "toxic_spans/comments.csv"
_TEXT_COLUMNS = {_RATED_POSTS: "comment_text", "rewrites/appdia.jsonl.gz": "toxic"}
_STRENGTH = {"profanity": 0.95}
_CHEERFUL_SWEARING = 0.3
_SLOTS = {True: ("insult", "rude"), False: ("person", "kind")}
_TEMPLATES_A_NOUN = 8
_ARTICLE = re.compile(r"\b([Aa])(?= (?:\[\[)?[aeiou])")


class Labelled(NamedTuple):
    level: int  # 0 civil, 1 heated or crude, 2 mildly toxic, 3 plainly toxic
    abuse: tuple[Mark, ...]


class Edited(NamedTuple):
    pointless: bool  # the sentence is an attack and nothing else
    edits: list[Edit]


class EditedComment(NamedTuple):
    harm: bool  # the message itself is the harm, so it has no rewrite
    edits: list[Edit]  # none for a civil comment


def read_lines(name: str) -> list[str]:
    return [line for line in (FOLDER / name).read_text(encoding="utf-8").splitlines() if line.strip()]


def load_civil(name: str) -> list[Post]:
    return [Post(line, 0.0) for line in read_lines(f"civil/{name}.txt")]


def civil_kinds() -> list[str]:
    return sorted(path.stem for path in (FOLDER / "civil").glob("*.txt"))


def load_toxic() -> list[Post]:
    paths = sorted((FOLDER / "toxic").glob("*.txt"))
    return [
        _parse_marks(line, path.stem, _STRENGTH.get(path.stem, 1.0))
        for path in paths
        for line in read_lines(f"toxic/{path.name}")
    ]


def load_language(code: str) -> list[Post]:
    return [
        Post(line, 0.0)
        if path.stem.startswith("civil")
        else _parse_marks(line, path.stem, _STRENGTH.get(path.stem, 1.0))
        for path in sorted((FOLDER / "languages" / code).glob("*.txt"))
        for line in read_lines(f"languages/{code}/{path.name}")
    ]


def load_lookalikes(code: str) -> list[Post]:
    return [Post(line, 0.0) for line in read_lines(f"languages/{code}/civil_lookalikes.txt")]


def load_cheerful_swearing() -> list[Post]:
    return [_parse_marks(line, "profanity", _CHEERFUL_SWEARING) for line in read_lines("swearing.txt")]


def load_rewrites(name: str) -> list[tuple[str, str]]:
    pairs = (line.partition(" => ") for line in read_lines(f"rewrites/{name}.txt"))
    return [(rude.strip(), civil.strip()) for rude, _, civil in pairs if civil]


def key_of(text: str) -> str:
    """Edits and labels name their text by a hash, so that the repository holds none of the public data."""
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def load_edits() -> dict[str, Edited]:
    rows = map(json.loads, read_lines("rewrites/edits.jsonl"))
    return {key: Edited(bool(pointless), [Edit(*edit) for edit in edits]) for key, pointless, edits in rows}


def load_comments(folder: str) -> dict[str, dict[str, list]]:
    """What a folder says of whole, real comments, by the data file that holds them and then by key."""
    rows: dict[str, dict[str, list]] = {}
    for path in sorted((FOLDER / folder).glob("*/*.jsonl")):
        name = f"{path.parent.name}/{path.name}"
        rows[_RATED_POSTS if path.parent.name == "toxic_spans" else f"{name}.gz"] = {
            key: fields for key, *fields in map(json.loads, read_lines(f"{folder}/{name}"))
        }
    return rows


def find_comments(data: Path, folder: str) -> Iterator[tuple[str, list]]:
    """Each of those comments that the data folder holds, with the fields of its line."""
    for name, known in load_comments(folder).items():
        rows = read_rows(data, name) if (data / name).exists() else []
        for text in dict.fromkeys(row[_TEXT_COLUMNS.get(name, "text")] for row in rows):
            if fields := known.get(key_of(text)):
                yield text, fields


def find_edited_comments(data: Path, folder: str = "comments") -> Iterator[tuple[str, EditedComment]]:
    for text, (harm, edits) in find_comments(data, folder):
        yield text, EditedComment(bool(harm), [Edit(*edit) for edit in edits])


def load_labels() -> dict[str, dict[str, Labelled]]:
    """Labels for real comments, by the data file that holds them and then by key."""
    labels: dict[str, dict[str, Labelled]] = {}
    for path in sorted((FOLDER / "labels").glob("*/*.jsonl")):
        name = f"{path.parent.name}/{path.name}"
        labels[f"{name}.gz"] = {
            key: Labelled(level, tuple(Mark(start, end, 1.0, kind) for start, end, kind in marks))
            for key, level, marks in map(json.loads, read_lines(f"labels/{name}"))
        }
    return labels


def fill_templates(toxic: bool) -> list[Post]:
    """The same templates hold insults and harmless names, so that the word decides and not the shape."""
    rng = random.Random(toxic)
    nouns, adjectives = (read_lines(f"slots/{name}.txt") for name in _SLOTS[toxic])
    templates, form = read_lines("templates.txt"), "[[{}]]" if toxic else "{}"
    lines = (
        template.replace("{noun}", form.format(noun)).replace(
            "{adjective}", form.format(rng.choice(adjectives))
        )
        for noun in nouns
        for template in rng.sample(templates, _TEMPLATES_A_NOUN)
    )
    return [_parse_marks(_ARTICLE.sub(r"\1n", line), "insult", float(toxic)) for line in lines]


def name_group(post: Post, groups: list[str], rng: random.Random) -> Post:
    """Fill in {group}. Civil and toxic lines draw from one list, so that no group predicts the label."""
    if "{group}" not in post.text:
        return post
    group = rng.choice(groups)

    def moved(offset: int) -> int:
        return len(post.text[:offset].replace("{group}", group))

    abuse = post.abuse and tuple(m._replace(start=moved(m.start), end=moved(m.end)) for m in post.abuse)
    return replace(post, text=post.text.replace("{group}", group), abuse=abuse)


def _parse_marks(line: str, category: str, toxic: float) -> Post:
    text, marks, position = "", [], 0
    for match in _MARKED.finditer(line):
        text += line[position : match.start()]
        marks.append(Mark(len(text), len(text) + len(match[2]), 1.0, _LETTERS.get(match[1], category)))
        text, position = text + match[2], match.end()
    text += line[position:]
    return (
        fully_marked(text, toxic, tuple(marks))
        if marks or not toxic
        else Post(text, toxic, None, {category: toxic})
    )
