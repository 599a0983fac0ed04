"""One comment in from the command line, and out to the terminal."""

import re
import sys
from collections.abc import Sequence

import click


def _read_comment(context: click.Context, parameter: click.Parameter, text: str) -> str:
    if text != "-":
        return text
    try:
        return sys.stdin.buffer.read().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise click.ClickException("Standard input is not UTF-8. Save the text as UTF-8.") from None


comment_argument = click.argument("text", callback=_read_comment)


def printable(text: str) -> str:
    """`text` without the control codes that a terminal would obey, or characters that it cannot encode."""
    encoding = sys.stdout.encoding
    harmless = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text.replace("\r\n", "\n"))
    return harmless.encode(encoding, "replace").decode(encoding)


def why_unchecked(languages: Sequence[str]) -> str:
    return f"Some or all of it is in a language that unbarb does not read. It reads {', '.join(languages)}."
