"""What `unbarb doctor` checks. Each finding that is a problem names its fix."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import distributions, version
from pathlib import Path
from typing import Literal

from unbarb import Detector, Rephraser, UnbarbError
from unbarb.install import extension
from unbarb.install.autostart import login_service
from unbarb.install.probe import is_listening, read_health
from unbarb.models.bundle import find_bundle, open_bundle
from unbarb.models.devices import device_problem, offered_devices, one_line
from unbarb.models.runtime import import_onnxruntime

# Each of these installs its own build into the one `onnxruntime` folder.
RUNTIME_PACKAGES = {
    "onnxruntime",
    *(f"onnxruntime-{build}" for build in ("gpu", "directml", "openvino", "qnn", "rocm", "migraphx")),
}
TRIAL_COMMENT = "You are an idiot."


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "note", "problem"]
    subject: str
    detail: str


def check_everything(port: int, models: Path | None) -> Iterator[Finding]:
    yield from check_runtime()
    for kind in ("detector", "rephraser", "fallback"):
        yield check_bundle(kind, models)
    yield check_extension()
    yield check_server(port)
    yield check_autostart()


def check_runtime() -> Iterator[Finding]:
    installed = {(each.name or "").lower().replace("_", "-") for each in distributions()}
    packages = sorted(installed & RUNTIME_PACKAGES)
    if len(packages) > 1:
        detail = (
            f"{' and '.join(packages)} overwrite each other's files. "
            f"Run `pip uninstall {' '.join(packages)}`, then install only the one that you want."
        )
        yield Finding("problem", "ONNX Runtime", detail)
    try:
        release, devices = import_onnxruntime().__version__, offered_devices()
    except Exception as error:  # A half-removed package fails in many ways.
        detail = (
            f"It cannot load ({one_line(error)}). Run `pip install --force-reinstall "
            f"{packages[-1] if packages else 'onnxruntime'}`. Windows also needs the Visual C++ runtime."
        )
        yield Finding("problem", "ONNX Runtime", detail)
        return
    if len(packages) <= 1:
        yield Finding("ok", "ONNX Runtime", release)
    for device in devices:
        # Only these two are used without being asked for.
        level: Literal["note", "problem"] = "problem" if device in ("cpu", "cuda") else "note"
        problem = device_problem(device)
        yield Finding(level if problem else "ok", f"Device {device}", problem or "runs a trial graph")


def check_bundle(kind: str, models: Path | None) -> Finding:
    subject = f"{kind.capitalize()} model"
    try:
        bundle = open_bundle(find_bundle(kind, models))
        _try_out(kind, models)
    except UnbarbError as error:
        return Finding("problem", subject, str(error))
    except Exception as error:  # ONNX Runtime's and tokenizers' errors share no narrower base.
        detail = f"It does not run ({one_line(error)}). Fix any problem above, or else reinstall unbarb."
        return Finding("problem", subject, detail)
    return Finding("ok", subject, f"{bundle.name} is intact and answers")


def _try_out(kind: str, models: Path | None) -> None:
    if kind == "rephraser":
        Rephraser(device="cpu", models=models).rephrase(TRIAL_COMMENT)
    else:
        engine = "onnx" if kind == "detector" else "lime"
        Detector(engine=engine, device="cpu", models=models).analyze(TRIAL_COMMENT)


def check_extension() -> Finding:
    try:
        if extension.is_up_to_date():
            return Finding("ok", "Extension", str(extension.installed_folder()))
    except UnbarbError as error:
        return Finding("problem", "Extension", str(error))
    if not extension.installed_folder().exists():
        return Finding("note", "Extension", "It has not been copied out yet. Run `unbarb extension`.")
    detail = "Its folder is out of date. Run `unbarb extension`, then reload it in the browser."
    return Finding("problem", "Extension", detail)


def check_server(port: int) -> Finding:
    if not is_listening(port):
        return Finding("note", "Server", f"Not running; port {port} is free. Start it with `unbarb serve`.")
    match read_health(port):
        case {"error": {"code": "unauthorized"}}:
            detail = "It runs with a token, which the extension cannot send. Browsing needs one without."
            return Finding("note", "Server", detail)
        case {"engine": _, "limits": _, "version": running} if running != version("unbarb"):
            detail = f"It is still version {running}, and {version('unbarb')} is installed. Restart it."
        case {"fallback_reason": str(reason)}:
            detail = f"It fell back to the less accurate engine: {reason} Then restart it."
        case {"engine": engine, "device": device, "limits": _}:
            return Finding("ok", "Server", f"http://127.0.0.1:{port} ({engine} engine, {device})")
        case _:
            detail = (
                f"Port {port} does not answer as unbarb, and the extension would send your text to it. "
                "Stop that program, or use another --port and set it in the extension's options."
            )
    return Finding("problem", "Server", detail)


def check_autostart() -> Finding:
    service = login_service()
    if not service.file.exists():
        return Finding("note", "Autostart", "Off. `unbarb autostart on` starts the server at login.")
    log = f" (log: {service.log})" if service.log else ""
    return Finding("ok", "Autostart", f"on, through {service.manager}{log}")
