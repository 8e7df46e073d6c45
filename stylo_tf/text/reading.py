"""From a file to its text. Each format's reader is imported when it is first needed."""

import re
from enum import Enum, auto
from pathlib import Path

from stylo_tf.errors import InputError
from stylo_tf.text.formats import limits
from stylo_tf.text.formats.boilerplate import without_boilerplate, without_reviewers_comments
from stylo_tf.text.formats.charsets import decode
from stylo_tf.text.formats.hyphenation import join_broken_words
from stylo_tf.text.formats.messages import Export, list_senders
from stylo_tf.text.formats.omissions import Omitted, Reading
from stylo_tf.text.typography import normalized


class _Format(Enum):
    PLAIN = auto()
    MARKDOWN = auto()
    HTML = auto()
    XML = auto()
    ZIPPED_FB2 = auto()
    EPUB = auto()
    DOCX = auto()
    ODT = auto()
    RTF = auto()
    PDF = auto()
    MAIL = auto()
    JSON = auto()


_FORMATS = {
    **dict.fromkeys((".txt", ".text"), _Format.PLAIN),
    **dict.fromkeys((".md", ".markdown"), _Format.MARKDOWN),
    **dict.fromkeys((".html", ".htm", ".xhtml", ".shtml"), _Format.HTML),
    **dict.fromkeys((".xml", ".tei", ".fb2"), _Format.XML),
    **dict.fromkeys((".eml", ".mbox"), _Format.MAIL),
    ".fb2.zip": _Format.ZIPPED_FB2,
    ".epub": _Format.EPUB,
    ".docx": _Format.DOCX,
    ".odt": _Format.ODT,
    ".rtf": _Format.RTF,
    ".pdf": _Format.PDF,
}
SUFFIXES = tuple(_FORMATS)
UNSUPPORTED_SUFFIXES = (".doc", ".pages", ".djvu", ".mobi", ".azw", ".azw3", ".mht", ".mhtml", ".msg", ".pst")
SPREADSHEET_SUFFIXES = (".xlsx", ".xls", ".ods")
TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", *SPREADSHEET_SUFFIXES)
_LIMITS = {
    **dict.fromkeys((_Format.PLAIN, _Format.HTML, _Format.XML, _Format.RTF), limits.MAX_TEXT_BYTES),
    _Format.MARKDOWN: limits.MAX_MARKDOWN_BYTES,
}
_CONVERT = "Save it as DOCX or plain text"
_SIGNATURES = {
    b"%PDF-": ({_Format.PDF}, "this is not a text file but a PDF", "Name it .pdf"),
    b"{\\rtf": ({_Format.RTF}, "this is not a text file but an RTF document", "Name it .rtf"),
    b"\xd0\xcf\x11\xe0": (set(), "this is an old Word document, or one with a password", _CONVERT),
    b"PK\x03\x04": (
        {_Format.ZIPPED_FB2, _Format.EPUB, _Format.DOCX, _Format.ODT},
        "this is a ZIP archive, not one text",
        "Unpack it, or give a document its right extension",
    ),
}
_TAGGED_DOCUMENT = re.compile(r"\s*<(?:\?xml\s|!doctype\s|(?:html|TEI|FictionBook)[\s>])", re.IGNORECASE)
# Mail programs keep mailboxes under names with no extension, and save a letter's source as text.
_MAIL = re.compile(
    rb"(?:From \S+ .*\n)?(?:[\w-]+:.*\n|[ \t].*\n){0,200}?(?i:received|message-id|mime-version|content-type): "
)
_TELEGRAM_JSON = re.compile(rb'\A\W{0,3}\s*\{.*?"(?:messages|personal_information|chats)"\s*:', re.DOTALL)
_TELEGRAM_PAGE = re.compile(rb"""class=["']?page_body chat_page""")
_STARTS_WITH_TIME = re.compile(rb"\W{0,9}\d{1,4}[./-]\d\d?[./-]\d{1,4},? \d\d?:\d\d")
_HEAD_BYTES = 20_000


def _format_of(path: Path) -> _Format:
    if path.suffix.lower() == ".json":
        return _Format.JSON
    return next((kind for suffix, kind in _FORMATS.items() if path.name.lower().endswith(suffix)), _Format.PLAIN)


def keeps_layout(path: str | Path) -> bool:
    """Whether this is the name of plain text or Markdown, which `read_editable` gives character for character."""
    return _format_of(Path(path)) in (_Format.PLAIN, _Format.MARKDOWN)


def _limit_for(path: Path) -> int:
    return _LIMITS.get(_format_of(path), limits.MAX_CONTAINER_BYTES)


def read_bytes(path: Path) -> bytes:
    """The content of a file, within the limit for its format."""
    return limits.read_bytes(path, _limit_for(path))


def _require_one_text(data: bytes, path: Path) -> None:
    if not data:
        raise InputError(path, "the file is empty", "Give a file with text in it")
    if path.suffix.lower() in UNSUPPORTED_SUFFIXES:
        raise InputError(path, f"{path.suffix} files are not supported", _CONVERT)
    if path.suffix.lower() in TABLE_SUFFIXES:
        raise InputError(path, "this is a table, not one text", "Give it as a corpus, or save each text in a file")
    for signature, (real_kinds, cause, cure) in _SIGNATURES.items():
        if data.startswith(signature) and _format_of(path) not in real_kinds:
            raise InputError(path, cause, cure)


def export_in(data: bytes, path: Path) -> Export | None:
    """The messages in a file's content, if it is mail or a chat."""
    kind, head = _format_of(path), data[:_HEAD_BYTES]
    if kind is _Format.MAIL or (kind is _Format.PLAIN and _MAIL.match(head) and re.search(rb"(?im)^from:", head)):
        from stylo_tf.text.formats.mail import read_mail

        return read_mail(data.removeprefix(b"\xef\xbb\xbf"), path)
    marks = {
        _Format.JSON: _TELEGRAM_JSON.match,
        _Format.HTML: _TELEGRAM_PAGE.search,
        _Format.PLAIN: _STARTS_WITH_TIME.match,
    }
    if kind not in marks or not marks[kind](head):
        return None
    from stylo_tf.text.formats import chats

    content = decode(data, path)
    if kind is _Format.PLAIN:
        return chats.read_whatsapp(content) if chats.is_whatsapp(content) else None
    return (chats.read_telegram_json if kind is _Format.JSON else chats.read_telegram_page)(content, path)


def _one_senders_text(export: Export, path: Path) -> Reading:
    written = [message for message in export.messages if message.text]
    if len({message.person for message in written}) > 1:
        cause = f"this {export.kind} holds messages by several people: {list_senders(written)}"
        raise InputError(path, cause, "Copy one person's messages into a text file")
    quoted = [Omitted.QUOTED] if any(message.quotes for message in export.messages) else []
    text = "\n\n".join(message.text for message in written)
    return Reading(text=text, left_out=frozenset([Omitted.MESSAGE_HEADERS, *quoted]))


def _extract(data: bytes, path: Path) -> Reading:
    kind = _format_of(path)
    if export := export_in(data, path):
        return _one_senders_text(export, path)
    if kind in (_Format.PLAIN, _Format.MARKDOWN):
        whole = decode(data, path)
        text = without_reviewers_comments(whole)
        return Reading(text=text, left_out=frozenset([Omitted.COMMENTS] if text != whole else []))
    if kind is _Format.JSON:
        raise InputError(path, "this JSON is no Telegram export", "Give it as a corpus, or save each text in a file")
    if kind is _Format.PDF:
        from stylo_tf.text.formats.pdf import pdf_text

        return pdf_text(data, path)
    from stylo_tf.text.formats import books, dialects, office, word

    if kind in (_Format.HTML, _Format.XML):
        return dialects.markup_text(decode(data, path), path, html_by_default=kind is _Format.HTML)
    readers = {
        _Format.EPUB: books.epub_text,
        _Format.ZIPPED_FB2: books.zipped_fb2_text,
        _Format.DOCX: word.docx_text,
        _Format.ODT: office.odt_text,
        _Format.RTF: office.rtf_text,
    }
    return readers[kind](data, path)


def _require_text(text: str, path: Path) -> str:
    if not text or text.isspace():
        raise InputError(
            path, "the file is empty but for its markup or a library's notices", "Give a file with text in it"
        )
    return text


def document_in(data: bytes, path: Path) -> Reading:
    """What `read_document` would give for a file with this content and this name."""
    if len(data) > (limit := _limit_for(path)):
        raise limits.too_large(path, "the file", limit)
    _require_one_text(data, path)
    reading = _extract(data, path)
    _require_text(reading.text, path)
    return reading


def read_document(path: str | Path) -> Reading:
    """The text that `read_editable` gives, and what was left out of it."""
    return document_in(read_bytes(Path(path)), Path(path))


def read_editable(path: str | Path) -> str:
    """The text to rewrite. Plain text and Markdown come character for character, unless they are mail or a chat, or
    end with reviewers' comments.

    Other formats come as plain text, with blank lines between paragraphs and none of the document's metadata.
    """
    return read_document(path).text


def clean_prose(text: str) -> str:
    """Plain text as `read_prose` gives it: composed letters, `\\n` for line ends, whole words, no library's notices."""
    text = normalized("NFC", _with_plain_line_ends(text))
    return join_broken_words(without_boilerplate(text))


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def prose_in(data: bytes, path: Path) -> str:
    """What `read_prose` would give for a file with this content and this name."""
    text, kind = document_in(data, path).text, _format_of(path)
    if kind is _Format.MARKDOWN:
        from stylo_tf.text.formats.markdown import markdown_text

        text = markdown_text(_with_plain_line_ends(text), path)
    elif kind is _Format.PLAIN and _TAGGED_DOCUMENT.match(text):
        # lib.ru, for one, serves HTML under the name .txt.
        from stylo_tf.text.formats.dialects import markup_text

        text = markup_text(text, path, html_by_default=True).text
    return _require_text(clean_prose(text), path)


def read_prose(path: str | Path) -> str:
    """What the author wrote, for analysis: no markup, and no library's header or footer."""
    return prose_in(read_bytes(Path(path)), Path(path))


def read_speeches(path: str | Path) -> dict[str, str]:
    """What each speaker of a TEI play says, as `read_prose` would give it."""
    from stylo_tf.text.formats.dialects import speech_by_speaker

    speeches = speech_by_speaker(decode(read_bytes(Path(path)), path))
    if not speeches:
        raise InputError(path, "it marks no speeches with their speakers", "Give a play in TEI, with <sp> elements")
    return {speaker: clean_prose(text) for speaker, text in speeches.items()}
