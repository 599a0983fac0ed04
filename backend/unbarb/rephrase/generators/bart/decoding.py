"""Best-first decoding. A rewrite mostly copies its sentence, so each pass checks a whole copied run."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from unbarb.rephrase.generators.bart.tokens import END, POSITIONS

# Given an output and how many of its tokens are settled: the log-probabilities of what follows the settled
# part and each longer beginning, a row for each.
Predict = Callable[[list[int], int], np.ndarray]

_LONGEST_DRAFT = 32
_LONGEST_GROWTH = 10
_BRANCHES = 2


class Decoded(NamedTuple):
    shortfall: float  # in nats: what its turns away from the likeliest token cost
    token_ids: list[int]
    surprise: float = 0.0  # in nats: what all its tokens cost


def decode(
    predict: Predict, vocabulary: Sequence[int], source: Sequence[int], margin: float
) -> Iterator[Decoded]:
    """The greedy output, then those that leave it where the model was least sure, within `margin`.

    `vocabulary` names the columns of a prediction.
    """
    longest = min(len(source) + _LONGEST_GROWTH, POSITIONS - 2)
    waiting = [Decoded(0.0, [])]
    while waiting:
        shortfall, output, surprise = heapq.heappop(waiting)
        while END not in output[-1:] and len(output) < longest:
            draft = draft_copy(source, output)[: longest - len(output)]
            for row, drafted in zip(predict([*output, *draft], len(output)), [*draft, None], strict=True):
                best, *others = _likeliest(row)
                for other in others:
                    if (cost := shortfall + float(row[best] - row[other])) <= margin:
                        turn = [*output, vocabulary[other]]
                        heapq.heappush(waiting, Decoded(cost, turn, surprise - float(row[other])))
                output.append(vocabulary[best])
                surprise -= float(row[best])
                if vocabulary[best] != drafted:
                    break
        if END in output[-1:]:
            yield Decoded(shortfall, output[:-1], surprise)


def draft_copy(source: Sequence[int], output: Sequence[int]) -> list[int]:
    """A guess at what comes next: the source, from where the output last left off copying it."""
    position = 0
    for token in output:
        if token in source[position:]:
            position = source.index(token, position) + 1
    return list(source[position : position + _LONGEST_DRAFT])


def _likeliest(row: np.ndarray) -> list[int]:
    count = min(len(row), 1 + _BRANCHES)
    top = np.argpartition(row, -count)[-count:]
    return top[np.argsort(-row[top])].tolist()
