"""Draws the weak-supervision curve from the results folder."""

from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from unbarb.errors import UnbarbError
from unbarb_training.comparison.results import read_results

_LANDMARKS = {"bilstm-seq": "BILSTM-SEQ, which learns from spans", "mark-nothing": "marking nothing"}


def plot_curve(results: Path, path: Path, recipe: str = "bilstm-are") -> None:
    points = [row for row in read_results(results, "curve") if row["recipe"].startswith(recipe)]
    if not points:
        raise UnbarbError(f"{results} holds no curve of {recipe}. Run `unbarb-train compare curve` first.")
    points.sort(key=lambda row: int(row["posts"]))
    posts, f1, low, high = (
        [float(row[name]) for row in points] for name in ("posts", "f1", "f1_low", "f1_high")
    )

    figure = Figure(figsize=(6.4, 3.4), layout="constrained")
    axes = figure.subplots()
    axes.fill_between(posts, low, high, alpha=0.2, linewidth=0)
    axes.plot(posts, f1, marker="o", label="BILSTM+ARE, with its 95% interval")
    for row in read_results(results, "spans"):
        if row["benchmark"] == "semeval" and row["recipe"] in _LANDMARKS:
            style = "--" if row["recipe"] == "bilstm-seq" else ":"
            axes.axhline(float(row["f1"]), color="dimgray", linestyle=style, label=_LANDMARKS[row["recipe"]])
    axes.set(xscale="log", xlabel="training posts, labelled only toxic or clean", ylabel="F1 on SemEval")
    axes.set_xticks(posts, [f"{count:,.0f}" for count in posts])
    axes.minorticks_off()
    axes.legend(frameon=False, loc="center right")
    # The same results then give the same file.
    with rc_context({"svg.hashsalt": "unbarb", "svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None})
