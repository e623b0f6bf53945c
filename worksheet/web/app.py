"""The pages, and the guards around them."""

import io
import re
from typing import IO, Any

import flask
from flask import request
from werkzeug.exceptions import BadRequest, Forbidden, HTTPException, NotFound

from ..common.limits import MAX_PDF_BYTES
from ..common.sources import Source, from_stream
from ..common.stops import Stopped, Trouble
from ..methods import METHODS
from ..methods.choosing import QUESTIONS, choose_method
from ..render import html
from ..verify import verify
from ..verify.findings import NOT_PROVED, OUTCOME_WORDS
from . import editor, quick
from .draft import Draft
from .opening import open_draft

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
_ASSET_TYPES = {"web.js": "text/javascript", "icon.svg": "image/svg+xml"} | dict.fromkeys(html.FONTS, "font/ttf")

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
    if isinstance(error, HTTPException):
        too_much = "That is above the limit of 250 MB for all the files together."
        message, status = too_much if error.code == 413 else error.description, error.code or 500
    else:
        message, status = f"Something went wrong in aba-worksheet ({type(error).__name__}). Nothing was saved.", 500
    return html.fill("web/error.html", message=message), status


def _uploads() -> list[Source]:
    return [
        from_stream(each.stream, each.filename, MAX_PDF_BYTES)
        for each in request.files.getlist("uploads")
        if each.filename
    ]


@pages.get("/assets/<name>")
def asset(name: str) -> flask.Response:
    if name in ("web.css", "report.css"):
        return flask.Response(html.stylesheet(name, "/assets/{}".format), mimetype="text/css")
    if name not in _ASSET_TYPES:
        raise NotFound
    return flask.Response(html.asset(name), mimetype=_ASSET_TYPES[name])


@pages.route("/", methods=["GET", "POST"])
def calculate_quickly() -> str:
    return quick.page(request.form, _uploads())


@pages.get("/report")
def choose() -> str:
    answers = request.args
    if answers.get("method") in METHODS:
        return editor.page(Draft.empty(answers["method"]), fresh=True)
    unanswered = []

    def answer(key: str, _question: str) -> bool:
        if answers.get(key) not in ("yes", "no"):
            unanswered.append(key)
        return answers.get(key) == "yes"

    method = choose_method(answer)
    if not unanswered:
        return editor.page(Draft.empty(method), fresh=True)
    return html.fill(
        "web/choose.html",
        questions=QUESTIONS,
        methods=METHODS,
        answers=answers,
        unanswered=unanswered if answers else [],
    )


@pages.post("/report")
def edit() -> str | flask.Response:
    fields = request.form.to_dict(flat=False)
    try:
        draft = Draft.from_form(fields)
        action = editor.apply(draft, fields, _uploads())
    except (LookupError, ValueError) as error:
        raise BadRequest("The form did not arrive as this page sent it.") from error
    answer = editor.answer(draft, action)
    if isinstance(answer, Source):
        return flask.send_file(io.BytesIO(answer.content), as_attachment=True, download_name=answer.name)
    return answer


@pages.route("/open", methods=["GET", "POST"])
def open_earlier() -> str:
    problem = ""
    if request.method == "POST":
        try:
            return editor.page(open_draft(_uploads(), "with_data" in request.form))
        except Stopped as stopped:
            problem = f"{stopped.stop.where}: {stopped.stop.message} {stopped.stop.fix}"
        except Trouble as trouble:
            problem = str(trouble)
    return html.fill("web/open.html", problem=problem)


@pages.route("/verify", methods=["GET", "POST"])
def verify_reports() -> str:
    reports = [verify(upload) for upload in _uploads()]
    return html.fill("web/verify.html", reports=reports, words=OUTCOME_WORDS, not_proved=NOT_PROVED)


def create_app() -> flask.Flask:
    app = flask.Flask(__name__, static_folder=None)
    app.request_class = _Request
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES, MAX_FORM_PARTS=100_000
    )
    app.register_blueprint(pages)
    return app
