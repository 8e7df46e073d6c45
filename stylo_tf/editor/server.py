"""Serves the page on the loopback address."""

import secrets
import socket
import threading
import webbrowser
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from werkzeug.serving import ThreadedWSGIServer, WSGIRequestHandler

from stylo_tf.anonymization.drafts.server import DEFAULT_TIMEOUT
from stylo_tf.anonymization.engine.knowledge import require_own_for
from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.corpus.works import existing_path
from stylo_tf.editor.app import create_app
from stylo_tf.editor.desk import Desk
from stylo_tf.errors import InputError
from stylo_tf.text.formats.messages import choose_persons
from stylo_tf.text.formats.omissions import Reading

_LOOPBACK = "127.0.0.1"


class _SilentHandler(WSGIRequestHandler):
    def log(self, *_: object) -> None:
        """An address holds the token."""


@dataclass(frozen=True)
class Page:
    """Whoever has `url` can read the text. `single_use_url` leads there once."""

    url: str
    single_use_url: str
    desk: Desk
    finished: threading.Event


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, port))
    except (OSError, OverflowError) as error:
        raise InputError("--port", f"port {port} cannot be used", "Leave it out, and a free one is taken") from error


@contextmanager
def serving(
    text: str | Reading = "",
    *,
    source: object = "text",
    language: str | None = None,
    own: str | Path | None = None,
    sender: str | None = None,
    keep: Iterable[str] = (),
    llm: str | None = None,
    llm_model: str | None = None,
    llm_timeout: float = DEFAULT_TIMEOUT,
    send_text_off_machine: bool = False,
    port: int = 0,
    **options: Any,
) -> Iterator[Page]:
    """Serves the page for the length of a `with` block. The arguments fill in its first step.

    Args:
        language: "en" or "ru". By default, the browser's.
        llm, llm_model, llm_timeout, send_text_off_machine: As for `LocalModel`. The page cannot change the last.
        port: By default, any free one.
        own, sender, keep, options: As for `Anonymizer`.
    """
    require_own_for(sender, own)
    language = language and Wording(language).language
    desk = Desk(language, llm_timeout=llm_timeout, send_text_off_machine=send_text_off_machine, options=options)
    desk.take("original", Reading(text) if isinstance(text, str) else text, source)
    desk.fill(keep=keep if isinstance(keep, str) else ", ".join(keep), llm=llm or "", llm_model=llm_model or "")
    if llm:
        desk.local_model()
    if own is not None:
        desk.add_other(existing_path(own))
    if sender is not None and desk.other_texts.messages:
        desk.choose_senders(choose_persons(desk.other_texts.messages, sender, own))
    token, ticket, finished = secrets.token_urlsafe(24), secrets.token_urlsafe(24), threading.Event()
    app = create_app(desk, token, ticket, finished)
    with _listening(port) as listener:
        port = listener.getsockname()[1]
        server = ThreadedWSGIServer(_LOOPBACK, port, app, _SilentHandler, fd=listener.fileno())
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        root = f"http://{_LOOPBACK}:{port}"
        try:
            yield Page(url=f"{root}/{token}/", single_use_url=f"{root}/{ticket}", desk=desk, finished=finished)
        finally:
            desk.stop()
            server.shutdown()


def edit(text: str | Reading = "", *, browser: bool = True, **options: Any) -> str | None:
    """Opens the page, and waits until the writer finishes there or presses Ctrl+C. `options` are those of `serving`.

    Returns the result as it then stands, or None if nothing was rewritten.
    """
    with serving(text, **options) as page:
        print(page.desk.say("edit_serving", url=page.url), flush=True)
        if browser:
            # Some browsers' launchers return only when they are closed.
            threading.Thread(target=webbrowser.open, args=(page.single_use_url,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            # On Windows, Ctrl+C does not break into a wait that has no limit.
            while not page.finished.wait(0.5):
                pass
        return page.desk.document.text if page.desk.history else None
