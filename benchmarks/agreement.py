"""Whether the float graphs that a GPU runs give the answers of the shipped int8 ones.

They run on the chosen device, so this checks a real GPU where there is one, and the derivation elsewhere.
"""

import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure
from benchmarks.setting import Setting
from unbarb import Detector, Rephraser
from unbarb.models.bundle import find_bundle, open_bundle, write_manifest
from unbarb.models.float_graph import derive_float_graph
from unbarb_training.metrics.spans import marked_offsets, post_scores


def agreement(setting: Setting) -> Iterator[Figure]:
    int8 = Detector(engine="onnx", device="cpu", models=setting.models)
    with TemporaryDirectory() as folder:
        yield from _detector_agreement(setting, int8, _float_bundle("detector", setting, Path(folder)))
        yield from _rephraser_agreement(setting, int8, _float_bundle("rephraser", setting, Path(folder)))


def _detector_agreement(setting: Setting, int8: Detector, float_bundle: Path) -> Iterator[Figure]:
    derived = Detector(engine="onnx", device=setting.device, models=float_bundle)
    texts = setting.posts[: setting.size(300)] + setting.clean_comments[: setting.size(100)]
    pairs = list(zip(int8.analyze_many(texts), derived.analyze_many(texts), strict=True))
    gaps = [abs(ours.score - theirs.score) for ours, theirs in pairs]
    same = mean(ours.toxic == theirs.toxic for ours, theirs in pairs)
    overlap = mean(post_scores(*map(marked_offsets, pair))[0] for pair in pairs)
    yield Figure(
        f"float on {derived.status.device}, {len(texts)} comments: same verdict", 100 * same, "%", at_least=95
    )
    yield Figure("  span F1 against int8's spans", 100 * overlap, at_least=95)
    yield Figure("  score difference, mean", mean(gaps), at_most=0.02)
    yield Figure("  score difference, largest", max(gaps))


def _rephraser_agreement(setting: Setting, detector: Detector, float_bundle: Path) -> Iterator[Figure]:
    int8 = Rephraser(detector=detector, device="cpu", models=setting.models)
    derived = Rephraser(detector=detector, device=setting.device, models=float_bundle)
    sentences = setting.rude_sentences[: setting.size(20)]
    pairs = [[[s.text for s in r.rephrase(text).suggestions] for r in (int8, derived)] for text in sentences]
    same = mean(ours[:1] == theirs[:1] for ours, theirs in pairs)
    yield Figure(
        f"float rephraser, {len(sentences)} sentences: same first suggestion", 100 * same, "%", at_least=70
    )


def _float_bundle(kind: str, setting: Setting, parent: Path) -> Path:
    bundle = open_bundle(find_bundle(kind, setting.models))
    copy = shutil.copytree(bundle.folder, parent / kind)
    for graph in copy.glob("*.onnx"):
        graph.write_bytes(derive_float_graph(graph))
    write_manifest(copy, kind, bundle.name, bundle.settings)
    return copy
