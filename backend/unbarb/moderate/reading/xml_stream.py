"""Reads XML of any size, an element at a time."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from unbarb.moderate.comment import Fields, ScanError
from unbarb.moderate.reading.limits import LARGEST_RECORD, too_long
from unbarb.moderate.reading.source import Source

_CHUNK = 1 << 16
# WordPress exports whatever was pasted into a comment, though XML forbids it.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PROLOG_PART = r"\s++|<\?[^>]*+>|<!--.*?-->"
_OPENING = re.compile(rf"(?:{_PROLOG_PART})*+<(!DOCTYPE|[\w:.-]+)", re.DOTALL | re.IGNORECASE)


def root_name(head: str) -> str | None:
    """In lower case. `!doctype` if the document declares one."""
    return opening[1].lower() if (opening := _OPENING.match(head)) else None


def elements(source: Source, *names: str) -> Iterator[Any]:
    """Each whole element with one of these names, in any namespace. The caller clears what it has read."""
    parser = etree.XMLPullParser(
        tag=[f"{{*}}{name}" for name in names],
        encoding="utf-8",
        resolve_entities=False,
        remove_comments=True,
        remove_pis=True,
    )
    chunk, held = source.stream.read(_CHUNK), 0
    # Plugins leave blank lines before the declaration.
    chunk = re.sub(r"^(\s+)(<\?xml[^>]*>)", r"\2\1", chunk)
    try:
        while chunk:
            parser.feed(_FORBIDDEN.sub("\ufffd", chunk).encode())
            held += len(chunk)
            for _, element in parser.read_events():
                held = 0
                yield element
            if held > LARGEST_RECORD:
                raise too_long("An element", LARGEST_RECORD)
            chunk = source.stream.read(_CHUNK)
        parser.close()
    except etree.XMLSyntaxError as error:
        raise ScanError(
            f"Line {error.lineno} is not valid XML, is cut short, or is too long or too deeply nested. "
            "Export the file again."
        ) from None
    yield from (element for _, element in parser.read_events())


def local_name(element: Any) -> str:
    return element.tag.rpartition("}")[2]


def fields_of(element: Any) -> Fields:
    """Its attributes and its children, by their local names."""
    fields: Fields = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
    for child in element.iterchildren("{*}*"):
        name, has_children = local_name(child), len(child) > 0
        value = ("".join(child.itertext()) if has_children else child.text or "").strip()
        is_group = (has_children and not (child.text or "").strip()) or (child.attrib and not value)
        is_text = name in ("message", "comment_content")
        fields.setdefault(name, fields_of(child) if is_group and not is_text else value)
    return fields


def release(element: Any) -> None:
    """Frees an element that has been read, and those like it before it."""
    element.clear()
    previous = element.getprevious()
    if previous is not None and previous.tag == element.tag:
        element.getparent().remove(previous)
