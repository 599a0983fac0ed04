"""A recipe is a TOML file that fixes everything about one training run."""

import tomllib
from pathlib import Path
from typing import Literal

import msgspec

from unbarb.errors import UnbarbError

RECIPES = Path(__file__).parent / "recipes"


class Recipe(msgspec.Struct, kw_only=True, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    system: Literal["tagger", "sed_t5", "cae_t5"]
    base: str  # a Hugging Face model, a folder, or "run:NAME" for an earlier run's result
    seed: int = 0
    learning_rate: float
    warmup_share: float = 0.05
    weight_decay: float = 0.01
    batch_tokens: int = 1000
    mix: dict[str, int]  # examples drawn from each source; more than it has means repeats
    augment: dict[str, float] = {}
    teachers: list[str] = []  # earlier runs whose averaged scores soften and extend the labels
    taught: dict[str, float] = {}  # the teachers' weight against the labels, by source
    salience: float = 0.0  # how much CAE-T5's noise prefers the words that tell the styles apart
    bottleneck: bool = False  # CAE-T5's decoder sees one encoder vector


def load_recipe(name: str) -> Recipe:
    """`name` is a TOML file, or the name of one of the project's recipes."""
    path = Path(name) if name.endswith(".toml") else RECIPES / f"{name}.toml"
    if not path.is_file():
        known = ", ".join(sorted(recipe.stem for recipe in RECIPES.glob("*.toml")))
        raise UnbarbError(f"There is no recipe {name}. Give a .toml file, or one of: {known}.")
    try:
        return msgspec.convert({"name": path.stem, **tomllib.loads(path.read_text(encoding="utf-8"))}, Recipe)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise UnbarbError(f"{path} is not a valid recipe: {error}. See docs/training.md.") from error


def resolve_base(base: str, runs: Path) -> str:
    if not base.startswith("run:"):
        return base
    return str(finished_model(runs / base.removeprefix("run:")))


def finished_model(run: Path) -> Path:
    if not (run / "model" / "config.json").is_file():
        raise UnbarbError(f"{run} holds no finished model. Run `unbarb-train train {run.name}` first.")
    return run / "model"
