"""The web application: who may ask, and what each request does to the desk."""

import hmac
import threading
from collections.abc import Callable
from dataclasses import fields
from importlib.resources import files
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from flask import Flask, Response, abort, jsonify, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from stylo_tf.anonymization.engine.wording import LANGUAGES
from stylo_tf.editor import view
from stylo_tf.editor.desk import STEPS, Desk, Form
from stylo_tf.editor.work import Remarks, log_without_text
from stylo_tf.text.formats.limits import MB

MOST_UPLOAD_BYTES, MOST_FORM_BYTES = 256 * MB, 4 * MB

_ASSETS = {"editor.js": "text/javascript", "editor_text.js": "text/javascript"}
_ASSETS |= {"editor.css": "text/css", "writer.css": "text/css"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
}


def _actions(desk: Desk) -> dict[str, Callable[[], object]]:
    """Those that the desk is ready for."""
    form = request.form
    key, is_on = form.get("key", ""), form.get("on") == "true"

    def go() -> None:
        desk.step = key if key in STEPS and desk.history else STEPS[0]

    def speak() -> None:
        desk.language = key if key in LANGUAGES else desk.language

    def choose_sender() -> None:
        persons = desk.other_texts.persons
        desk.choose_senders(persons | {key} if is_on else persons - {key})

    always: dict[str, Callable[[], object]] = {
        "fill": lambda: desk.fill(**{field.name: form[field.name] for field in fields(Form) if field.name in form}),
        "paste_other": lambda: desk.add_other(Path(desk.say("edit_pasted")), form.get("text", "").encode()),
        "remove_other": lambda: desk.remove_other(key),
        "sender": choose_sender,
        "language": speak,
        "step": go,
        "rewrite": desk.rewrite,
    }
    on_a_document: dict[str, Callable[[], object]] = {
        "type": lambda: desk.type(form.get("text", desk.document.text)),
        "decide": lambda: desk.decide(key.split(), is_on),
        "draft": lambda: desk.pick_draft(form.get("key", 0, int), form.get("choice", type=int)),
        "replace": lambda: desk.use_replacement(key),
        "waive": lambda: desk.waive(key, is_on),
        "ask_model": desk.ask_model,
        "undo": desk.undo,
        "redo": desk.redo,
    }
    return always | on_a_document if desk.history else always


def _guard(app: Flask, token: str, ticket: str) -> None:
    tickets = [ticket]

    @app.before_request
    def admit() -> ResponseReturnValue | None:
        host = request.headers.get("Host")
        # Another name would be a stranger's, pointed at this machine.
        if host not in [f"{name}:{request.environ['SERVER_PORT']}" for name in ("127.0.0.1", "localhost")]:
            abort(403)
        origin = request.headers.get("Origin")
        if origin != f"http://{host}" and (origin is not None or request.method not in ("GET", "HEAD")):
            abort(403)
        given = request.path.split("/")[1].encode()
        if tickets and hmac.compare_digest(given, ticket.encode()):
            tickets.clear()
            return redirect(f"/{token}/")
        if not hmac.compare_digest(given, token.encode()):
            abort(403)
        request.max_content_length = MOST_UPLOAD_BYTES if request.endpoint == "upload" else MOST_FORM_BYTES
        # The framework would spool the files of a multipart form to disk.
        if request.mimetype.startswith("multipart/"):
            abort(415)
        return None

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(Exception)
    def explain(error: Exception) -> ResponseReturnValue:
        if isinstance(error, HTTPException):
            return error
        log_without_text(error)
        return "", 500


def create_app(desk: Desk, token: str, ticket: str, finished: threading.Event) -> Flask:
    """Everything is served under `/token/`. `/ticket` leads there once, for a browser's command line, which the
    machine's other users can read. `finished` is set when the writer closes the page for good.
    """
    app, turn = Flask(__name__, static_folder=None), threading.Lock()
    app.config["MAX_FORM_MEMORY_SIZE"] = MOST_FORM_BYTES
    _guard(app, token, ticket)

    def perform(action: Callable[[], object]) -> None:
        if desk.busy:
            abort(409)
        with desk.remarks.gathering(desk.say.language):
            action()

    @app.get(f"/{token}/")
    def frame() -> str:
        desk.language = desk.language or request.accept_languages.best_match(LANGUAGES, "en")
        return view.page(desk, MOST_UPLOAD_BYTES)

    @app.get(f"/{token}/assets/<name>")
    def asset(name: str) -> Response:
        if name not in _ASSETS:
            abort(404)
        return Response((files("stylo_tf.reports") / "templates" / name).read_bytes(), mimetype=_ASSETS[name])

    @app.get(f"/{token}/view")
    def look() -> Response:
        with turn:
            return jsonify(view.view(desk))

    @app.post(f"/{token}/do/<name>")
    def act(name: str) -> ResponseReturnValue:
        with turn:
            action = _actions(desk).get(name) or abort(404)
            if name not in ("fill", "language") and not desk.busy:
                desk.remarks = Remarks()
            perform(action)
        return "", 204

    @app.post(f"/{token}/upload/<any(original, draft, other):field>")
    def upload(field: str) -> ResponseReturnValue:
        name, data = PureWindowsPath(unquote(request.headers.get("File-Name", ""))).name or "file", request.get_data()
        with turn:
            # Of several files that were chosen together, each one's remarks stay.
            if "more" not in request.args and not desk.busy:
                desk.remarks = Remarks()
            perform(lambda: desk.add_other(Path(name), data) if field == "other" else desk.open(field, name, data))
        return "", 204

    @app.post(f"/{token}/stop")
    def stop() -> ResponseReturnValue:
        desk.stop()
        return "", 204

    @app.post(f"/{token}/finish")
    def finish() -> Response:
        response = Response(status=204)
        response.call_on_close(finished.set)
        return response

    return app
