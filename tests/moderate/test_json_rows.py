import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.moderate.fakes import read, texts
from unbarb.moderate.columns import flatten, role_values
from unbarb.moderate.json_stream import JsonStream
from unbarb.moderate.rows import ScanError

ROWS = [
    {"id": 1, "Body": "you idiot 😀", "user": {"name": "al"}},
    {"id": 2**70, "Body": "a\u2028b", "x": [1.5]},
]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\r\n\r\n" for row in ROWS)
FORMS = {
    "lines": LINES,
    "lines in utf-16": LINES.encode("utf-16"),
    "list": json.dumps(ROWS),
    "indented list with a bom": json.dumps(ROWS, indent=2).encode("utf-8-sig"),
    "one after another": "\n".join(json.dumps(row, indent=2) for row in ROWS),
    "envelope": json.dumps({"message": "ok", "tags": [{"id": 1}], "data": {"comments": ROWS}}),
    "two lists": json.dumps({"posts": ROWS[:1], "replies": ROWS[1:]}, indent=1),
}


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "standard input"])
@pytest.mark.parametrize("form", FORMS)
def test_every_shape_gives_the_same_rows(form, name):
    rows, _ = read(FORMS[form], name)
    assert [(row.fields, row.text) for row in rows] == [(row, row["Body"]) for row in ROWS]


@pytest.mark.parametrize(
    "document",
    [
        ["hello"],
        {"text": "hello", "tags": ["a"]},
        {"comments": ["hello"]},
        {"data": {"children": [{"kind": "t1", "data": {"body": "hello", "body_html": "<p>"}}]}},
        [{"content": {"rendered": "hello"}, "post": 5}],
        [{"text": "hello", "parent": {"text": "other"}}],
    ],
)
def test_the_text_is_found(document):
    assert texts(json.dumps(document), "a.json") == ["hello"]


def test_a_nested_column_can_be_named():
    assert texts('[{"text": "a", "parent": {"text": "b"}}]', "a.json", column="parent.text") == ["b"]


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "standard input"])
def test_bad_lines_are_reported_and_the_rest_are_read(name):
    lines = ['{"text": "cut', '{"text": "a"}', '{"text": null}', "7", '{"other": 1}', '{"text": ["a"]}']
    lines += ['{"text": "a", "deep": ' + "[" * 400 + "]" * 400 + "}", '{"text": 12}']
    rows, _ = read("\n".join(lines), name)
    assert [row.line for row in rows if row.problem] == [1, 4, 5, 6, 7]
    assert [row.text for row in rows if not row.problem] == ["a", "", "12"]


def test_a_bad_element_of_a_list_has_its_line():
    rows, _ = read('[\n {"text": "a"},\n\n {"id": 2}\n]', "a.json")
    assert [(row.line, row.problem) for row in rows] == [(2, None), (4, "It has no 'text' field.")]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ('[\n{"text": "a"},\n{"text": oops},\n{"text": "the rest of the file"}]', "Line 3 is not valid JSON"),
        ('[\n{"text": "a"}', "ends too soon"),
        ('{"rows": [{"id": 1, "words": "hello"}]}', "--column.*'words'"),
        ('{"rows": [[1, "hello"]]}', "No list of comments"),
    ],
)
def test_a_document_that_cannot_be_read_says_why(data, message):
    with pytest.raises(ScanError, match=message):
        read(data, "a.json")


def test_nested_replies_are_not_passed_over_in_silence():
    _, notes = read('[{"body": "a", "replies": [{"body": "you idiot"}]}]', "a.json")
    assert "'replies'" in notes[0]


class Trickle(io.StringIO):
    def read(self, size):
        return super().read(3)


@given(st.lists(st.one_of(st.integers(), st.floats(allow_nan=False), st.dictionaries(st.text(), st.text()))))
def test_values_cut_by_the_buffer_are_read_whole(values):
    stream = JsonStream(Trickle(json.dumps(values, indent=1)))
    assert [stream.value()[0] for _ in stream.elements()] == values


def test_author_and_link_are_the_comments_own():
    flat = flatten(
        {"user": {"login": "al", "url": "https://a.example/al"}, "html_url": "https://a.example/1"}
    )
    assert (role_values(flat, "author"), role_values(flat, "url")) == (["al"], ["https://a.example/1"])
