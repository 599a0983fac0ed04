"""Makes the zips for Chrome's and Firefox's stores. The same source always gives the same bytes."""

import argparse
import json
import sys
import zipfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "extension"
SHIPPED_SUFFIXES = {".js", ".json", ".html", ".css", ".svg", ".png"}


def manifest_for(browser: str) -> dict[str, Any]:
    manifest = json.loads((SOURCE / "manifest.json").read_text(encoding="utf-8"))
    # It fixes the id of an unpacked copy. Chrome's store gives an id of its own, and refuses a key.
    del manifest["key"]
    if browser == "firefox":
        # Firefox warns of these, where Chrome's store passes over what is Firefox's.
        del manifest["minimum_chrome_version"], manifest["background"]["service_worker"]
    return manifest


def source_files() -> dict[str, bytes]:
    paths = (path.relative_to(SOURCE) for path in SOURCE.rglob("*") if path.suffix in SHIPPED_SUFFIXES)
    return {
        path.as_posix(): (SOURCE / path).read_bytes()
        for path in paths
        if not any(part.startswith(".") for part in path.parts)
    }


def package(browser: str, folder: Path) -> Path:
    manifest = manifest_for(browser)
    files = source_files() | {
        "manifest.json": json.dumps(manifest, indent=2).encode() + b"\n",
        "LICENSE": (ROOT / "LICENSE").read_bytes(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    target = folder / f"unbarb-{manifest['version']}-{browser}.zip"
    with zipfile.ZipFile(target, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)  # Dated 1980, not now.
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return target


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/package-extension", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist", help="default: dist")
    folder = parser.parse_args().folder
    try:
        for browser in ("chrome", "firefox"):
            print(package(browser, folder))
    except OSError as error:
        sys.exit(f"Cannot use {error.filename}: {error.strerror}. Name a folder that you can write to.")


if __name__ == "__main__":
    main()
