"""`scripts/package-extension`, and the promises that the manifest makes."""

import json
import os
import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def package(folder):
    command = [ROOT / "scripts/package-extension", folder]
    return subprocess.run(
        command, env=os.environ | {"PYTHON": sys.executable}, capture_output=True, text=True
    )


def manifest_of(path):
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read("manifest.json"))


@pytest.fixture(scope="module")
def zips(tmp_path_factory):
    chrome, firefox = map(Path, package(tmp_path_factory.mktemp("zips")).stdout.splitlines())
    return {"chrome": chrome, "firefox": firefox}


@pytest.mark.parametrize("browser", ["chrome", "firefox"])
def test_web_ext_lint_passes(zips, browser):
    command = [ROOT / "node_modules/.bin/web-ext", "lint", "--output=json", f"--source-dir={zips[browser]}"]
    lint = subprocess.run(command, env=os.environ | {"NO_UPDATE_NOTIFIER": "1"}, capture_output=True)
    assert json.loads(lint.stdout)["errors"] == []
    assert lint.returncode == 0


def test_each_zip_has_the_whole_extension_and_no_key(zips):
    source = ROOT / "extension"
    files = {path.relative_to(source).as_posix() for path in source.rglob("[!.]*") if path.is_file()}
    for path in zips.values():
        with zipfile.ZipFile(path) as archive:
            assert set(archive.namelist()) == files | {"LICENSE"}
        manifest = manifest_of(path)
        assert set(re.findall(r'"(\w+/[\w/-]+\.\w+)"', json.dumps(manifest))) <= files
        assert "key" not in manifest
        assert len(manifest["description"]) <= 132, "Chrome's store takes no more."


def test_it_asks_for_little_and_may_connect_to_loopback_only(zips):
    for manifest in map(manifest_of, zips.values()):
        assert sorted(manifest["permissions"]) == ["contextMenus", "nativeMessaging", "storage"]
        assert manifest["host_permissions"] == ["http://127.0.0.1/*"]
        policy = manifest["content_security_policy"]["extension_pages"]
        assert "default-src 'self';" in policy
        assert set(re.findall(r"(?<= )[^' ;]*[:*][^ ;]*", policy)) == {"http://127.0.0.1:*"}


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "taken").touch()
    result = package(tmp_path / "taken")
    assert result.returncode == 1
    assert result.stderr.startswith(f"Cannot use {tmp_path / 'taken'}")


def test_the_extension_has_the_packages_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert json.loads((ROOT / "extension/manifest.json").read_text())["version"] == project["version"]
