"""Where the extension and the browsers are."""

import os
import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
EXTENSION = ROOT / "extension"
# The browsers block it: until a test has set its own port, the extension would ask whatever runs there.
DEFAULT_PORT = 8642

NAMES = {
    "chromium": ["chromium", "chromium-browser"],
    "firefox": ["firefox-esr", "firefox"],
    "geckodriver": ["geckodriver"],
}


def find_program(program):
    """The path in UNBARB_CHROMIUM, UNBARB_FIREFOX or UNBARB_GECKODRIVER, or else the one on PATH, or None."""
    on_path = (shutil.which(name) for name in NAMES[program])
    return os.environ.get(f"UNBARB_{program.upper()}") or next(filter(None, on_path), None)
