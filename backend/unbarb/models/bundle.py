"""A bundle is a folder: weights, a model card, and a manifest with the settings and checksums."""

import hashlib
import json
from collections.abc import Collection
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec

from unbarb.errors import BundleError

FORMAT_VERSION = 3
MANIFEST = "manifest.json"
MODEL_CARD = "README.md"
SHIPPED = Path(__file__).parent.parent / "bundles"
# Each kind of bundle, and a file that gives it away.
_TELLING_FILES = {
    "detector": "model.onnx",
    "languages": "commonest.json",
    "rephraser": "encoder.onnx",
    "fallback": "svm.json",
}

ModelsFolder = str | PathLike[str] | None
Shape = TypeVar("Shape")


class _Version(msgspec.Struct):
    format: int


class _Manifest(_Version):
    kind: Literal["detector", "languages", "rephraser", "fallback"]
    name: str
    settings: dict[str, Any]
    files: dict[str, str]


@dataclass(frozen=True)
class Bundle:
    folder: Path
    kind: str
    name: str
    settings: dict[str, Any]
    checksums: dict[str, str]

    def file(self, name: str) -> Path:
        if name not in self.checksums:
            raise self.damaged(f"it lists no {name}")
        return self.folder / name

    def read_settings(self, shape: type[Shape]) -> Shape:
        try:
            return msgspec.convert(self.settings, shape, str_keys=True)
        except msgspec.ValidationError as error:
            raise self.damaged(f"in the settings of a {self.kind}: {error}") from None

    def damaged(self, cause: str) -> BundleError:
        return _damaged(self.folder, cause)


def find_bundle(kind: str, models: ModelsFolder = None) -> Path:
    """The folder of the `kind` (detector, languages, rephraser or fallback) bundle to use.

    `models` is one bundle, or a folder of bundles named by kind. Kinds that it lacks are the shipped ones.
    """
    if models is None:
        return SHIPPED / kind
    root = Path(models)
    if (root / MANIFEST).is_file():
        return root if _read_manifest(root).kind == kind else SHIPPED / kind
    if not any(root.glob(f"*/{MANIFEST}")):
        raise BundleError(f"{root} holds no model bundle. Name a folder that `unbarb-train export` wrote.")
    for manifest in sorted(root.glob(f"*/{MANIFEST}"), key=lambda path: path.parent.name != kind):
        if (found := _read_manifest(manifest.parent).kind) == kind:
            return manifest.parent
        if manifest.parent.name == kind:
            raise BundleError(f"{manifest.parent} holds a {found}. Put a {kind} there, or rename the folder.")
    return SHIPPED / kind


def open_bundle(folder: Path, only: Collection[str] | None = None) -> Bundle:
    """Read a bundle's manifest and check its files against it: all, or `only` those that are to be used."""
    manifest = _read_manifest(folder)
    files = {name: checksum for name, checksum in manifest.files.items() if only is None or name in only}
    for name, checksum in files.items():
        if not (folder / name).is_file():
            raise BundleError(f"{folder / name} is missing. {_repair(folder)}")
        if _sha256(folder / name) != checksum:
            raise BundleError(f"{folder / name} is truncated or damaged (wrong checksum). {_repair(folder)}")
    return Bundle(folder, manifest.kind, manifest.name, manifest.settings, files)


def bundle_name(folder: Path) -> str | None:
    """The name in the manifest, without reading the weights."""
    try:
        return _read_manifest(folder).name
    except BundleError:
        return None


def write_manifest(folder: Path, kind: str, name: str, settings: dict[str, Any]) -> None:
    """Make `folder` a bundle. The model card has no checksum, so that it can be edited."""
    files = {
        path.name: _sha256(path)
        for path in sorted(folder.iterdir())
        if path.is_file() and path.name not in (MANIFEST, MODEL_CARD)
    }
    manifest = {"format": FORMAT_VERSION, "kind": kind, "name": name, "settings": settings, "files": files}
    _write(folder, manifest)


def update_settings(folder: Path, changes: dict[str, Any]) -> None:
    """Replace those settings, and leave the rest of the manifest as it is."""
    manifest = _read_manifest(folder)
    manifest.settings |= changes
    _write(folder, msgspec.to_builtins(manifest))


def _write(folder: Path, manifest: dict[str, Any]) -> None:
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")


def _read_manifest(folder: Path) -> _Manifest:
    path = folder / MANIFEST
    try:
        fields = json.loads(path.read_bytes())
        if (version := msgspec.convert(fields, _Version).format) > FORMAT_VERSION:
            raise BundleError(
                f"{path} has format {version}, and this unbarb reads up to {FORMAT_VERSION}. Upgrade unbarb."
            )
        manifest = msgspec.convert(fields, _Manifest)
    except OSError as error:
        raise BundleError(f"Cannot read {path}: {error.strerror}. {_repair(folder)}") from None
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise _damaged(folder, str(error)) from None
    kinds = [kind for kind, name in _TELLING_FILES.items() if name in manifest.files]
    if kinds and manifest.kind not in kinds:
        raise _damaged(folder, f"its kind is {manifest.kind}, but its files are a {kinds[0]}'s")
    return manifest


def _damaged(folder: Path, cause: str) -> BundleError:
    return BundleError(f"{folder / MANIFEST} is damaged ({cause}). {_repair(folder)}")


def _repair(folder: Path) -> str:
    return "Reinstall unbarb." if folder.parent == SHIPPED else "Export or copy the bundle again."


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
