"""One person's own words, from mail, chats and archives. The samples are model-written."""

import json
from email.message import EmailMessage

import pytest

from stylo_tf.corpus.personal import personal_works
from stylo_tf.errors import InputError
from stylo_tf.text.reading import Omitted, read_document, read_prose
from tests.support.documents import zipped

OWN = "Я приеду завтра, если успею. Ключи оставь у соседа."
ANNA, BORIS = "Анна Орлова <anna@example.org>", "Борис <boris@example.org>"


def letter(body, sender=ANNA, **content):
    message = EmailMessage()
    message["From"], message["Subject"] = sender, "Ключи"
    message.set_content(body, **content)
    return message.as_bytes()


def mailbox(*letters):
    return b"".join(b"From a@example.org Fri Mar  1 10:00:00 2024\n" + content + b"\n" for content in letters)


@pytest.fixture
def texts(tmp_path):
    def save_and_read(name, content, sender=None):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return [work.read() for work in personal_works(tmp_path / name, sender)]

    return save_and_read


@pytest.mark.parametrize(
    "body",
    [
        f"{OWN}\n\n01.03.2024 10:00, Борис пишет:\n> Когда ждать?\n",
        f"On Fri, 1 Mar 2024 at 10:00, Boris <\nboris@example.org> wrote:\n\n> When?\n\n{OWN}",
        f"{OWN}\nпт, 1 мар. 2024 г. в 10:00, Борис <boris@example.org>:\n\n> Когда ждать?\n",
        f"{OWN}\n02.04.2024 14:20 пользователь Борис <\nboris@example.org> написал:\n\n> Когда ждать?\n",
        f"{OWN}\n-- \nАнна Орлова, отдел кадров",
        f"{OWN}\n\nС уважением,\nАнна Орлова\n+7 900 000-00-00",
        f"{OWN}\n\nОтправлено с iPhone",
        f"{OWN}\n\n-------- Пересылаемое сообщение --------\nЧужой текст.",
        f"{OWN}\n\nОт: Борис\nОтправлено: 1 марта\nКому: Анна\n\nЧужой текст.",
    ],
    ids=range(9),
)
def test_a_letter_loses_its_quotations_and_signature(texts, body):
    assert texts("a.eml", letter(body)) == [OWN]


def test_a_line_of_the_letter_itself_is_not_taken_for_a_reply(texts):
    body = f"В 2020 году врач написал:\nпей больше воды.\nС уважением отношусь к врачам.\n{OWN} В 10:30."
    assert texts("a.eml", letter(f"{body}\n01.03.2024 10:00, Борис пишет:\n> Когда?")) == [body]


@pytest.mark.parametrize("content", [{"charset": "koi8-r", "cte": "base64"}, {"cte": "quoted-printable"}])
def test_an_html_letter_in_any_encoding(texts, content):
    page = f"<div>{OWN}</div><div class='gmail_quote'>Борис:<blockquote>Когда?</blockquote></div>"
    assert texts("a.eml", letter(page, subtype="html", **content)) == [OWN]


@pytest.mark.parametrize("name", ["letters.mbox", "Sent"])
def test_a_mailbox_gives_one_senders_letters_or_names_them_all(texts, name):
    content = mailbox(letter(OWN), letter("Когда ждать?", BORIS), letter("Еду.", "Аня <ANNA@example.org>"))
    assert texts(name, content, "анна орлова") == texts(name, content, "anna@example.org") == [OWN, "Еду."]
    with pytest.raises(InputError, match=r"ANNA@example\.org> \(2\), Борис <boris@example\.org> \(1\).*--sender"):
        texts(name, content)
    with pytest.raises(InputError, match="“Вера” is not one of its senders"):
        texts(name, content, "Вера")


def test_a_letter_to_rewrite_has_no_headers(tmp_path):
    (tmp_path / "a.eml").write_bytes(letter(f"{OWN}\n> Когда?"))
    reading = read_document(tmp_path / "a.eml")
    assert (reading.text, reading.left_out) == (OWN, {Omitted.MESSAGE_HEADERS, Omitted.QUOTED})


def entry(sender, text, **more):
    return {"type": "message", "from": sender, "from_id": f"user{len(sender)}", "text": text, **more}


def block(sender, inside):
    name = f'<div class="from_name">\n{sender}\n</div>' if sender else ""
    return f'<div class="message default clearfix"><div class="body">{name}{inside}</div></div>'


CHAT = {
    "messages": [
        entry("Анна", [{"type": "blockquote", "text": "Чужое."}, "Я ", {"type": "bold", "text": "еду"}, "."]),
        entry("Анна", "Чужое.", forwarded_from=None),
        entry("Анна", "Жди."),
        entry("Борис", "Жду."),
        {"type": "service", "actor": "Анна", "text": "Чужое."},
    ]
}
CHATS = {
    "result.json": json.dumps(CHAT),
    "messages.html": '<div class="page_body chat_page"><div class="history">'
    + block("Анна", '<div class="text"><blockquote>Чужое.</blockquote>Я <b>еду</b>.</div>')
    + block("", '<div class="forwarded body"><div class="from_name">Вера</div><div class="text">Чужое.</div></div>')
    + block("", '<div class="text">Жди.</div>')
    + block("Борис", '<div class="text">Жду.</div>'),
    "chat.txt": "01.03.2024, 10:00 - Сообщения защищены\n01.03.2024, 10:00 - Анна: Я еду.\n"
    "01.03.2024, 10:01 - Анна: <Без медиафайлов>\n01.03.2024, 10:02 - Анна: Жди.\n01.03.2024, 10:03 - Борис: Жду.\n",
}


@pytest.mark.parametrize("name", CHATS)
def test_a_chat_gives_one_senders_own_messages(texts, tmp_path, name):
    assert texts(name, CHATS[name], "Анна") == ["Я еду.\n\nЖди."]
    with pytest.raises(InputError, match=r"several people: Анна.*Борис"):
        texts(name, CHATS[name])
    with pytest.raises(InputError, match=r"(Telegram|WhatsApp) export holds messages by several people"):
        read_prose(tmp_path / name)


def test_a_whole_accounts_export_says_whose_it_is(texts):
    account = {"personal_information": {"user_id": len("Борис")}, "chats": {"list": [CHAT]}}
    assert texts("result.json", json.dumps(account)) == ["Жду."]


def test_an_archive_reads_as_its_folder_without_what_others_attached(texts, tmp_path):
    members = {
        "chat/result.json": CHATS["result.json"],
        "chat/files/чужое.txt": "Чужое.",
        "post.txt": OWN,
        "a.jpg": "1",
    }
    assert texts("own.zip", zipped(members), "Борис") == ["Жду.", OWN]
    for name, content in members.items():
        (tmp_path / "own" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "own" / name).write_bytes(content.encode())
    assert [work.read() for work in personal_works(tmp_path / "own", "Борис")] == ["Жду.", OWN]
