import csv
import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.moderate.fakes import read, texts
from unbarb.moderate.comment import ScanError

TEXTS = ["You’re an idiot, really; go away", 'He said "hi"\nand left', "Thanks for the café tip", "a|b\tc"]


def table(header=("id", "text", "author"), comments=TEXTS, **dialect):
    file = io.StringIO()
    rows = [(number, text, "José") for number, text in enumerate(comments, 1)]
    csv.writer(file, **{"lineterminator": "\n"} | dialect).writerows([header, *rows])
    return file.getvalue()


SAVED_FORMS = {
    "bom": table().encode("utf-8-sig"),
    "crlf": table(lineterminator="\r\n"),
    "doubled cr": table(lineterminator="\r\r\n"),
    "utf-16": table(delimiter="\t").encode("utf-16"),
    "windows-1252": table(delimiter=";").encode("cp1252"),
    "pipes": table(delimiter="|"),
    "all quoted": table(quoting=csv.QUOTE_ALL),
    "gzip": gzip.compress(table().encode("utf-16")),
    "sep line": "sep=;\n" + table(delimiter=";"),
    "title": "Forum export, May; all boards\n\n" + table(delimiter=";"),
    "title named like the column": "Comment\n" + table(),
    "padded title": "Comments,,\n,,\n" + table(),
    "facts above": "Exported:,2026-05-01,\nSubject,Comments,\n,,\n" + table(),
    "empty rows": "\n" + table().replace("José\n", "José\n\n,,\n  \n"),
    "padded columns": table(lineterminator=",,\n"),
    "Comment": table(("ID", "Comment", "Author")),
    "spaces and capitals": table(("id", " TEXT ", "author")),
    "camel case": table(("commentId", "commentBody", "commentAuthor")),
    "unnamed index": table(("", "text", "author")),
    "a count named comments": table(("comments", "review", "author")),
}


@pytest.mark.parametrize("name", ["comments.csv", "COMMENTS.TXT", "standard input"])
@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_table_as_people_save_it_reads_like_the_clean_one(form, name):
    rows, _ = read(SAVED_FORMS[form], name)
    assert [list(row.fields.values()) for row in rows] == [
        [str(number), text, "José"] for number, text in enumerate(TEXTS, 1)
    ]
    assert [row.text for row in rows] == TEXTS


@given(
    st.lists(st.text("ab ,;\"\t|\n\r=é😀\0\\'", max_size=12), min_size=1, max_size=6),
    st.sampled_from(",;\t|"),
)
def test_any_comment_survives_any_separator(comments, separator):
    assert texts(table(comments=comments, delimiter=separator, lineterminator="\r\n")) == comments


@given(
    st.lists(st.sampled_from([*',;"\t\n\r []{}:1\0\\', "text", "é"]), max_size=25),
    st.sampled_from(["a.csv", "-"]),
)
def test_any_file_is_read_or_explained(pieces, name):
    try:
        rows, _ = read("".join(pieces), name)
    except ScanError as error:
        assert str(error).endswith((".", "-"))
    else:
        assert [row.line for row in rows] == sorted(row.line for row in rows)


def test_one_column_needs_no_quotes_around_commas():
    data = 'Comment\nnice post, thanks\n"two\nlines"\n"Well" he said, twice\n'
    assert texts(data) == ["nice post, thanks", "two\nlines", '"Well" he said, twice']


def test_spaces_after_the_separators():
    assert texts('id, text\n1, "well, no"\n2, fine\n') == ["well, no", "fine"]


def test_tsv_with_no_quoting():
    assert texts('id\ttext\n1\t"Well" he said\n2\t"unclosed\n3\tfine\n', "a.tsv") == [
        '"Well" he said',
        '"unclosed',
        "fine",
    ]


def test_the_user_is_told_of_a_title_a_legacy_encoding_and_short_rows():
    _, notes = read("Export\n\nid,text,author\n1,café\n".encode("cp1252"))
    assert ["Windows-1252" in notes[0], "line 3" in notes[1], "line 4" in notes[2]] == [True] * 3


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("id,words\n1,some long words\n", "--column.*'words', 'id'"),
        ("who,type,words\nbob,comment,you idiot\nal,comment,hello\n", "--column.*'words'"),
        ("Comments,\nid,words\n1,hello\n2,hi\n", "--column.*'words'"),
        ("Comments\nid,words\n1,hello\n2,hi\n", "--column.*'words'"),
        ("1,nice post\n2,you idiot\n", "no header row"),
        ("great post\nyou idiot\n", "no header row"),
        ("text,body\na,b\n", "Several.*'text', 'body'"),
        ("text,text\na,b\n", r"Several.*'text \(2\)'"),
        (b"PK\x03\x04\x14\x00", "cut short"),
        (b"\xd0\xcf\x11\xe0", "Save the sheet as"),
        ("id,text\n", "No comments"),
        ("", "No comments"),
        ("<?xml version='1.0'?>\n<feed/>", "XML"),
        (gzip.compress(table().encode())[:-12], "cut short"),
        (table().encode("utf-16-le"), "--encoding utf-16-le"),
        (table().encode("utf-16")[:-1], "cut short"),
    ],
)
def test_a_file_that_cannot_be_understood_says_why(data, message):
    with pytest.raises(ScanError, match=message):
        read(data)


def test_column_and_encoding_override():
    assert texts("Title\nid;Слова\n1;дурак\n".encode("cp1251"), column="слова", encoding="cp1251") == [
        "дурак"
    ]
    assert texts(table().encode("utf-8-sig"), column="id", encoding="utf-8") == ["1", "2", "3", "4"]
    with pytest.raises(ScanError, match=r"no column 'nope'.*'text'"):
        read(table(), column="nope")
    with pytest.raises(ScanError, match="no encoding named"):
        read(table(), encoding="klingon")


@pytest.mark.parametrize(
    ("bad_row", "cause"),
    [
        (b'2,bob,"never closed', "quote"),
        (b"2,bob,well, you idiot", "needs quotes"),
        (b"2,bob", "not 'text'"),
        (b'2,bob,"' + b"long\n" * 30_000 + b'"', "150,000 characters"),
    ],
    ids=["quote", "wide", "short", "oversized"],
)
def test_a_bad_row_has_its_line_and_costs_no_other(bad_row, cause):
    rows, _ = read('id,author,text\n1,al,"it’s\nfine"\n'.encode() + bad_row + b'\n3,cy,ok\n4,di,"a, b"\n')
    assert [row.text for row in rows] == ["it’s\nfine", "", "ok", "a, b"]
    assert rows[1].line == 4
    assert cause in rows[1].problem
    assert "bob" in str(rows[1].fields)


def test_tsv_with_quoting_keeps_its_line_breaks():
    assert texts('id\ttext\n1\t"two\nlines"\n2\t"said ""hi"""\n', "a.tsv") == ["two\nlines", 'said "hi"']


def test_a_one_column_unicode_text_sheet():
    comments = [f'Line {n}\nand a "second", too' for n in range(300)]
    file = io.StringIO()
    csv.writer(file, delimiter="\t").writerows([["Comments"], *([each] for each in comments)])
    assert texts(file.getvalue().encode("utf-16"), "a.txt") == comments


@pytest.mark.parametrize("name", ["a.txt", "standard input"])
@pytest.mark.parametrize("first", ["Nice post, thanks", "[deleted]", '"Quoted', "{sigh}", "hello"])
def test_plain_text_is_a_comment_a_line(first, name):
    lines = [first, "Well, no", "text", "Sorry, comment"]
    assert texts("\r\n\r\n".join(lines), name) == lines
