"""Plain text: encodings, layout, libraries' notices, and files that cannot be read."""

import os
import subprocess
import sys
import textwrap
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylo_tf.anonymization import apply_changes
from stylo_tf.atomic import write_text
from stylo_tf.errors import InputError
from stylo_tf.text.formats import limits
from stylo_tf.text.language import detect_language
from stylo_tf.text.reading import clean_prose, decode, keeps_layout, read_editable, read_prose
from stylo_tf.text.tokens import tokenize

RUSSIAN = (
    'Вечером пошёл дождь, и кто-то из соседей закрыл окно. Мой брат сказал: "Пойдём домой".\n'
    "- Ещё рано, - ответила она. - Подождём немного...\n"
)
ENGLISH = "“It’s late,” she said—and left the café. Nobody followed her well-worn path…\n"


@pytest.fixture
def saved(tmp_path):
    def save(content, name="текст.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def sentences(text):
    return tokenize(text).sentences()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", [RUSSIAN, ENGLISH, "Да, конечно", "Yes, of course"], ids=range(4))
def test_unicode_with_or_without_a_mark(text, encoding):
    assert decode(text.encode(encoding), "file") == text


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "cp866", "iso8859-5", "mac-cyrillic"])
@pytest.mark.parametrize(
    "text",
    [RUSSIAN, RUSSIAN.lower(), "Привет, как дела?", "A short English preface. " * 20 + RUSSIAN],
    ids=["prose", "small", "short", "late"],
)
def test_legacy_russian(text, encoding):
    assert decode(text.encode(encoding), "file") == text


@pytest.mark.parametrize("text", [ENGLISH, ENGLISH.upper()], ids=range(2))
def test_legacy_english(text):
    assert decode(text.encode("cp1252"), "file") == text


def test_utf8_cut_inside_a_letter_is_not_taken_for_a_legacy_encoding(caplog):
    assert decode((RUSSIAN + "я").encode()[:-1], "cut.txt") == RUSSIAN + "\ufffd"
    assert "cut.txt: a damaged character in line 3" in caplog.text


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("cp1251", RUSSIAN.upper()), ("koi8-r", RUSSIAN.upper()), ("cp1252", "créée"), ("cp1252", "£5, à la carte.")],
    ids=range(4),
)
def test_a_doubtful_encoding_is_never_guessed_silently(encoding, text, caplog):
    with suppress(InputError):
        assert decode(text.encode(encoding), "file") == text or "is a guess" in caplog.text


@pytest.mark.parametrize(
    ("label", "encoding"),
    [("koi8-r", "koi8-r"), ("iso-8859-5", "iso8859-5"), ("x-mac-cyrillic", "mac-cyrillic"), ("windows-1251", "utf-8")],
)
def test_a_page_is_read_as_it_declares_unless_it_was_saved_again(saved, label, encoding):
    page = f'<meta charset="{label}"><title>Паром</title><style>{"p {margin: 0} " * 3000}</style><p>Я ЖДУ Паром'
    assert read_prose(saved(page.encode(encoding), "page.html")) == "Я ЖДУ Паром"


def test_mixed_encodings_are_refused():
    with pytest.raises(InputError, match="mixes encodings"):
        decode((10 * RUSSIAN).encode() + RUSSIAN.encode("cp1251"), "file")


@given(st.text(st.characters(exclude_categories=["Cs", "Cc"]) | st.sampled_from("\r\n\t")))
def test_editable_text_is_the_file_character_for_character(tmp_path_factory, text):
    text = f"# Т *{text}"
    for name in ("note.txt", "note.md"):
        path = tmp_path_factory.getbasetemp() / name
        path.write_bytes(text.encode())
        assert keeps_layout(path)
        assert read_editable(path) == text
        # No edits means the same bytes.
        write_text(path.with_stem("unedited"), apply_changes(read_editable(path), []))
        assert path.with_stem("unedited").read_bytes() == path.read_bytes()


LAYOUTS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "wrapped": lambda text: textwrap.fill(text, 29),
    "double spaced": lambda text: textwrap.fill(text, 29).replace("\n", "\n\n").replace(" ", "  "),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "stressed": lambda text: text.replace("окно", "окно\u0301").replace("рано", "рáно"),
    "soft hyphens": lambda text: (
        text.replace("сед", "се\u00adд").replace("ll", "l\u00ad\r\nl").replace("t’", "t\u00ad’")
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("text", [RUSSIAN, ENGLISH], ids=["ru", "en"])
def test_layout_changes_no_sentence(saved, text, layout):
    assert sentences(read_prose(saved(LAYOUTS[layout](text)))) == sentences(text)


def test_typeset_hyphenation_is_mended_by_the_texts_own_spelling():
    text = "При-\nмер, пример; кто-\nнибудь по-\nрусски, по-русски; сно-\nва, снова; ред-\nкое."
    mended = "Пример, пример; кто-нибудь по-русски, по-русски; снова, снова; редкое."
    assert clean_prose(text) == mended
    assert clean_prose("A well-\nknown, old-\nfashioned, well-known inn.").startswith("A well-known, old-fashioned")


NOTICES = {
    "gutenberg": (
        "The Project Gutenberg eBook of Rain\n\nTitle: Rain\n\n*** START OF THE PROJECT GUTENBERG EBOOK RAIN,\n"
        "A TALE ***\n\nProduced by volunteers\nfrom scans\n\n[Illustration: A window]\n\n",
        "\nEnd of Project Gutenberg's Rain\n\n*** END OF THE PROJECT GUTENBERG EBOOK RAIN ***\nA licence follows.\n",
    ),
    "old gutenberg": ("Project Gutenberg's Rain\n*END*THE SMALL PRINT! FOR ETEXTS*END*\n", ""),
    "gutenberg with its licence last": (
        "The Project Gutenberg Etext of Rain\n\n***This file should be named rain.txt***\n\nSee the foot.\n\n\n",
        "\nThe Project Gutenberg Etext of Rain\n***START**THE SMALL PRINT!**\nTerms.\n*END THE SMALL PRINT!*END*\n"
        "\nEnd of the Project Gutenberg Etext of Rain\n",
    ),
    "lib.ru": (
        f"{'-' * 60}\n  Изд.: М., 1901.\n  OCR: читатель\n{'-' * 60}\n",
        "\nПопулярность: 7, Last-modified: Mon, 01 Jan 2001 10:00:00 GMT\n",
    ),
    "az.lib.ru": (
        "Lib.ru/Классика: [Регистрация] [Найти]\n * Оставить комментарий\n * © Copyright Автор\n * Год: 1901\n"
        " * Обновлено: 01/02/2009. 45k. Статистика.\n * Рассказ: Проза\nОценка: 7.00*5  Ваша оценка:\n",
        "\n * Оставить комментарий\n * Год: 1901\nСвязаться с программистом сайта.\n",
    ),
    "download site": (
        "Спасибо, что скачали книгу в библиотеке\n\nВсе книги автора: http://example.org\n\nПриятного чтения!\n",
        "\nОставить отзыв о книге: http://example.org\n",
    ),
}


@pytest.mark.parametrize("library", NOTICES)
@pytest.mark.parametrize("copies", [1, 100])
def test_a_librarys_notices_are_left_out_of_analysis_only(saved, library, copies):
    header, footer = NOTICES[library]
    content = (header + RUSSIAN * copies + footer).replace("\n", "\r\n")
    assert read_prose(saved(content)).strip() == (RUSSIAN * copies).strip()
    assert read_editable(saved(content)) == content


@pytest.mark.parametrize(
    "text",
    [
        "Вот мой рассказ.\nПриятного чтения!\nхорошо\n",
        f"{'-' * 40}\nГлава первая\n{'-' * 40}\nOCR меня подвёл.\n",
        "Produced by chance, the essay praises Project Gutenberg.\n\nIt has one [Illustration] only.\n",
    ],
    ids=range(3),
)
def test_an_authors_own_words_are_not_taken_for_notices(saved, text):
    assert read_prose(saved(text)) == text


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.docx", b"", "empty"),
        ("a.txt", b"\xef\xbb\xbf \r\n", "empty"),
        ("a.html", b"<html><script>let a</script></html>", "empty but for its markup"),
        ("a.txt", bytes(range(256)), "not a text file"),
        ("a.txt", bytes(range(1, 256)), "not a text file"),
        ("a.txt", b"%PDF-1.4 text", "Name it .pdf"),
        ("a.txt", b"{\\rtf1 text}", "RTF"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "old Word document, or one with a password"),
        ("a.csv", b"author,text", "a table, not one text"),
        ("a.mobi", b"BOOK", ".mobi files are not supported"),
        ("a.txt", b"PK\x03\x04", "ZIP archive"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(saved, name, content, cause):
    for read in (read_prose, read_editable):
        with pytest.raises(InputError, match=f"{name}: .*{cause}"):
            read(saved(content, name))


def test_a_missing_file_a_folder_and_a_file_past_the_limit(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as stream:
        stream.truncate(limits.MAX_TEXT_BYTES + 1)
    for name, cause in (("none.txt", "no such file"), (".", "is a folder"), ("huge.txt", "limit of 64 MB")):
        with pytest.raises(InputError, match=cause):
            read_prose(tmp_path / name)


def test_the_locale_does_not_matter_and_plain_text_loads_no_format_library(saved):
    script = (
        "import sys; from stylo_tf.corpus.works import read_prose; text = read_prose(sys.argv[1]);"
        "assert not {'selectolax', 'markdown_it', 'pypdfium2', 'numpy'} & set(sys.modules);"
        "sys.stdout.buffer.write(text.encode())"
    )
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run(
        [sys.executable, "-c", script, saved(RUSSIAN)], env=environment, capture_output=True, check=True
    )
    assert done.stdout.decode() == RUSSIAN


@pytest.mark.parametrize(("archive", "language"), [("en/raw-samples", "en"), ("ru/ru-raw-samples", "ru")])
def test_real_samples_come_out_as_prose(shared_data, archive, language):
    samples = [path for path in shared_data(archive).glob("*.*") if path.suffix != ".csv"]
    assert samples
    for path in samples:
        text = read_prose(path)
        assert len(text) > 10_000
        assert detect_language(text) == language
        assert not [junk for junk in ("Gutenberg", "http", "</", "ISBN", "ELTeC", "\r", "\ufffd") if junk in text]
