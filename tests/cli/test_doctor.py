import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from flask import Flask

from tests.server.fakes import FakeDetector, fake_app, port_of
from tests.serving import UNBARB
from unbarb.install import host
from unbarb.install.browsers import register_host
from unbarb.install.checkup import check_browsers, check_bundle, check_server
from unbarb.install.extension import install_extension
from unbarb.install.secret import ensure_secret
from unbarb.invocation import pip_command, unbarb_command
from unbarb.models.bundle import find_bundle, update_settings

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
    assert "Languages model" in report


def test_each_fault_is_named_with_its_fix(tmp_path):
    site = tmp_path / "site"
    (site / "onnxruntime_gpu-1.0.dist-info").mkdir(parents=True)
    (site / "onnxruntime_gpu-1.0.dist-info" / "METADATA").write_text("Name: onnxruntime-gpu\nVersion: 1.0\n")
    (site / "onnxruntime.py").write_text("raise ImportError('DLL load failed')")
    models = shutil.copytree(find_bundle("detector"), tmp_path / "detector")
    (models / "model.onnx").write_bytes(b"short")
    (install_extension() / "manifest.json").write_text("{}")

    path = os.pathsep.join([str(site), *sys.path])
    report, problems = doctor("--port", 0, "--models", models, env={"PYTHONPATH": path})
    assert "pip uninstall onnxruntime onnxruntime-gpu" in problems
    assert f"(DLL load failed). Run `{pip_command('install --force-reinstall')}" in problems
    assert "model.onnx is truncated or damaged (wrong checksum). Export or copy" in problems
    assert f"out of date. Run `{unbarb_command('extension')}`" in problems
    assert unbarb_command("serve", 0) in report


def test_a_model_for_other_languages_that_cannot_load_is_a_problem(tmp_path):
    models = shutil.copytree(find_bundle("languages"), tmp_path / "languages")
    update_settings(models, {"window": {}})
    assert check_bundle("languages", models).level == "problem"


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
        (lambda: Flask(__name__), "problem", "does not answer as your unbarb"),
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


def test_with_a_secret_the_server_must_prove_itself():
    ensure_secret()
    imitation = Flask(__name__)
    health = fake_app().test_client().get("/v1/health").json
    imitation.before_request(lambda: health)
    with port_of(imitation) as foreign, port_of(fake_app(token="s3cret")) as own:
        assert (check_server(foreign).level, check_server(own).level) == ("problem", "ok")


def test_a_host_that_names_a_python_which_has_moved_is_a_problem():
    assert check_browsers().level == "note"
    register_host()
    assert check_browsers().level == "ok"
    host.launcher_file().write_text("#!/bin/sh\nexec /gone/python -P -m unbarb host\n")
    assert check_browsers().level == "problem"
