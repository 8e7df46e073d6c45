"""From a file to its text. Each format's reader is imported when it is first needed."""

import re
from enum import Enum, auto
from pathlib import Path

from stylo_tf.errors import InputError
from stylo_tf.text.formats import limits
from stylo_tf.text.formats.boilerplate import without_boilerplate
from stylo_tf.text.formats.charsets import decode
from stylo_tf.text.formats.hyphenation import join_broken_words
from stylo_tf.text.typography import normalized

__all__ = [
    "SUFFIXES",
    "TABLE_SUFFIXES",
    "UNSUPPORTED_SUFFIXES",
    "clean_prose",
    "decode",
    "keeps_layout",
    "read_editable",
    "read_prose",
]


class _Format(Enum):
    PLAIN = auto()
    MARKDOWN = auto()
    HTML = auto()
    XML = auto()
    ZIPPED_FB2 = auto()
    EPUB = auto()
    DOCX = auto()
    PDF = auto()


_FORMATS = {
    **dict.fromkeys((".txt", ".text"), _Format.PLAIN),
    **dict.fromkeys((".md", ".markdown"), _Format.MARKDOWN),
    **dict.fromkeys((".html", ".htm", ".xhtml", ".shtml"), _Format.HTML),
    **dict.fromkeys((".xml", ".tei", ".fb2"), _Format.XML),
    ".fb2.zip": _Format.ZIPPED_FB2,
    ".epub": _Format.EPUB,
    ".docx": _Format.DOCX,
    ".pdf": _Format.PDF,
}
SUFFIXES = tuple(_FORMATS)
UNSUPPORTED_SUFFIXES = (".doc", ".rtf", ".odt", ".pages", ".djvu", ".mobi", ".azw", ".azw3", ".mht", ".mhtml")
TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson")
_LIMITS = {
    _Format.MARKDOWN: limits.MAX_MARKDOWN_BYTES,
    **dict.fromkeys((_Format.ZIPPED_FB2, _Format.EPUB, _Format.DOCX, _Format.PDF), limits.MAX_CONTAINER_BYTES),
}
_CONVERT = "Save it as DOCX or plain text"
_SIGNATURES = {
    b"%PDF-": (_Format.PDF, "this is not a text file but a PDF", "Name it .pdf"),
    b"{\\rtf": (None, "this is an RTF document, which is not supported", _CONVERT),
    b"\xd0\xcf\x11\xe0": (None, "this is an old Word document, or one with a password", _CONVERT),
}
_TAGGED_DOCUMENT = re.compile(r"\s*<(?:\?xml\s|!doctype\s|(?:html|TEI|FictionBook)[\s>])", re.IGNORECASE)


def _format_of(path: Path) -> _Format:
    return next((kind for suffix, kind in _FORMATS.items() if path.name.lower().endswith(suffix)), _Format.PLAIN)


def keeps_layout(path: str | Path) -> bool:
    """Whether `read_editable` gives this file character for character: true for plain text and Markdown."""
    return _format_of(Path(path)) in (_Format.PLAIN, _Format.MARKDOWN)


def _read_bytes(path: Path, kind: _Format) -> bytes:
    data = limits.read_bytes(path, _LIMITS.get(kind, limits.MAX_TEXT_BYTES))
    if not data:
        raise InputError(path, "the file is empty", "Give a file with text in it")
    for signature, (real_kind, cause, cure) in _SIGNATURES.items():
        if data.startswith(signature) and kind is not real_kind:
            raise InputError(path, cause, cure)
    if path.suffix.lower() in UNSUPPORTED_SUFFIXES:
        raise InputError(path, f"{path.suffix} files are not supported", _CONVERT)
    if path.suffix.lower() in TABLE_SUFFIXES:
        raise InputError(path, "this is a table, not one text", "Give it as a corpus, or save each text in a file")
    return data


def _extract(data: bytes, kind: _Format, path: Path) -> str:
    if kind in (_Format.PLAIN, _Format.MARKDOWN):
        return decode(data, path)
    if kind in (_Format.HTML, _Format.XML):
        from stylo_tf.text.formats.dialects import markup_text

        return markup_text(decode(data, path), path, html_by_default=kind is _Format.HTML)
    if kind is _Format.PDF:
        from stylo_tf.text.formats.pdf import pdf_text

        return pdf_text(data, path)
    from stylo_tf.text.formats.archives import docx_text, epub_text, zipped_fb2_text

    return {_Format.EPUB: epub_text, _Format.DOCX: docx_text, _Format.ZIPPED_FB2: zipped_fb2_text}[kind](data, path)


def _require_text(text: str, path: Path) -> str:
    if not text or text.isspace():
        raise InputError(
            path, "the file is empty but for its markup or a library's notices", "Give a file with text in it"
        )
    return text


def read_editable(path: str | Path) -> str:
    """The text to rewrite. Plain text and Markdown come as they are, character for character.

    Other formats come as plain text, with blank lines between paragraphs and none of the document's metadata.
    """
    path = Path(path)
    kind = _format_of(path)
    return _require_text(_extract(_read_bytes(path, kind), kind, path), path)


def clean_prose(text: str) -> str:
    """Plain text as `read_prose` gives it: composed letters, `\\n` for line ends, whole words, no library's notices."""
    text = normalized("NFC", _with_plain_line_ends(text))
    return join_broken_words(without_boilerplate(text))


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_prose(path: str | Path) -> str:
    """What the author wrote, for analysis: no markup, and no library's header or footer."""
    path = Path(path)
    text, kind = read_editable(path), _format_of(path)
    if kind is _Format.MARKDOWN:
        from stylo_tf.text.formats.markdown import markdown_text

        text = markdown_text(_with_plain_line_ends(text), path)
    elif kind is _Format.PLAIN and _TAGGED_DOCUMENT.match(text):
        # lib.ru, for one, serves HTML under the name .txt.
        from stylo_tf.text.formats.dialects import markup_text

        text = markup_text(text, path, html_by_default=True)
    return _require_text(clean_prose(text), path)
