"""The real server, for tests that stop it and start it again."""

from contextlib import ExitStack

from tests.serving import serving


class RestartableServer:
    def __init__(self):
        self.port = 0
        self._running = None

    def start(self):
        if self._running is None:
            self._running = ExitStack()
            self.port = self._running.enter_context(serving("--port", self.port)).port

    def stop(self):
        if self._running is not None:
            self._running.close()
            self._running = None
