"""Runs the app on a socket."""

import socket
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from sitelore.model.errors import SiteloreError


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise SiteloreError(f"cannot listen on {host}, port {port}: {error.strerror}") from error
    # Accepted connections inherit it. Without it, each answer's body waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def server_for(app: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(
        app, log_level="warning", ws="none", server_header=False, timeout_graceful_shutdown=2
    )
    return uvicorn.Server(config)


def run(app: FastAPI, listener: socket.socket) -> None:
    with suppress(KeyboardInterrupt):
        server_for(app).run([listener])
