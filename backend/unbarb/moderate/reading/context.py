"""What the readers of one scan share: the user's choices, and what has been learnt so far."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from unbarb.moderate.comment import Fields

_with_floats = json.JSONEncoder(default=lambda numeral: float(str(numeral))).encode


@dataclass(frozen=True)
class Choices:
    column: str | None = None
    encoding: str | None = None
    file_format: str | None = None
    raw: bool = False  # whether to leave markup in the text
    roles: Mapping[str, str] = field(default_factory=dict)  # the column of the id, the author and so on


class FormerRows:
    """Decisions of format 1 are row numbers, stored under a digest of a file's outermost records."""

    def __init__(self) -> None:
        self._digest = hashlib.sha256()
        self._count = 0

    def add(self, fields: Fields) -> int:
        with suppress(RecursionError):  # No report of that format could hold such a record.
            self._digest.update(_with_floats(fields).encode())
        self._count += 1
        return self._count

    @property
    def identity(self) -> str:
        return self._digest.hexdigest()[:32]


@dataclass
class Context:
    choices: Choices
    # Tells the user how their files were understood, wherever that could surprise them.
    notify: Callable[[str], None]
    file: str = ""  # the one being read, if there are several
    header: list[str] = field(default_factory=list)  # of the first table
    # For the text and each role, the columns that it was taken from, as an ordered set.
    taken: defaultdict[str, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))
    # What a service says in one record and refers to in another, such as a user's name.
    known: dict[tuple[str | None, ...], str] = field(default_factory=dict)
    absent: int = 0  # comments that the export mentions and does not hold
    former_rows: FormerRows = field(default_factory=FormerRows)

    def note(self, message: str) -> None:
        """About the file being read."""
        self.notify(f"{self.file}: {message}" if self.file else message)
