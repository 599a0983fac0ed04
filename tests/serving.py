"""Runs the real `unbarb` command for tests."""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

UNBARB = (sys.executable, "-m", "unbarb")


@dataclass
class Server:
    url: str
    process: subprocess.Popen
    log_file: Path

    @property
    def port(self):
        return int(self.url.rpartition(":")[2])

    @property
    def log(self):
        return self.log_file.read_text(encoding="utf-8")


@contextmanager
def serving(*arguments, command=UNBARB, env=None, cwd=None):
    """`unbarb serve` on a free port, unless `arguments` name one, from the moment that it is ready."""
    with tempfile.TemporaryDirectory() as folder:
        log_file = Path(folder) / "server.log"
        with (
            log_file.open("wb") as log,
            subprocess.Popen(
                [*command, "serve", "--port", "0", *map(str, arguments)],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env=os.environ | (env or {}),
                cwd=cwd,
            ) as process,
        ):
            try:
                ready = re.search(r"http://\S+", process.stdout.readline())
                assert ready, log_file.read_text(encoding="utf-8")
                yield Server(ready[0], process, log_file)
            finally:
                process.kill()
