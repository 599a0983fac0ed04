"""CAE-T5 on tiny data, where one word tells the toxic style from the civil one."""

import csv
from itertools import combinations
from statistics import fmean

import pytest
import torch
from transformers import T5ForConditionalGeneration

from unbarb import Rephraser
from unbarb_training.comparison.transfer import raw_rewriter
from unbarb_training.systems.cae_t5 import Row, cycle_loss

INSULTS = [
    f"{a} {b} idiot {c} {d}"
    for a, b, c, d in combinations(["park", "tax", "bus", "river", "road", "school"], 4)
]


@pytest.fixture(scope="module")
def bundle(unbarb_train, tiny_data, tiny_t5, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cae")
    (folder / "tiny.toml").write_text(
        f"system = 'cae_t5'\nbase = '{tiny_t5}'\nlearning_rate = 0.005\nbatch_tokens = 300\nsalience = 1\n"
        "mix = {wikipedia_toxic = 4000, wikipedia_clean = 4000}"
    )
    unbarb_train("train", folder / "tiny.toml", "--data", tiny_data, "--runs", folder)
    unbarb_train("export", folder / "tiny", folder / "bundle", "--data", tiny_data)
    return folder / "bundle"


def test_it_learns_to_change_style_with_no_pairs(bundle):
    rewrites = [set(text.split()) for text in map(raw_rewriter(bundle), INSULTS)]
    assert fmean("friend" in words and "idiot" not in words for words in rewrites) >= 0.8
    # A model that ignored its input would draw four in ten of its topics from it.
    pairs = zip(INSULTS, rewrites, strict=True)
    assert fmean(word in source for source, words in pairs for word in words - {"friend"}) >= 0.8


def test_the_rephraser_runs_its_bundle(bundle):
    rephraser = Rephraser(models=bundle)
    offered = [suggestion.text for text in INSULTS for suggestion in rephraser.rephrase(text).suggestions]
    assert rephraser.model == "tiny"
    assert any("friend" in text for text in offered)
    assert not any("idiot" in text for text in offered)


def test_the_comparison_has_a_row_for_each_system_and_kind_of_post(bundle, unbarb_train, tiny_data, tmp_path):
    folders = "--data", tiny_data, "--runs", tmp_path, "--results", tmp_path
    unbarb_train("compare", "transfer", bundle, bundle, *folders, "--quick")
    rows = csv.DictReader((tmp_path / "transfer.csv").read_text().splitlines())
    removed = {(row["posts"], row["system"]): float(row["spans removed"]) for row in rows}
    assert len(removed) == 3 * 6 + 1
    assert removed["parallel", "people"] == 100
    assert removed["ToxicSpans", "copied input"] == 0
    assert removed["ToxicSpans", "CAE-T5"] > 70


@pytest.mark.parametrize("bottleneck", [False, True])
@pytest.mark.parametrize("autocast", [False, True])
def test_the_cycle_loss_alone_reaches_the_encoder_and_the_decoder(tiny_t5, autocast, bottleneck):
    torch.manual_seed(0)
    model = T5ForConditionalGeneration.from_pretrained(tiny_t5)
    model.config.bottleneck = bottleneck
    with torch.autocast("cpu", torch.bfloat16, enabled=autocast):
        loss = cycle_loss(model, [Row([5, 6, 7, 8, 1], [], 20, 21), Row([5, 9, 1], [], 21, 20)])
    loss.backward()
    for stack in (model.encoder, model.decoder):
        assert stack.block[0].layer[-1].DenseReluDense.wi.weight.grad.abs().sum() > 0
