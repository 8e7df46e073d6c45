"""From bytes to characters."""

import codecs
import re

from stylo_tf.errors import InputError
from stylo_tf.progress import notices

_LEGACY_ENCODINGS = ("cp1252", "cp1251", "koi8-r", "cp866")
# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SAMPLE_BYTES = 16_384
# Accents and curly quotes stand alone among ASCII letters, where Cyrillic letters come in runs.
_CYRILLIC_RUN = re.compile(rb"[\xa1-\xff]{2}(?<![A-Za-z]..)(?![A-Za-z])|[\x80-\x9f]{4}")
_LATIN_LETTER = re.compile(rb"[A-Za-z]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
_LOST = "\ufffd"
_CURE = "Save it as plain text in UTF-8"


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # In UTF-16, every second byte of Latin text is 0, and of Cyrillic text 4.
    for encoding, high in (("utf-16-le", data[1:_SAMPLE_BYTES:2]), ("utf-16-be", data[:_SAMPLE_BYTES:2])):
        if high.count(0) + high.count(4) > 0.6 * len(high):
            return encoding
    return None


def _guess(sample: bytes, *encodings: str) -> tuple[float, str]:
    import chardet

    result = chardet.detect(sample, include_encodings=encodings, no_match_encoding=encodings[0])
    return result["confidence"], result["encoding"] or encodings[0]


def _legacy_encoding(data: bytes) -> str:
    run = _CYRILLIC_RUN.search(data)
    if run is None and _LATIN_LETTER.search(data):
        return "cp1252"
    # The first telling bytes may come late, after a long English preface.
    start = max(run.start() - 200, 0) if run else 0
    sample = data[start : start + _SAMPLE_BYTES]
    guesses = [_guess(sample, *_LEGACY_ENCODINGS)]
    # Capitals in one of these are small letters in the other, and chardet expects small letters.
    for encoding in ("cp1251", "koi8-r"):
        text = sample.decode(encoding, "ignore")
        if sum(map(str.isupper, text)) > 0.9 * sum(map(str.isalpha, text)):
            guesses.append(_guess(text.lower().encode(encoding, "ignore"), encoding))
    return max(guesses)[1]


def _decode(data: bytes) -> tuple[str, int]:
    """The text, and how many of its characters could not be decoded."""
    encoding = _unicode_encoding(data)
    try:
        return data.decode(encoding or "utf-8"), 0
    except UnicodeDecodeError:
        text = data.decode(encoding or "utf-8", "replace")
    # Legacy text is valid UTF-8 only here and there, by chance. Where most is valid, this is UTF-8 with damage.
    if encoding is None and len(text) - len(text.encode("ascii", "ignore")) < 3 * text.count(_LOST):
        text = data.decode(_legacy_encoding(data), "replace")
    return text, text.count(_LOST)


def _is_binary(text: str) -> bool:
    sample = text[:_SAMPLE_BYTES]
    return "\0" in text or len(_CONTROL.findall(sample)) > 2 + 0.04 * len(sample)


def looks_like_text(head: bytes) -> bool:
    """Whether a file that starts with these bytes is text, in any encoding."""
    return not _is_binary(head.decode(_unicode_encoding(head) or "latin-1", "replace"))


def decode(data: bytes, source: object) -> str:
    """The text of a plain file, with its line ends as they are and without a byte-order mark."""
    if not looks_like_text(data[:_SAMPLE_BYTES]):
        raise InputError(source, "this is not a text file", _CURE)
    text, lost = _decode(data)
    text = text.removeprefix("\ufeff")
    if "\0" in text:
        raise InputError(source, "this is not a text file", _CURE)
    if not text or text.isspace():
        raise InputError(source, "the file is empty", "Give a file with text in it")
    if lost:
        line = text.count("\n", 0, text.index(_LOST)) + 1
        if lost > 2 + len(text) // 10_000:
            raise InputError(source, f"the file is damaged or mixes encodings, from line {line}", _CURE)
        notices.warning("%s: a damaged character in line %d is read as %s.", source, line, _LOST)
    return text
