import json

import pytest

from unbarb.errors import BundleError
from unbarb.models.bundle import SHIPPED, find_bundle, open_bundle, write_manifest


@pytest.fixture
def bundle(tmp_path):
    folder = tmp_path / "mine"
    folder.mkdir()
    (folder / "model.onnx").write_bytes(b"weights")
    write_manifest(folder, "detector", "mine", {"size": 1})
    return folder


def test_models_may_be_a_bundle_or_a_folder_of_them(bundle):
    assert find_bundle("detector", bundle) == find_bundle("detector", bundle.parent) == bundle
    assert find_bundle("rephraser", bundle) == SHIPPED / "rephraser"
    assert open_bundle(bundle).settings == {"size": 1}


def test_a_folder_with_no_bundle_is_an_error_not_the_shipped_model(tmp_path):
    with pytest.raises(BundleError, match="holds no model bundle"):
        find_bundle("detector", tmp_path)


def test_a_truncated_file_is_named(bundle):
    (bundle / "model.onnx").write_bytes(b"weig")
    with pytest.raises(BundleError, match=r"model\.onnx is truncated or damaged"):
        open_bundle(bundle)


def test_a_later_format_asks_for_an_upgrade(bundle):
    manifest = json.loads((bundle / "manifest.json").read_text())
    (bundle / "manifest.json").write_text(json.dumps({**manifest, "format": 99}))
    with pytest.raises(BundleError, match="Upgrade unbarb"):
        open_bundle(bundle)


@pytest.mark.parametrize("kind", ["detector", "rephraser", "fallback"])
def test_shipped_bundles_are_whole_and_have_a_card(kind):
    assert open_bundle(SHIPPED / kind).kind == kind
    assert (SHIPPED / kind / "README.md").read_text(encoding="utf-8").startswith("# ")
