"""A recipe is a TOML file that fixes everything about one training run."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal, get_args

import msgspec

from unbarb.errors import UnbarbError

RECIPES = Path(__file__).parent / "recipes"

ProductSystemName = Literal["tagger", "bart", "sed_t5", "cae_t5"]
SpanSystemName = Literal[
    "random", "hate_match", "train_match", "bilstm_seq", "cnn_seq", "bert_seq", "span_bert_seq",
    "bilstm_are", "bert_are", "lr_lime", "lsvm_lime",
]  # fmt: skip


class Schedule(msgspec.Struct, kw_only=True, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What the training loop needs of a recipe."""

    name: str
    seed: int = 0
    learning_rate: float
    warmup_share: float = 0.05
    weight_decay: float = 0.01
    batch_tokens: int = 1000


class Recipe(Schedule, kw_only=True, frozen=True):
    """A detector or a rephraser, trained on a mix of sources."""

    system: ProductSystemName
    base: str  # a Hugging Face model, a folder, or "run:NAME" for an earlier run's result
    mix: dict[str, int]  # examples drawn from each source; more than it has means repeats
    longest: dict[str, int] = {}  # the most characters of a post, by source, since time goes by length
    augment: dict[str, float] = {}
    teachers: list[str] = []  # earlier runs whose averaged scores soften and extend the labels
    taught: dict[str, float] = {}  # the teachers' weight against the labels, by source
    temperature: float = 1.0  # under 1, it sharpens the teachers' verdicts
    plain_share: float = 1.0  # of the unlabelled posts that the teachers find plainly civil, those kept
    frozen_layers: int = 0  # an encoder's lowest layers that stay as they are, which saves time
    train_embeddings: bool = False
    word_weight: float = 1.0  # of a tagger's losses on words, against those on the whole post
    exit_layers: list[int] = []  # the layers after which a detector learns to say that a text is civil
    bag: dict[str, int] = {}  # the most posts of each source for the linear model that votes beside it
    bag_share: float = 0.0  # that model's share of the vote
    languages: list[str] = []  # those that a tagger reads beside English, which makes it a `languages` bundle
    decoder_layers: list[int] = []  # those of BART's that are kept; all, if none is named
    vocabulary: int = 19_000  # the tokens that BART, or a tagger of other languages, keeps
    salience: float = 0.0  # how much CAE-T5's noise prefers the words that tell the styles apart
    bottleneck: bool = False  # CAE-T5's decoder sees one encoder vector


class SpanRecipe(Schedule, kw_only=True, frozen=True):
    """A published span system, trained on a benchmark."""

    system: SpanSystemName
    base: str = ""  # a Hugging Face encoder, or a folder
    learning_rate: float = 1e-3
    epochs: Annotated[int, msgspec.Meta(ge=1)] = 1
    threshold: float | None = None  # None to choose it on the development split
    mix: dict[str, int] = {}  # the most posts to take from each source, for systems that see no spans
    word_lists: list[str] = []


def load_recipe(name: str) -> Recipe | SpanRecipe:
    """`name` is a TOML file, or the name of one of the project's recipes."""
    known = {path.stem: path for path in RECIPES.rglob("*.toml")}
    path = Path(name) if name.endswith(".toml") else known.get(name)
    if path is None or not path.is_file():
        names = ", ".join(sorted(known))
        raise UnbarbError(f"There is no recipe {name}. Give a .toml file, or one of: {names}.")
    try:
        fields = {"name": path.stem, **tomllib.loads(path.read_text(encoding="utf-8"))}
        if fields.get("system") in get_args(SpanSystemName):
            return msgspec.convert(fields, SpanRecipe)
        return msgspec.convert(fields, Recipe)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise UnbarbError(f"{path} is not a valid recipe: {error}. See docs/training.md.") from error


def load_span_recipe(name: str) -> SpanRecipe:
    recipe = load_recipe(name)
    if not isinstance(recipe, SpanRecipe):
        raise UnbarbError(f"{name} is no published span system. Export it, and run `unbarb-train evaluate`.")
    return recipe


def resolve_base(base: str, runs: Path) -> str:
    if not base.startswith("run:"):
        return base
    return str(finished_model(runs / base.removeprefix("run:")))


def finished_model(run: Path) -> Path:
    if not (run / "model" / "config.json").is_file():
        raise UnbarbError(f"{run} holds no finished model. Run `unbarb-train train {run.name}` first.")
    return run / "model"
