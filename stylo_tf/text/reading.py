"""From a file to its text."""

from pathlib import Path

import charset_normalizer

from stylo_tf.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "cp1251", "cp1252", "koi8_r", "cp866"]


def decode(data: bytes, source: object) -> str:
    """The text of a plain file, with its line ends as they are and without a byte-order mark."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        match = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS).best()
        text = "\0" if match is None else str(match)
    if "\0" in text:
        raise InputError(source, "this is not a text file", "Save it as plain text in UTF-8")
    if not text.strip():
        raise InputError(source, "the file is empty", "Give a file with text in it")
    return text


def keeps_layout(path: str | Path) -> bool:
    """Whether `read_editable` gives this file character for character: true for plain text and Markdown."""
    return Path(path).suffix.lower() not in (
        ".html",
        ".htm",
        ".xhtml",
        ".xml",
        ".tei",
        ".fb2",
        ".epub",
        ".docx",
        ".pdf",
    )


def _read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError as error:
        raise InputError(path, "no such file", "Check the path") from error
    except OSError as error:
        raise InputError(path, f"cannot be read ({error.strerror})", "Give a readable file") from error


def read_prose(path: str | Path) -> str:
    """What the author wrote, for analysis."""
    return decode(_read_bytes(Path(path)), path)


def read_editable(path: str | Path) -> str:
    """The text to rewrite. Plain text and Markdown come as they are, character for character."""
    return decode(_read_bytes(Path(path)), path)
