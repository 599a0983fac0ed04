"""What a scan tells its user on standard error. None of it quotes a comment."""

import sys
from collections.abc import Iterable, Iterator

from tqdm import tqdm

from unbarb.moderate.reading.columns import listed
from unbarb.moderate.reading.context import Context
from unbarb.moderate.reading.inputs import Inputs
from unbarb.moderate.scanning import Result, Totals


class Progress:
    """A bar on a terminal; notes, unreadable rows and the rephraser's notices anywhere."""

    def __init__(self, inputs: Inputs, show_bar: bool) -> None:
        self.totals = Totals()
        self.notes: dict[str, None] = {}  # an ordered set
        self._inputs = inputs
        self._size = inputs.size
        # Only the bytes read are known against a total. A pipe has none, so it shows just the counts.
        shape = (
            "{percentage:3.0f}%|{bar}| {desc} [{elapsed}<{remaining}]" if self._size else "{desc} [{elapsed}]"
        )
        self._bar = tqdm(total=self._size, bar_format=shape, leave=False, miniters=0, disable=not show_bar)

    def note(self, message: str) -> None:
        if message not in self.notes:
            self.notes[message] = None
            tqdm.write(message, file=sys.stderr)

    def add(self, result: Result) -> None:
        self.totals.add(result)
        if result.comment.problem:
            tqdm.write(f"{result.comment.place} was not scanned. {result.comment.problem}", file=sys.stderr)
        if result.notice and result.rephrasing and result.rephrasing.reason == "not_english":
            self.note(result.notice)  # Once, since a whole forum may be in that language.
        elif result.notice:
            tqdm.write(f"{result.comment.place}: {result.notice}", file=sys.stderr)
        if not self._bar.disable:
            self._bar.desc = f"{self.totals.scanned:,} comments, {self.totals.toxic:,} toxic"
            self._bar.update(self._inputs.position() - self._bar.n if self._size else 1)

    def close(self) -> None:
        self._bar.close()

    def summary(self, columns: Iterable[str]) -> str:
        totals = self.totals
        noun = "comment" if totals.scanned == 1 else "comments"
        names = list(columns)
        where = f" in column{'s' * (len(names) > 1)} {listed(names)}" if names else ""
        summary = f"Scanned {totals.scanned:,} {noun}{where}: {totals.toxic:,} toxic"
        others = {
            "quoting abuse": totals.quoting,
            "decided earlier": totals.decided,
            "empty": totals.empty,
            "not in English": totals.not_english,
            "not checked (in a language that unbarb does not read)": totals.unchecked,
        }
        summary += "".join(f", {count:,} {label}" for label, count in others.items() if count)
        if totals.unreadable:
            summary += f". Rows not scanned: {totals.unreadable:,}, listed above"
        return summary + "."


def closing_notes(context: Context) -> Iterator[str]:
    """What is known only once everything has been read."""
    roles = {"id": "id", "parent": "parent", "author": "author", "date": "date", "url": "link"}
    taken = [
        f"the {word} from {listed(list(context.taken[role]))}"
        for role, word in roles.items()
        if context.taken[role]
    ]
    if taken:
        yield f"Took {', '.join(taken)}. Options such as --author-column choose others."
    if context.absent:
        yield f"The export mentions comments that it does not hold, to fetch and scan: {context.absent:,}."
