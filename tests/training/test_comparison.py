"""The measures, tables and plot of docs/comparison.md."""

import csv
import shutil
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from unbarb.detect.heads import read_heads
from unbarb.detect.windows import Window
from unbarb_training.comparison.agreement import cohens_kappa
from unbarb_training.comparison.results import read_results, record
from unbarb_training.comparison.tables import fill_tables
from unbarb_training.comparison.transfer import is_removed
from unbarb_training.recipe import load_span_recipe

ROOT = Path(__file__).parents[2]


def test_the_docs_tables_are_those_of_the_results(unbarb_train, tmp_path):
    document = shutil.copy(ROOT / "docs/comparison.md", tmp_path / "comparison.md")
    unbarb_train("compare", "report", document, "--results", ROOT / "results")
    assert document.read_bytes() == (ROOT / "docs/comparison.md").read_bytes()
    assert b"no result yet" not in document.read_bytes()
    assert "BILSTM+ARE" in (tmp_path / "weak-supervision.svg").read_text(encoding="utf-8")


def test_every_row_names_a_recipe():
    names = {row["recipe"] for row in read_results(ROOT / "results", "published_spans")} - {"", "shipped"}
    assert {load_span_recipe(name).name for name in names} == names


def test_a_table_averages_the_splits_and_a_new_result_replaces_the_old(tmp_path):
    shutil.copy(ROOT / "results/published_spans.csv", tmp_path)
    for split, f1 in (("raters-1", "99"), ("raters-2", "12"), ("raters-1", "10"), ("semeval", "50")):
        record(tmp_path, "spans", {"benchmark": split, "recipe": "rand", "f1": f1}, ["benchmark", "recipe"])
    table = fill_tables("above\n<!-- table: raters -->\nstale\n<!-- end -->\nbelow", tmp_path)
    assert "| RAND (`rand`) | 11.0 ± 1.4 |" in table
    assert table.startswith("above\n") and table.endswith("\nbelow") and "stale" not in table


def test_the_curve_trains_on_ever_more_posts(unbarb_train, tiny_data, tmp_path):
    recipe = tmp_path / "weak.toml"
    recipe.write_text(
        "system = 'bilstm_are'\nbatch_tokens = 100\nmix = {benchmark = 64, wikipedia_clean = 64}"
    )
    unbarb_train("compare", "curve", recipe, "--data", tiny_data, "--runs", tmp_path, "--results", tmp_path)
    rows = csv.DictReader((tmp_path / "curve.csv").read_text().splitlines())
    assert [int(row["posts"]) for row in rows] == [4, 8, 16, 32, 64, 128]


def test_raters_who_mark_the_same_span_agree_fully(unbarb_train, tiny_data, tmp_path):
    unbarb_train("compare", "raters", "--data", tiny_data, "--results", tmp_path)
    assert {row["kappa"] for row in read_results(tmp_path, "agreement")} == {"1.00"}
    majority = read_results(tmp_path, "span_counts")[0]
    assert (majority["posts"], majority["empty"], majority["two"]) == ("209", f"{100 * 5 / 209:.1f}", "0.0")


def test_kappa_is_scikit_learns():
    rng = np.random.default_rng(0)
    for first, second in rng.random((20, 2, 30)) < 0.3:
        assert cohens_kappa(first, second) == pytest.approx(cohen_kappa_score(first, second))
    assert cohens_kappa(np.zeros(3, bool), np.zeros(3, bool)) == 1


@pytest.mark.parametrize(
    ("span", "rewrite", "removed"),
    [("IDIOT", "You idiot!", False), ("ass", "A class act", True), ("shut up", "Shut, up.", False)],
)
def test_a_span_is_removed_when_its_words_are_gone(span, rewrite, removed):
    assert is_removed(span, rewrite) == removed


def test_start_and_end_heads_mark_the_words_between_them_and_none_after_an_unclosed_start():
    logits = np.full((10, 2), -9.0)
    logits[[2, 6, 8], 0] = logits[[4, 6], 1] = 9
    window = Window(np.zeros(10, int), np.arange(8))
    where = read_heads(8, [window], [logits], {"start": 0, "end": 1}).where
    assert np.flatnonzero(where > 0).tolist() == [1, 2, 3, 5]
