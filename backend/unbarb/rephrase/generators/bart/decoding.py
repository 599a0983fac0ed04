"""Best-first decoding. A rewrite mostly copies its sentence, so each pass checks a whole copied run."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from unbarb.rephrase.generators.bart.tokens import END, POSITIONS

# The likeliest next tokens, best first, each with its log-probability.
Ranking = list[tuple[int, float]]
# What follows each beginning of an output, from the empty one to the whole.
Predict = Callable[[tuple[int, ...]], list[Ranking]]

_LONGEST_DRAFT = 32
_LONGEST_GROWTH = 10
_BRANCHES = 2


class Decoded(NamedTuple):
    shortfall: float  # in nats: what its turns away from the likeliest token cost
    token_ids: list[int]
    surprise: float = 0.0  # in nats: what all its tokens cost


def decode(predict: Predict, source: Sequence[int], margin: float) -> Iterator[Decoded]:
    """The greedy output, then those that leave it where the model was least sure, within `margin`."""
    longest = min(len(source) + _LONGEST_GROWTH, POSITIONS - 2)
    waiting = [Decoded(0.0, [])]
    while waiting:
        shortfall, output, surprise = heapq.heappop(waiting)
        while END not in output[-1:] and len(output) < longest:
            draft = draft_copy(source, output)[: longest - len(output)]
            rankings = predict((*output, *draft))[len(output) :]
            for ((best, lead), *others), drafted in zip(rankings, [*draft, None], strict=True):
                for other, score in others:
                    if (cost := shortfall + lead - score) <= margin:
                        heapq.heappush(waiting, Decoded(cost, [*output, other], surprise - score))
                output.append(best)
                surprise -= lead
                if best != drafted:
                    break
        if END not in output[-1:]:
            return  # The model is rambling, and each of its words has opened turns that ramble too.
        yield Decoded(shortfall, output[:-1], surprise)


def draft_copy(source: Sequence[int], output: Sequence[int]) -> list[int]:
    """A guess at what comes next: the source, from where the output last left off copying it."""
    position = 0
    for token in output:
        if token in source[position:]:
            position = source.index(token, position) + 1
    return list(source[position : position + _LONGEST_DRAFT])


def likeliest(row: np.ndarray, vocabulary: Sequence[int]) -> Ranking:
    """`vocabulary` names the columns of the row."""
    count = min(len(row), 1 + _BRANCHES)
    top = np.argpartition(row, -count)[-count:]
    return [(vocabulary[column], float(row[column])) for column in top[np.argsort(-row[top])]]
