"""Installs unbarb as users do, into an environment of its own, and runs it outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests.browser.harness.chromium import start_chromium
from tests.browser.harness.pages import thread, wait_for_marks, wait_until
from tests.browser.harness.programs import DEFAULT_PORT
from tests.installation import installed
from tests.serving import serving

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.installs

# Python runs this at start-up. It records the use of any address but loopback, and what the telemetry
# switch was when ONNX Runtime was imported.
WATCHER = """
import os, sys

def watch(event, arguments):
    note = None
    if event == "import" and arguments[0] == "onnxruntime":
        note = f"ORT_DISABLE_TELEMETRY={os.environ.get('ORT_DISABLE_TELEMETRY')}"
    elif event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        # waitress parses its default address, 0.0.0.0, though it is given a socket.
        local = "127.0.0.1" in repr(arguments[:2]) or arguments[0] == "0.0.0.0"
        note = None if local else f"{event} {arguments}"
    if note:
        with open(os.environ["WATCHED"], "a") as file:
            print(note, file=file)

sys.addaudithook(watch)
"""


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """What git would hold if the working tree were committed."""
    folder = tmp_path_factory.mktemp("repository")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ["git", "-C", folder, "-c", "core.compression=0", "-c", "commit.gpgsign=false"]
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "All")
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, repository)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """The programs folder of one new environment, which both installs share to save time."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, with_pip=True)
    yield folder / ("Scripts" if os.name == "nt" else "bin")
    shutil.rmtree(folder)


def test_the_wheel_is_within_its_budget(wheel):
    assert wheel.stat().st_size <= 130_000_000


@pytest.mark.parametrize("source", ["wheel", "repository"])
def test_it_works_offline_and_without_torch(source, repository, programs, playwright, request, tmp_path):
    path = request.getfixturevalue(source)
    pip = [programs / "python", "-m", "pip"]
    run(*pip, "uninstall", "--yes", "unbarb")
    requirement = path if source == "wheel" else f"git+{path.as_uri()}"
    run(*pip, "install", "--no-compile", requirement)
    packages = {package["name"] for package in json.loads(run(*pip, "list", "--format=json"))}
    assert not packages & {"torch", "transformers", "optimum", "onnx"}

    # Only now, since pip needs the real home for its settings and cache.
    request.getfixturevalue("user_folders")
    (tmp_path / "sitecustomize.py").write_text(WATCHER)
    watched = tmp_path / "watched.txt"
    env = {"PYTHONPATH": str(tmp_path), "WATCHED": str(watched), "ORT_DISABLE_TELEMETRY": "0"}

    def unbarb(*arguments):
        return run(programs / "unbarb", *arguments, cwd=tmp_path, env=os.environ | env)

    with serving(command=[programs / "unbarb"], env=env, cwd=tmp_path) as server:
        body = json.dumps({"texts": ["You are an idiot."]}).encode()
        reply = json.load(urlopen(f"{server.url}/v1/analyze", body))
        assert (reply["engine"], reply["results"][0]["toxic"]) == ("onnx", True)
        for route in ("/", "/page/main.js", "/v1/openapi.json", "/$discovery/rest"):
            assert urlopen(server.url + route).read()
        assert "No problems found" in unbarb("doctor", "--port", str(server.port))

    (tmp_path / "comments.csv").write_text("id,text\n1,You are an idiot.\n")
    assert json.loads(unbarb("scan", "comments.csv", "--report", "report.html"))["unbarb"]["toxic"]

    with installed(tmp_path / "home", command=[programs / "unbarb"], env=env) as user:
        # The browser tests load the checkout's files, so a copy that equals them passes too.
        copied = contents(user.extension)
        shown = json.loads(copied.pop(Path("background/introduction.json")))["unbarb"]
        assert copied == contents(repository / "extension")
        assert "unbarb, version" in run(f"{shown} --version", shell=True, env=user.env | {"PATH": os.defpath})
        with start_chromium(
            playwright, DEFAULT_PORT, user.extension, user.chromium_profile, env=user.env
        ) as browser:
            wait_for_marks(browser.open(thread("You are an idiot.")), ["idiot"])
        user.run("uninstall")
        wait_until(lambda: not user.processes())
        assert not user.data.exists()
    assert set(watched.read_text().splitlines()) == {"ORT_DISABLE_TELEMETRY=1"}


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
