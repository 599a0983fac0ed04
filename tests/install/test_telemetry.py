import os
import re
import subprocess
from pathlib import Path

import pytest

import unbarb
from tests.serving import UNBARB


@pytest.mark.parametrize(
    "command", [["check", "hello"], ["rephrase", "You idiot."], ["doctor", "--port", "0"]]
)
def test_telemetry_is_off_before_onnx_runtime_is_imported(command, tmp_path):
    (tmp_path / "onnxruntime.py").write_text(
        "import os\nprint('telemetry off:', os.environ['ORT_DISABLE_TELEMETRY'], flush=True)\nos._exit(0)"
    )
    env = os.environ | {"PYTHONPATH": str(tmp_path), "ORT_DISABLE_TELEMETRY": "0"}
    result = subprocess.run([*UNBARB, *command], capture_output=True, text=True, env=env)
    assert result.stdout.endswith("telemetry off: 1\n"), result.stderr


def test_one_module_imports_onnx_runtime():
    importers = [
        path.name
        for path in Path(unbarb.__file__).parent.rglob("*.py")
        if re.search(r"^\s*(import|from) onnxruntime", path.read_text(encoding="utf-8"), re.MULTILINE)
    ]
    assert importers == ["runtime.py"]
