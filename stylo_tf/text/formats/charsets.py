"""From bytes to characters."""

import chardet

from stylo_tf.errors import InputError
from stylo_tf.progress import notices

# What prose is saved in. The rest, such as UTF-7 and EBCDIC, would only be mistaken for these.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("koi8-r", "cp866", "iso8859-2", "iso8859-5", "iso8859-7", "mac-cyrillic", "mac-roman"),
    *("gb18030", "big5", "cp932", "euc-jp", "cp949"),
)
# Below these confidences a file is refused, or read with a warning.
_HOPELESS, _DOUBTFUL = 0.1, 0.5
# English has so few letters outside ASCII that this scores low, however right it is.
_WESTERN = "cp1252"
_LOST = "\ufffd"
_CURE = "Save it as plain text in UTF-8"


def _detect(data: bytes) -> tuple[str | None, float]:
    """Honours a byte-order mark, and the declaration of a page or an XML file."""
    result = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_ENCODINGS, compat_names=False)
    return result["encoding"], result["confidence"]


def looks_like_text(head: bytes) -> bool:
    """Whether a file that starts with these bytes is text, in any encoding."""
    encoding, _ = _detect(head)
    # Almost any bytes are some UTF-16, but prose has spaces.
    return encoding is not None and (b"\0" not in head or " " in head.decode(encoding, "replace"))


def decode(data: bytes, source: object) -> str:
    """The text of a plain file, with its line ends as they are and without a byte-order mark."""
    encoding, confidence = _detect(data)
    if encoding is None or "\0" in (text := data.decode(encoding, "replace").removeprefix("\ufeff")):
        raise InputError(source, "this is not a text file", _CURE)
    if not text or text.isspace():
        raise InputError(source, "the file is empty", "Give a file with text in it")
    if confidence < _HOPELESS and encoding != _WESTERN:
        raise InputError(source, "its encoding cannot be told: it is damaged, mixes encodings, or is too short", _CURE)
    if confidence < _DOUBTFUL and encoding != _WESTERN:
        notices.warning("%s: its encoding is unclear, and %s is a guess. %s.", source, encoding, _CURE)
    if lost := text.count(_LOST) - data.count(_LOST.encode()):
        line = text.count("\n", 0, text.index(_LOST)) + 1
        if lost > 2 + len(text) // 10_000:
            raise InputError(source, f"the file is damaged or mixes encodings, from line {line}", _CURE)
        notices.warning("%s: a damaged character in line %d is read as %s.", source, line, _LOST)
    return text
