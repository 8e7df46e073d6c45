"""The page's server, asked as the page's script asks it."""

import io
import json
import logging
import re
import tempfile
import threading
import zipfile
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

import pytest

from stylo_tf.anonymization.engine.wording import phrases
from stylo_tf.editor import app, serving
from stylo_tf.editor.desk import Desk
from tests.attribution.conftest import prose, write_corpus
from tests.support.chat_server import chat_server

TEXT = "Ну вот, я работаю медсестрой уже двенадцать лет... Звоните: +7 912 345-67-89.\n"
OTHER = "Вчера мы ходили в лес за грибами и вернулись домой только поздно вечером."


class Client:
    def __init__(self, page):
        self.page, self.desk, self.address = page, page.desk, urlsplit(page.url)

    def send(self, path, body=None, **headers):
        origin = {} if body is None else {"Origin": f"http://{self.address.netloc}"}
        headers = {name.replace("_", "-"): value for name, value in (origin | headers).items() if value}
        with closing(HTTPConnection(self.address.netloc)) as connection:
            path = path if path.startswith("/") else self.address.path + path
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            response.body = response.read().decode()
            return response

    def view(self):
        return json.loads(self.send("view").body)

    def post(self, action, **values):
        return self.send(f"do/{action}", urlencode(values), Content_Type="application/x-www-form-urlencoded").status

    def do(self, action, **values):
        assert self.post(action, **values) == 204
        if self.desk.work:
            self.desk.work.thread.join()
        return self.view()

    def upload(self, field, name, data):
        assert self.send(f"upload/{field}", data, File_Name=quote(name)).status == 204
        return self.view()


@pytest.fixture
def client():
    with serving(TEXT, language="en") as page:
        yield Client(page)


def test_only_the_page_itself_is_answered(client):
    assert client.address.hostname == "127.0.0.1"
    for refused in (
        client.send("/"),
        client.send("/guess/view"),
        client.send("view", Host=f"example.org:{client.address.port}"),
        client.send("view", Origin="http://example.org"),
        client.send("do/fill", "original=x", Origin="null"),
        client.send("finish", "", Origin=None),
    ):
        assert refused.status == 403 and client.address.path not in refused.body
    assert client.view()["form"]["original"] == TEXT and not client.page.finished.is_set()
    client.send("finish", "")
    assert client.page.finished.wait(10)


def test_the_address_on_the_browsers_command_line_works_once(client):
    path = urlsplit(client.page.single_use_url).path
    assert client.send(path).getheader("Location") == client.address.path
    assert client.send(path).status == 403


@pytest.mark.parametrize("path", ["", "view", "assets/editor.js", "assets/editor.html", "/"])
def test_nothing_may_be_cached_or_loaded_from_outside(client, path):
    response = client.send(path)
    assert response.getheader("Cache-Control") == "no-store" and not response.getheader("Set-Cookie")
    assert set(re.findall(r" ([^ ;]+)(?:;|$)", response.getheader("Content-Security-Policy"))) == {"'none'", "'self'"}


def test_requests_are_limited(client, monkeypatch):
    monkeypatch.setattr(app, "MOST_FORM_BYTES", 100)
    monkeypatch.setattr(app, "MOST_UPLOAD_BYTES", 200)
    assert client.post("fill", original="x" * 101) == 413
    assert client.send("upload/other", "x" * 201).status == 413
    assert client.send("do/fill", "x", Content_Type="multipart/form-data; boundary=x").status == 415


def test_a_large_zipped_chat_is_read_in_memory_for_one_sender(client, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", "/no/such/folder")
    messages = [
        {"type": "message", "from": name, "from_id": name, "text": f"{name}: {OTHER}"} for name in ("Аня", "Ия")
    ]
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("chat/result.json", json.dumps({"name": "чат", "messages": messages}))
        archive.writestr("chat/photos/1.jpg", bytes(2_000_000))
    assert "Which of these is you" in client.upload("other", "чат.zip", packed.getvalue())["html"]
    assert "Tick your name" in client.do("rewrite")["html"]
    client.do("sender", key="аня", on="true")
    assert list(client.desk.other_texts.texts().values()) == [f"Аня: {OTHER}"]


def test_a_bad_file_is_explained_in_the_pages_language_and_loses_nothing(client):
    assert client.upload("original", "пост.txt", f"{OTHER}\r\n".encode("cp1251"))["form"]["original"] == f"{OTHER}\n"
    client.do("language", key="ru")
    view = client.upload("original", "<b>.txt", b"")
    assert "&lt;b&gt;.txt: файл пуст" in view["html"] and view["form"]["original"] == f"{OTHER}\n"


def test_deciding_typing_and_undoing(client, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    rewritten = client.do("rewrite")
    keys = re.findall(r'checkbox" data-do="decide" data-key="(\w+)"', rewritten["html"])
    assert client.do("decide", key=keys[0], on="false")["text"] != rewritten["text"]
    assert client.do("undo")["text"] == rewritten["text"]
    phone = re.search(r'data-card="(\w+)">\s*<p><mark[^>]*>\+7', client.do("step", key="findings")["html"])[1]
    assert "912" not in client.do("replace", key=phone)["text"]
    typed = client.do("type", text="Мой адрес: ul@example.org")
    assert "e-mail address" in typed["html"] and "медсестрой" not in typed["html"]
    client.do("undo")
    assert client.do("redo")["text"] == typed["text"]
    assert client.do("type", text="")["text"] == ""
    printed = caplog.text + "".join(capfd.readouterr())
    assert "медсестр" not in printed and client.address.path not in printed


def test_a_fault_of_the_program_quotes_nothing(client, monkeypatch, caplog):
    def fail(desk):
        raise KeyError(desk.form.original)

    monkeypatch.setattr(Desk, "rewrite", fail)
    assert "Your text is still here" in client.do("rewrite")["html"]
    assert "KeyError" in caplog.text and "медсестр" not in caplog.text


def test_the_page_cannot_allow_a_cloud_model(client):
    with chat_server(lambda request: OTHER) as server:
        client.do("fill", llm=server.url, llm_model="big:cloud", send_text_off_machine="true")
        assert "would leave this machine" in client.do("rewrite")["html"]
        assert not server.paths and not client.desk.history


def test_a_slow_model_can_be_watched_and_stopped(client):
    asked, may_answer = threading.Event(), threading.Event()
    with chat_server(lambda request: asked.set() or (may_answer.wait(60) and OTHER)) as server:
        client.do("fill", llm=server.url)
        client.post("rewrite")
        assert asked.wait(120) and client.view()["busy"] and client.post("rewrite") == 409
        client.send("stop", "")
        may_answer.set()
        client.desk.work.thread.join()
    assert len(server.requests) <= 2 and client.view()["step"] == "text"


def test_a_paragraph_takes_either_draft_and_a_models_hint_is_marked(client):
    given, asked = (
        "Вчера у нас был поход в лес по грибы, и домой мы пришли лишь поздним вечером.",
        "Поздно вечером мы вернулись домой из леса, где вчера собирали грибы.",
    )
    with chat_server(lambda request: asked) as server:
        client.do("fill", original=OTHER, draft=given, llm=server.url)
        client.do("rewrite")
        offered = {client.do("draft", key=1, choice=choice)["text"][:9] for choice in (0, 1)}
        assert offered == {given[:9], asked[:9]}
        assert "ходили" in client.do("draft", key=1)["text"]
        client.do("step", key="findings")
        server.answer = lambda request: '{"kind": "detail", "quote": "за грибами"}'
        assert re.search("<mark [^>]*>за грибами</mark>", client.do("ask_model")["html"])


def test_the_model_can_refuse_a_draft_on_the_page_too(client):
    draft = "Поздно вечером мы вернулись домой из леса, где вчера собирали грибы."

    def answer(request):
        return "ОТЛИЧАЕТСЯ: тон" if "<retelling>" in request["messages"][-1]["content"] else draft

    with chat_server(answer) as server:
        client.do("fill", original=OTHER, llm=server.url)
        assert "no usable draft" in client.do("rewrite")["html"]
    assert not client.desk.history


@pytest.mark.slow
def test_the_last_step_warns_of_a_suspect_whom_the_text_now_points_at(tmp_path):
    write_corpus(tmp_path, ("ann", "bob"), range(3), words=400, language="ru")
    texts = {name: prose(name, 9, words=400, language="ru") for name in ("ann", "bob")}
    with serving(texts["ann"], language="en", suspects=tmp_path, author="ann") as page:
        client = Client(page)
        client.do("fill", strength="light")
        client.do("rewrite")
        assert "somebody else" not in client.do("step", key="result")["html"]
        assert "somebody else: bob" in client.do("type", text=texts["bob"])["html"]


def test_the_page_never_says_safe():
    said = " ".join(phrase for key in phrases() if re.match("edit_|page_|status_", key) for phrase in phrases()[key])
    assert "Rewrite" in said and not re.search("safe|безопас", said, re.IGNORECASE)


def test_the_command_opens_a_file_and_ends_when_told(cli, monkeypatch, tmp_path):
    seen = []

    def browse(url):
        address = urlsplit(url)
        with closing(HTTPConnection(address.netloc)) as connection:
            connection.request("GET", address.path)
            path = connection.getresponse().getheader("Location")
        client = Client(type("Page", (), {"url": f"http://{address.netloc}{path}", "desk": None}))
        try:
            seen.append(client.view()["form"])
        finally:
            client.send("finish", "")

    monkeypatch.setattr("webbrowser.open", browse)
    Path(tmp_path / "post.txt").write_text(TEXT, encoding="utf-8")
    outcome = cli("edit", tmp_path / "post.txt", "--keep=лет,вот")
    assert outcome.code == 0 and "http://127.0.0.1:" in outcome.out
    assert (seen[0]["original"], seen[0]["keep"]) == (TEXT, "лет, вот")


def test_a_sender_needs_the_texts_to_look_for_them_in(cli):
    outcome = cli("edit", "--sender=Аня")
    assert outcome.code == 1 and "Give --own too" in outcome.err
