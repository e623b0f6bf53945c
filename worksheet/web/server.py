"""Serves the pages to this computer alone."""

import logging
from typing import Any

from waitress.server import create_server

from ..common.stops import Trouble
from .app import MAX_REQUEST_BYTES, create_app

LOOPBACK = "127.0.0.1"


def open_server(port: int) -> tuple[Any, str]:
    """The server, listening but not yet running, and its address."""
    logging.getLogger("waitress").setLevel(logging.CRITICAL)
    # With the overflows above the largest request, waitress never spools one to the disk.
    beyond = 2 * MAX_REQUEST_BYTES
    try:
        server: Any = create_server(
            create_app(),
            host=LOOPBACK,
            port=port,
            max_request_body_size=beyond,
            inbuf_overflow=beyond,
            outbuf_overflow=beyond,
        )
    except OSError as error:
        raise Trouble(
            f"Port {port} is busy or not allowed. If the page is already running, "
            f"open http://{LOOPBACK}:{port}/ in your "
            "browser. Otherwise take any free port: worksheet serve --port 0"
        ) from error
    return server, f"http://{LOOPBACK}:{server.effective_port}/"
