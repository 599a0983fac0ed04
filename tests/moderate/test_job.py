import csv
import json
import os
from itertools import count, islice
from pathlib import Path

import pytest

from tests.moderate.fakes import FakeDetector, fake_scan
from unbarb.moderate.comment import Comment, ScanError
from unbarb.moderate.scanning import scan_rows
from unbarb.moderate.writing.outputs import Extras


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def read_lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_every_row_and_field_is_kept_in_order(tmp_path):
    rows = [
        {"n": n, "text": f"{n} idiot" if n % 3 else "a\u2028\ud83d", "x": {"y": [n]}} for n in range(1500)
    ]
    fake_scan(lines(*rows), output=tmp_path / "out.jsonl")
    written = read_lines(tmp_path / "out.jsonl")
    assert [row.pop("unbarb")["toxic"] for row in written] == [n % 3 > 0 for n in range(1500)]
    assert written == rows


def test_results_come_before_the_input_ends():
    numbers = count(1)
    results = scan_rows((Comment("hello", line=line) for line in numbers), FakeDetector(), "medium")
    assert [result.comment.line for result in islice(results, 3)] == [1, 2, 3]
    assert next(numbers) < 500 * os.cpu_count()


def test_only_toxic_with_a_mask_and_rephrases(tmp_path):
    data = lines({"text": "fine"}, {"text": "😀 you idiot"}, {"text": "I will kill you"})
    fake_scan(data, output=tmp_path / "out.jsonl", only_toxic=True, extras=Extras(True, True))
    insult, threat = (row["unbarb"] for row in read_lines(tmp_path / "out.jsonl"))
    assert (insult["masked"], threat["masked"]) == ("😀 you *****", "I will **** ***")
    assert insult["rephrasing"]["suggestions"] == [
        {"text": "😀 you friend", "edits": [{"start": 6, "end": 11, "replacement": "friend"}]}
    ]
    assert threat["rephrasing"] == {"suggestions": [], "reason": "no_civil_version", "notice": None}


def test_the_rephrasers_notice_is_in_csv_and_on_standard_error(tmp_path, capsys):
    data = lines({"text": "you idiot"}, {"text": "idiot, at length"})
    fake_scan(data, output=tmp_path / "out.csv", extras=Extras(rephrasing=True))
    assert [row["unbarb_notice"] for row in read_csv(tmp_path / "out.csv")] == ["", "There was not time."]
    assert "Line 2: There was not time." in capsys.readouterr().err


def test_the_last_columns_give_the_language_and_whether_it_was_read(tmp_path, capsys):
    data = lines(*({"text": text} for text in ["Hello", "Hola idiot", "Hola, idiot", "Merhaba"]))
    fake_scan(data, output=tmp_path / "out.csv", extras=Extras(rephrasing=True))
    rows = read_csv(tmp_path / "out.csv")
    assert list(rows[0])[-3:] == ["unbarb_notice", "unbarb_language", "unbarb_checked"]
    assert [[row[f"unbarb_{name}"] for name in ("english", "language", "checked")] for row in rows] == [
        ["true", "en", "true"],
        ["false", "es", "true"],
        ["false", "es", "true"],
        ["false", "tr", "false"],
    ]
    said = capsys.readouterr().err
    assert "3 not in English, 1 not checked" in said
    assert said.count("Only English is rephrased.") == 1


def test_the_outputs_have_the_category_the_severity_and_what_is_quoted(tmp_path):
    data = lines({"text": "> you idiot\nPlease stop."}, {"text": "idiot, send nudes"})
    for name in ("out.jsonl", "out.csv"):
        fake_scan(data, output=tmp_path / name, extras=Extras(masked=True))
    quoting, rude = (row["unbarb"] for row in read_lines(tmp_path / "out.jsonl"))
    assert (quoting["toxic"], quoting["category"], quoting["quoted"][0]["text"]) == (False, None, "idiot")
    assert quoting["masked"] == "> you *****\nPlease stop."
    assert (rude["category"], rude["severity"]) == ("sexual", 0.79)
    names = ("category", "severity", "sexual", "quoted")
    assert [[row[f"unbarb_{name}"] for name in names] for row in read_csv(tmp_path / "out.csv")] == [
        ["", "0.004", "0.0", "idiot"],
        ["sexual", "0.79", "0.55", ""],
    ]


def test_an_unreadable_row_stays_in_the_output_and_is_reported(tmp_path, capsys):
    totals = fake_scan('{"text": "a"}\n{"text": "secret\n{"text": "b"}\n', output=tmp_path / "out.jsonl")
    _, bad, _ = read_lines(tmp_path / "out.jsonl")
    assert (bad["raw"], bad["unbarb"]["line"], totals.unreadable) == ('{"text": "secret', 2, 1)
    errors = capsys.readouterr().err
    assert "Line 2 was not scanned" in errors
    assert "secret" not in errors


def test_an_earlier_result_is_kept_beside_the_new_one(tmp_path):
    fake_scan(lines({"text": "idiot", "unbarb": "old"}), output=tmp_path / "out.jsonl")
    [row] = read_lines(tmp_path / "out.jsonl")
    assert (row["unbarb (2)"], row["unbarb"]["toxic"]) == ("old", True)


@pytest.mark.parametrize("formula", ["=1+1 idiot", "+1+1", "-1+1", "@SUM(A1)", "\t=1", " =1"])
def test_a_formula_stays_text_in_csv(tmp_path, formula):
    data = lines({"text": formula, formula: "-5"})
    fake_scan(data, output=tmp_path / "out.csv", extras=Extras(True, True))
    [row] = read_csv(tmp_path / "out.csv")
    assert (row["text"], row[f"'{formula}"]) == (f"'{formula}", "-5")
    assert row["unbarb_masked"].startswith("'")
    assert row["unbarb_rephrased"] in ("", "'=1+1 friend")


def test_csv_has_a_column_for_a_field_that_comes_late(tmp_path):
    fake_scan(
        lines(*[{"text": "a"}] * 300, {"text": "é idiot", "late": {"a": 1}}), output=tmp_path / "out.csv"
    )
    last = read_csv(tmp_path / "out.csv")[-1]
    assert list(last)[:4] == ["text", "late", "unbarb_score", "unbarb_toxic"]
    assert [last[name] for name in ("text", "late", "unbarb_toxic", "unbarb_words", "unbarb_spans")] == [
        *("é idiot", '{"a": 1}', "true", "idiot", "[[2, 7]]")
    ]


def test_a_scan_that_fails_leaves_the_earlier_files_alone(tmp_path):
    for name in ("out.csv", "report.html"):
        (tmp_path / name).write_text("earlier")
    with pytest.raises(ScanError, match="not valid JSON"):
        data = "[" + '{"text": "a"},' * 2000 + "oops]"
        fake_scan(data, "a.json", output=tmp_path / "out.csv", report=tmp_path / "report.html")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier", "earlier"]


@pytest.mark.parametrize("locked", ["out.csv", "report.html"])
def test_one_file_that_cannot_be_replaced_leaves_both_alone(tmp_path, monkeypatch, locked):
    replace = Path.replace

    def refuse(source, destination):
        if source.suffix == ".partial" and destination.name == locked:
            raise PermissionError(13, "In use")
        return replace(source, destination)

    for name in ("out.csv", "report.html"):
        (tmp_path / name).write_text("earlier")
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(ScanError, match=f"Cannot replace .*{locked}: In use"):
        fake_scan(lines({"text": "a"}), output=tmp_path / "out.csv", report=tmp_path / "report.html")
    assert [(tmp_path / name).read_text() for name in ("out.csv", "report.html")] == ["earlier"] * 2
    assert len(list(tmp_path.glob(".*.partial"))) == 2


@pytest.mark.parametrize("shape", ["{}\n{}\n", "[{}, {}]"])
def test_numbers_come_out_as_they_went_in(tmp_path, shape):
    numbers = f"[1e999, 1.10, 1E5, -0, 0.0000001, 0.1234567890123456789012, {'9' * 5000}, NaN, -Infinity]"
    row = f'{{"text": "a", "n": {numbers}}}'
    for name in ("out.jsonl", "out.csv"):
        fake_scan(shape.format(row, row), "a.json", output=tmp_path / name)
        assert (tmp_path / name).read_text("utf-8").count(numbers) == 2


def test_offsets_are_into_the_text_that_a_reader_sees(tmp_path):
    row = {"comment_ID": 4, "comment_author": "al", "comment_content": "<p>You&#39;re an <b>id</b>iot</p>"}
    fake_scan(lines(row), output=tmp_path / "out.jsonl")
    [written] = read_lines(tmp_path / "out.jsonl")
    result = written.pop("unbarb")
    assert written == row
    assert (result["text"], result["id"], result["author"]) == ("You're an idiot", "4", "al")
    assert (result["spans"][0]["start"], result["spans"][0]["end"]) == (10, 15)


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_a_scans_own_output_is_scanned_as_its_input_was(tmp_path, name):
    fake_scan(lines({"post_text": "idiot"}, {"post_text": "fine"}), output=tmp_path / name)
    totals = fake_scan((tmp_path / name).read_bytes(), name, output=tmp_path / "again.jsonl")
    assert (totals.scanned, totals.toxic, totals.unreadable) == (2, 1, 0)
