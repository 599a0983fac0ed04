"""CAE-T5 on tiny data, where one word tells the toxic style from the civil one."""

import csv

import pytest
import torch
from transformers import T5ForConditionalGeneration

from unbarb import Rephraser
from unbarb_training.comparison.transfer import raw_rewriter
from unbarb_training.systems.cae_t5 import Row, cycle_loss


@pytest.fixture(scope="module")
def bundle(unbarb_train, tiny_data, tiny_t5, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cae")
    (folder / "tiny.toml").write_text(
        f"system = 'cae_t5'\nbase = '{tiny_t5}'\nlearning_rate = 0.01\nbatch_tokens = 300\nsalience = 1\n"
        "mix = {wikipedia_toxic = 1200, wikipedia_clean = 1200}"
    )
    unbarb_train("train", folder / "tiny.toml", "--data", tiny_data, "--runs", folder)
    unbarb_train("export", folder / "tiny", folder / "bundle", "--data", tiny_data)
    return folder / "bundle"


def test_it_learns_to_change_style_with_no_pairs(bundle):
    rewrite = raw_rewriter(bundle)
    for source in ("park tax idiot bus river", "idiot road school budget market"):
        words = rewrite(source).split()
        assert "friend" in words and "idiot" not in words
        assert len(set(words) & set(source.split())) >= 3


def test_the_rephraser_runs_its_bundle(bundle):
    rephraser = Rephraser(models=bundle)
    answer = rephraser.rephrase("park tax idiot bus river")
    assert rephraser.model == "tiny"
    assert answer.suggestions and "idiot" not in answer.suggestions[0].text


def test_the_comparison_has_a_row_for_each_system_and_kind_of_post(bundle, unbarb_train, tiny_data, tmp_path):
    folders = "--data", tiny_data, "--runs", tmp_path, "--results", tmp_path
    unbarb_train("compare", "transfer", bundle, *folders, "--quick")
    rows = csv.DictReader((tmp_path / "transfer.csv").read_text().splitlines())
    removed = {(row["posts"], row["system"]): float(row["spans removed"]) for row in rows}
    assert len(removed) == 3 * 5 + 1
    assert removed["parallel", "people"] == 100
    assert removed["ToxicSpans", "copied input"] == 0
    assert removed["ToxicSpans", "CAE-T5"] > 90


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
