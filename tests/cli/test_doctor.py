import os
import shutil
import subprocess
from dataclasses import replace

import pytest
from flask import Flask

from tests.server.fakes import FakeDetector, fake_app, port_of
from tests.serving import UNBARB
from unbarb.install.checkup import check_server
from unbarb.install.extension import install_extension
from unbarb.models.bundle import find_bundle

pytestmark = pytest.mark.usefixtures("user_folders")


def doctor(*arguments, env=None):
    command = [*UNBARB, "doctor", *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, env=os.environ | (env or {}))
    assert "Traceback" not in result.stderr
    problems = [line for line in result.stdout.splitlines() if line.startswith("problem")]
    assert result.returncode == bool(problems)
    return result.stdout, "\n".join(problems)


def test_a_sound_installation_has_no_problems(shared_server):
    report, problems = doctor("--port", shared_server.port)
    assert problems == ""
    assert shared_server.url in report


def test_each_fault_is_named_with_its_fix(tmp_path):
    site = tmp_path / "site"
    (site / "onnxruntime_gpu-1.0.dist-info").mkdir(parents=True)
    (site / "onnxruntime_gpu-1.0.dist-info" / "METADATA").write_text("Name: onnxruntime-gpu\nVersion: 1.0\n")
    (site / "onnxruntime.py").write_text("raise ImportError('DLL load failed')")
    models = shutil.copytree(find_bundle("detector"), tmp_path / "detector")
    (models / "model.onnx").write_bytes(b"short")
    (install_extension() / "manifest.json").write_text("{}")

    report, problems = doctor("--port", 0, "--models", models, env={"PYTHONPATH": str(site)})
    assert "pip uninstall onnxruntime onnxruntime-gpu" in problems
    assert "(DLL load failed). Run `pip install --force-reinstall" in problems
    assert "model.onnx is truncated or damaged (wrong checksum). Export or copy" in problems
    assert "out of date. Run `unbarb extension`" in problems
    assert "Start it with `unbarb serve`" in report


def old_server():
    app = Flask(__name__)
    app.get("/v1/health")(lambda: {"version": "0.0.1", "engine": "onnx", "device": "cpu", "limits": {}})
    return app


def fallen_back_server():
    detector = FakeDetector()
    detector.status = replace(detector.status, engine="lime", fallback_reason="The graph is missing.")
    return fake_app(detector)


@pytest.mark.parametrize(
    ("make_app", "level", "words"),
    [
        (lambda: Flask(__name__), "problem", "does not answer as unbarb"),
        (old_server, "problem", "still version 0.0.1"),
        (fallen_back_server, "problem", "The graph is missing."),
        (lambda: fake_app(token="s3cret"), "note", "runs with a token"),
    ],
)
def test_what_is_on_the_port(make_app, level, words):
    with port_of(make_app()) as port:
        finding = check_server(port)
    assert finding.level == level
    assert words in finding.detail
