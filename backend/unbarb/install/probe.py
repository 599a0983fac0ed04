"""Asks what is on a port of this computer."""

import json
import socket
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from typing import Any

TIMEOUT_SECONDS = 5


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(TIMEOUT_SECONDS)
        return probe.connect_ex(("127.0.0.1", port)) == 0


def read_health(port: int) -> dict[str, Any]:
    """The JSON object that /v1/health answers with, error or not. Empty if it answers anything else."""
    # Not urllib, which would go through a proxy named in the environment.
    with closing(HTTPConnection("127.0.0.1", port, timeout=TIMEOUT_SECONDS)) as connection:
        try:
            connection.request("GET", "/v1/health")
            reply = json.loads(connection.getresponse().read(65536))
        except (OSError, HTTPException, ValueError):
            return {}
    return reply if isinstance(reply, dict) else {}
