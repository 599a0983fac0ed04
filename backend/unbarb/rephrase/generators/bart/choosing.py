"""A BART bundle's `choosing`: the constants that turn its verdicts into a proposal."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from unbarb.detect.heads import sigmoid


@dataclass(frozen=True)
class Choosing:
    refuse_from: float = 0.4  # the chance that the message is the harm
    # From this chance, the rewrite is read too: without its insults, a threat is plainer.
    doubt_from: float = 0.06
    refuse_rewrite_from: float = 0.35
    attempts: int = 6  # outputs decoded for one sentence
    margin: float = 6.0  # in nats behind the likeliest output: how far to search for one that passes
    others_margin: float = 0.6  # the same, for a second or third suggestion
    good_enough: float = 0.55  # The search ends at an option with this chance of passing.
    worth_showing: float = 0.5  # the least chance of a second or third suggestion
    # Logistic regressions for the chance that a reader passes each kind of option. The export fits them.
    keeping: dict[str, float] = field(default_factory=lambda: {"bias": -0.5, "change": -0.77, "toxic": -0.56})
    dropping: dict[str, float] = field(default_factory=lambda: {"bias": 2.95, "drop": 0.72, "length": -1.29})
    rewording: dict[str, float] = field(
        default_factory=lambda: {"bias": 1.63, "surprise": -1.83, "cut": -0.32, "left": -0.38, "toxic": -0.24}
    )


def chance(weights: Mapping[str, float], signs: Mapping[str, float]) -> float:
    return float(sigmoid(weights.get("bias", 0) + sum(weights.get(name, 0) * signs[name] for name in signs)))
