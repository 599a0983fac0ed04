"""Where results go: never over the input, and never half-written under their own name."""

import os
import secrets
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TextIO

from unbarb.moderate.rows import ScanError

# Half an emoji, which JSON can carry and UTF-8 cannot, is written as the escape that it came as.
ENCODING: dict[str, Any] = {"encoding": "utf-8", "errors": "backslashreplace", "newline": ""}


def check_destinations(source: IO[bytes], output: Path | None, report: Path | None) -> None:
    if output and report and output.resolve() == report.resolve():
        raise ScanError("--output and --report name the same file. Give each its own.")
    for path in filter(None, (output, report)):
        if path.exists() and not path.is_file():
            raise ScanError(f"{path} is not an ordinary file. Name a file to write.")
        if path.exists() and _is_same_file(source, path.stat()):
            raise ScanError(f"{path} is the input, which is never overwritten. Choose another name.")
    with suppress(OSError):  # A stream that has no descriptor is no file.
        if output is None and _is_same_file(source, os.fstat(sys.stdout.fileno())):
            raise ScanError("Standard output leads to the input file. Send it somewhere else.")


@contextmanager
def whole_file(path: Path) -> Iterator[TextIO]:
    """Writes beside `path`, and takes its name only if the block finishes."""
    target = path.resolve()
    partial = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.partial")
    try:
        try:
            partial.touch(exist_ok=False)
        except OSError as error:
            raise ScanError(
                f"Cannot write in {target.parent}: {error.strerror}. Choose another folder."
            ) from None
        with partial.open("w", **ENCODING) as file:
            if target.exists():
                shutil.copymode(target, partial)
            yield file
    except BaseException:
        with suppress(OSError):
            partial.unlink()
        raise
    try:
        partial.replace(target)
    except OSError as error:  # On Windows, a file that is open in Excel cannot be replaced.
        raise ScanError(f"Cannot replace {path}: {error.strerror}. The result is in {partial}.") from None


def _is_same_file(source: IO[bytes], other: os.stat_result) -> bool:
    try:
        return stat.S_ISREG(other.st_mode) and os.path.samestat(os.fstat(source.fileno()), other)
    except OSError:
        return False
