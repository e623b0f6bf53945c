"""The pages, and the guards around them."""

import io
import json
import re
from collections.abc import Callable
from typing import IO, Any

import flask
from flask import request
from werkzeug.exceptions import BadRequest, Forbidden, HTTPException, InternalServerError, NotFound

from ..common.edition import IN_A_BROWSER
from ..common.limits import MAX_PDF_BYTES
from ..common.sources import Source, from_stream
from ..common.stops import Trouble, own_fault
from ..render import html
from ..verify import verify
from ..verify.findings import NOT_PROVED, OUTCOME_WORDS
from ..version import VERSION
from . import actions, memory
from .draft import Draft
from .opening import is_a_report, with_uploads
from .page import Page

IDENTITY = f"aba-worksheet {VERSION}"
MAX_REQUEST_BYTES = 250_000_000
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; font-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_ASSET_TYPES = {
    **dict.fromkeys(("web.js", "grid.js"), "text/javascript"),
    **dict.fromkeys(html.FONTS, "font/ttf"),
    "icon.svg": "image/svg+xml",
}

pages = flask.Blueprint("pages", __name__)


class _Request(flask.Request):
    def _get_file_stream(self, *args: Any, **kwargs: Any) -> IO[bytes]:
        return io.BytesIO()  # by default a large upload is spooled to the disk


@pages.before_app_request
def _refuse_strangers() -> None:
    if not _OWN_HOST.fullmatch(request.headers.get("Host", "")):
        raise BadRequest("This page answers only at 127.0.0.1 or localhost.")
    own_origin = request.headers.get("Origin") in (None, f"http://{request.host}")
    if request.method == "POST" and not (own_origin and request.headers.get("Sec-Fetch-Site") in (None, "same-origin")):
        raise Forbidden("Another web site may not post to this page.")


@pages.after_app_request
def _guard(response: flask.Response) -> flask.Response:
    response.headers.update(_HEADERS)
    return response


@pages.app_errorhandler(Exception)
def _explain(error: Exception) -> tuple[str, int]:
    """Handling every error here also keeps Flask from logging one, which could quote client data."""
    if not isinstance(error, HTTPException):
        error = InternalServerError(f"{own_fault(error)} Your last change was not made.")
    elif error.code == 413:
        error.description = "That is above the limit of 250 MB for all the files together."
    return html.fill("web/error.html", message=error.description), error.code or 500


def _uploads() -> list[Source]:
    uploads = request.files.getlist("uploads")
    return [from_stream(each.stream, each.filename, MAX_PDF_BYTES) for each in uploads if each.filename]


@pages.get("/assets/<name>")
def asset(name: str) -> flask.Response:
    if name in ("web.css", "report.css"):
        style = html.embedded_stylesheet(name) if IN_A_BROWSER else html.stylesheet(name, "/assets/{}".format)
        return flask.Response(style, mimetype="text/css")
    if name not in _ASSET_TYPES:
        raise NotFound
    return flask.Response(html.asset(name), mimetype=_ASSET_TYPES[name])


@pages.get("/")
def start() -> str:
    memory.forget()
    return Page(Draft()).html()


@pages.get("/verify")
def start_verifying() -> str:
    return Page(Draft(step="verify")).html(verified=None)


@pages.get("/running")
def running() -> flask.Response:
    """So that a second launch can tell this program from another."""
    return flask.Response(IDENTITY, mimetype="text/plain")


def _changed_draft(action: str, arguments: list[Any]) -> Draft:
    draft = Draft.model_validate_json(request.form["draft"])
    if action == "start-again":
        memory.forget()
        return Draft()
    if action == "mark":
        arguments += [request.form.get("use", ""), request.form.get("names", ""), "for-one" in request.form]
    try:
        actions.take_everything_typed(draft, request.form.to_dict(flat=False))
        if draft.step != "verify" and (uploads := _uploads()):
            draft = with_uploads(draft, uploads)
        if action in actions.ACTIONS:
            actions.ACTIONS[action](draft, *arguments)
    except Trouble as trouble:
        draft.notices.append(str(trouble))
    return draft


def _verified(draft: Draft, action: str) -> dict[str, Any] | None:
    uploads = _uploads()
    # Of a folder, only the PDFs are meant.
    sources = [each for each in uploads if is_a_report(each) or not ("/" in each.name or each.name.startswith("._"))]
    if uploads:
        draft.report = {each.name: each.content for each in sources if len(sources) == 1}
    elif action in ("verify-it", "fresh-copy"):
        sources = [Source(*each) for each in draft.report.items()]
    shown = {"reports": list(map(verify, sources)), "outcomes": OUTCOME_WORDS, "not_proved": NOT_PROVED}
    return shown if uploads or sources else None


@pages.post("/")
def answer() -> str | flask.Response:
    try:
        action, *arguments = json.loads(request.form.get("action", '["update"]'))
        draft = _changed_draft(action, arguments)
    except (LookupError, ValueError, TypeError) as error:
        raise BadRequest("The form did not arrive as this page sent it.") from error
    if action == "quit":
        flask.current_app.config["ON_QUIT"]()
        return html.fill("web/quit.html")
    page = Page(draft)
    file = page.download(action)
    if file:
        return flask.send_file(io.BytesIO(file.content), as_attachment=True, download_name=file.name)
    if draft.step == "verify":
        return page.html(verified=_verified(draft, action))
    has_problems = action == "put-right" or (action == "next" and not page.go_on())
    return page.html(shows_problems=has_problems)


def create_app(on_quit: Callable[[], object] = lambda: None) -> flask.Flask:
    app = flask.Flask(__name__, static_folder=None)
    app.config["ON_QUIT"] = on_quit
    app.request_class = _Request
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES, MAX_FORM_PARTS=100_000
    )
    app.register_blueprint(pages)
    return app
