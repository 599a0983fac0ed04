"""Exports the three-headed detector, and sets its thresholds."""

from pathlib import Path

from unbarb.models.bundle import write_manifest
from unbarb_training.data.corpus import Corpus
from unbarb_training.export.encoder import export_encoder
from unbarb_training.export.tuning import UNTUNED, tune
from unbarb_training.systems.tagger import HEADS, WINDOW, load_model


def export_tagger(model: Path, output: Path, name: str, corpus: Corpus, int8: bool = True) -> None:
    export_encoder(load_model(str(model)), model, output, int8)
    settings = {"heads": HEADS, "window": WINDOW, **UNTUNED}
    write_manifest(output, "detector", name, settings)
    write_manifest(output, "detector", name, {**settings, **tune(output, corpus)})
