"""What a rewriting model must offer."""

from collections.abc import Iterator
from typing import Protocol

from unbarb.rephrase.facts import Facts
from unbarb.rephrase.results import Edit


class Refused(Exception):
    """The generator finds that the message itself is the harm."""


class Generator(Protocol):
    def propose(self, text: str, facts: Facts) -> Iterator[list[Edit]]:
        """Rewrites of a whole comment, best first, each made only when it is asked for.

        No edits at all means that the comment needs none. The caller checks every proposal, so `facts`
        only spares a generator from building on a sentence that would fail. Long work calls `stopping.check`.
        """


class BuiltIn(Generator, Protocol):
    def refuses(self, text: str) -> bool:
        """Whether `propose` would raise `Refused` at once. It guards the user's own model too."""
