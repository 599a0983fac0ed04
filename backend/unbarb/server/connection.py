"""JSON errors for the requests that waitress refuses before the application sees them."""

import contextlib
import json
import socket
import time

from waitress.channel import HTTPChannel
from waitress.task import ErrorTask

from unbarb.server import limits
from unbarb.server.errors import ApiError, error_json

DRAIN_SECONDS = 10


class Refusal(ErrorTask):
    channel: "Connection"

    def execute(self) -> None:
        if self.request.error and self.request.error.code == 413:
            self.status = "413 Request Entity Too Large"
            error = ApiError(413, "request_too_large", limits.REQUEST_TOO_LARGE)
        else:
            self.status = "400 Bad Request"
            error = ApiError(400, "invalid_request", "The request line or headers are malformed or too long.")
        body = json.dumps(error_json(error)).encode()
        self.channel.is_refused = True
        self.response_headers.append(("Content-Type", "application/json"))
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)


class Connection(HTTPChannel):
    """After a refusal, discards the rest of the upload before closing.

    Most clients send a whole request before they read. Closing at once would reset the connection,
    and they would see a broken pipe in place of the reply.
    """

    error_task_class = Refusal
    is_refused = False
    _drain_until: float | None = None

    def handle_close(self) -> None:
        if not self.is_refused or self._drain_until is not None:
            super().handle_close()
            return
        self._drain_until = time.monotonic() + DRAIN_SECONDS
        self.will_close = False
        with contextlib.suppress(OSError):
            self.socket.shutdown(socket.SHUT_WR)

    def received(self, data: bytes) -> bool:
        if self._drain_until is None:
            return super().received(data)
        self.will_close = time.monotonic() > self._drain_until
        return False
