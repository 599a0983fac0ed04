"""Exports the detector, and sets its thresholds."""

from pathlib import Path

from unbarb.detect.network import BAG, GRAPH
from unbarb.models.bundle import update_settings, write_manifest
from unbarb_training.data.corpus import Corpus
from unbarb_training.export.encoder import export_encoder
from unbarb_training.export.exits import CLOSED, tune_exits
from unbarb_training.export.stages import stage_file
from unbarb_training.export.tuning import UNTUNED, tune
from unbarb_training.systems.tagger import HEADS, WINDOW, load_model

_PASSAGE = {"tokens": 8, "margin": 3.5, "at_most": 1.0}


def export_tagger(model: Path, output: Path, name: str, corpus: Corpus, int8: bool = True) -> None:
    network = load_model(str(model))
    exit_layers = getattr(network.config, "exit_layers", [])
    export_encoder(network, model, output, int8, exit_layers)
    following = [GRAPH] * bool(exit_layers and (output / BAG).exists()) + list(map(stage_file, exit_layers))
    exits = [{"civil_below": CLOSED, "then": graph} for graph in following]
    reading = {"heads": HEADS, "window": WINDOW, "exits": exits, "passage": _PASSAGE}
    write_manifest(output, "detector", name, reading | UNTUNED)
    if exits:
        update_settings(output, {"exits": tune_exits(output, corpus)})
    update_settings(output, tune(output, corpus))
