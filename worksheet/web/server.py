"""Serves the page to this computer alone, once."""

import contextlib
import http.client
import logging
import socket
import sys
import threading
import time
from collections.abc import Callable
from functools import partial

from waitress.server import create_server

from ..common.stops import Trouble
from .app import IDENTITY, MAX_REQUEST_BYTES, create_app

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8765, 8770)
SECONDS_TO_ANSWER = 3
SECONDS_FOR_THE_LAST_PAGE = 0.5


def _listen(port: int) -> socket.socket | None:
    """None where the port is taken. Left to itself, waitress would share a busy port on Windows."""
    listener = socket.socket()
    if sys.platform == "win32":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    else:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((LOOPBACK, port))
        listener.listen()
    except OSError:
        listener.close()
        return None
    return listener


def _is_this_program(port: int) -> bool:
    connection = http.client.HTTPConnection(LOOPBACK, port, timeout=SECONDS_TO_ANSWER)
    with contextlib.closing(connection), contextlib.suppress(OSError, http.client.HTTPException):
        connection.request("GET", "/running")
        return connection.getresponse().read(100) == IDENTITY.encode()
    return False


def _run(listener: socket.socket, on_ready: Callable[[], object]) -> None:
    logging.getLogger("waitress").setLevel(logging.CRITICAL)
    # With the overflows above the largest request, waitress never spools one to the disk.
    beyond, quitting = 2 * MAX_REQUEST_BYTES, threading.Event()
    limits = dict.fromkeys(("max_request_body_size", "inbuf_overflow", "outbuf_overflow"), beyond)
    server = create_server(create_app(quitting.set), sockets=[listener], **limits)  # type: ignore[arg-type]
    threading.Thread(target=server.run, daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        on_ready()
        while not quitting.wait(0.5):  # on Windows, one endless wait would not hear Ctrl-C
            pass
        time.sleep(SECONDS_FOR_THE_LAST_PAGE)


def serve(port: int | None, announce: Callable[[str, bool], object]) -> None:
    """Until the page quits it. `announce` is given the address, and whether the page was running there already."""
    for each in USUAL_PORTS if port is None else [port]:
        if listener := _listen(each):
            address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
            _run(listener, partial(announce, address, False))
            return
        if _is_this_program(each):
            announce(f"http://{LOOPBACK}:{each}/", True)
            return
    raise Trouble(f"Port {port or USUAL_PORTS[0]} is busy or not allowed. Take any free one: worksheet serve --port 0")
