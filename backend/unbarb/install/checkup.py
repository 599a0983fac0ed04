"""What `unbarb doctor` checks. Each finding that is a problem names its fix."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import distributions, version
from pathlib import Path
from typing import Literal

from unbarb import Detector, Rephraser, UnbarbError
from unbarb.install import browsers, extension, host, on_demand
from unbarb.install.autostart import login_service
from unbarb.install.probe import is_listening, read_health, read_proved_health
from unbarb.install.secret import read_secret
from unbarb.invocation import pip_command, unbarb_command
from unbarb.models.bundle import Bundle, find_bundle, open_bundle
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
    for kind in ("detector", "languages", "rephraser", "fallback"):
        yield check_bundle(kind, models)
    yield check_extension()
    yield check_browsers()
    yield check_server(port)
    yield check_autostart(port)


def check_runtime() -> Iterator[Finding]:
    installed = {(each.name or "").lower().replace("_", "-") for each in distributions()}
    packages = sorted(installed & RUNTIME_PACKAGES)
    if len(packages) > 1:
        fix = pip_command(f"uninstall {' '.join(packages)}")
        detail = (
            f"{' and '.join(packages)} overwrite each other's files. "
            f"Run `{fix}`, then install only the one that you want."
        )
        yield Finding("problem", "ONNX Runtime", detail)
    try:
        release, devices = import_onnxruntime().__version__, offered_devices()
    except Exception as error:  # A half-removed package fails in many ways.
        cause = one_line(error)
        fix = pip_command(f"install --force-reinstall {packages[-1] if packages else 'onnxruntime'}")
        detail = f"It cannot load ({cause}). Run `{fix}`. Windows also needs the Visual C++ runtime."
        yield Finding("problem", "ONNX Runtime", detail)
        return
    if len(packages) <= 1:
        yield Finding("ok", "ONNX Runtime", release)
    # The models try out the CPU.
    for device in (each for each in devices if each != "cpu"):
        # Only CUDA is used without being asked for.
        level: Literal["note", "problem"] = "problem" if device == "cuda" else "note"
        problem = device_problem(device)
        yield Finding(level if problem else "ok", f"Device {device}", problem or "runs a trial graph")


def check_bundle(kind: str, models: Path | None) -> Finding:
    subject = f"{kind.capitalize()} model"
    try:
        bundle = open_bundle(find_bundle(kind, models))
        _try_out(kind, bundle, models)
    except UnbarbError as error:
        return Finding("problem", subject, str(error))
    except Exception as error:  # ONNX Runtime's and tokenizers' errors share no narrower base.
        detail = f"It does not run ({one_line(error)}). Fix any problem above, or else reinstall unbarb."
        return Finding("problem", subject, detail)
    return Finding("ok", subject, f"{bundle.name} is intact and answers")


def _try_out(kind: str, bundle: Bundle, models: Path | None) -> None:
    if kind == "rephraser":
        Rephraser(device="cpu", models=models).rephrase(TRIAL_COMMENT)
    elif kind == "languages":
        from unbarb.detect.tagger import Tagger

        # It judges a trial text as it loads. A Detector would carry on without it, and hide the cause.
        Tagger(bundle, "cpu")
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
        return Finding("note", "Extension", f"It is not set up yet. Run `{unbarb_command('extension')}`.")
    detail = f"Its folder is out of date. Run `{unbarb_command('extension')}`, then reload it in the browser."
    return Finding("problem", "Extension", detail)


def check_browsers() -> Finding:
    registered, launcher = browsers.registered_browsers(), host.launcher_file()
    fix = f"Run `{unbarb_command('extension')}`."
    if not registered:
        return Finding("note", "Browsers", f"They cannot start the server yet. {fix}")
    if not launcher.is_file() or launcher.read_text("utf-8", "replace") != host.launcher_script():
        return Finding("problem", "Browsers", f"They would start another unbarb, or one that is gone. {fix}")
    state = f"It is running on port {port}" if (port := on_demand.running_port()) else "It is not running now"
    detail = f"{', '.join(registered)} may start a server. {state} (log: {on_demand.log_file()})."
    return Finding("ok", "Browsers", detail)


def check_server(port: int) -> Finding:
    if not is_listening(port):
        detail = f"Port {port} is free. To serve there, run `{unbarb_command('serve', port)}`."
        return Finding("note", "Server", detail)
    match read_proved_health(port) if read_secret() else read_health(port):
        case {"error": {"code": "unauthorized"}}:
            return Finding("note", "Server", "It runs with a token, so it cannot be checked further.")
        case {"engine": _, "limits": _, "version": running} if running != version("unbarb"):
            detail = f"It is still version {running}, and {version('unbarb')} is installed. Restart it."
        case {"fallback_reason": str(reason)}:
            detail = f"It fell back to the less accurate engine: {reason} Then restart it."
        case {"engine": engine, "device": device, "limits": _}:
            return Finding("ok", "Server", f"http://127.0.0.1:{port} ({engine} engine, {device})")
        case _:
            detail = (
                f"Port {port} does not answer as your unbarb, so the extension sends it no text. "
                "If that is an earlier unbarb, restart it. Otherwise stop it, or use another --port."
            )
    return Finding("problem", "Server", detail)


def check_autostart(port: int) -> Finding:
    service = login_service()
    if not service.file.exists():
        detail = f"Off. `{unbarb_command('autostart on', port)}` starts the server at login."
        return Finding("note", "Autostart", detail)
    return Finding("ok", "Autostart", f"on, through {service.manager} (log: {service.log})")
