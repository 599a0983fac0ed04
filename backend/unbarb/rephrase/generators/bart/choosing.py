"""A BART bundle's `choosing`: the constants that turn its verdicts into a proposal."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Choosing:
    refuse_from: float = 0.45
    change_from: float = 0.25  # A sneer that is left fails a suggestion, and a needless edit seldom does.
    drop_from: float = 0.45
    attempts: int = 6  # outputs decoded for one sentence
    margin: float = 6.0  # in nats behind the likeliest output: how far to search for one that passes
    worth_showing: float = 0.6  # the same, for a second or third suggestion
    # A wording's flaw is the chance that it is still rude.
    flawless_below: float = 0.4  # The search ends at such a wording.
    later_costs: float = 0.07  # added to the flaw for each likelier output
    suspect_flaw: float = 0.5  # of a wording that the detector doubts but would not flag
    again_from: float = 0.5  # like `change_from`, for a sentence that has been rewritten once
    drop_flawed_from: float = 0.9  # the best wording's flaw plus the chance that the sentence has no point
