"""Listens, and serves until it is told to stop."""

import logging
import os
import socket
from contextlib import suppress

import uvicorn

from leakward.model.errors import InputError
from leakward.server.application import create
from leakward.server.settings import Settings


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise InputError(f"cannot listen on {host}:{port}: {reason}. Change --host or --port.") from None


def run(settings: Settings, listener: socket.socket) -> None:
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)  # it quotes what it cannot parse
    config = uvicorn.Config(create(settings), log_level="error", access_log=False, server_header=False, ws="none")
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
