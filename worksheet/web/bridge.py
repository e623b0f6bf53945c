"""How the browser edition, which has no server, asks the application for a page."""

from typing import Any

from werkzeug.test import Client

from .app import create_app

_client = Client(create_app(), use_cookies=False)


def answer(method: str, path: str, content_type: str, body: Any) -> tuple[int, list[tuple[str, str]], bytes]:
    """`body` is JavaScript's array of bytes."""
    response = _client.open(path, method=method, content_type=content_type, data=body.to_bytes())
    return response.status_code, response.headers.to_wsgi_list(), response.get_data()
