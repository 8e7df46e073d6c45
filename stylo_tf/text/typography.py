"""One spelling for each token, whatever the edition's typography."""

import re
import unicodedata

from stylo_tf.text.patterns import APOSTROPHES, BLANK, DASHES, HYPHENS, INVISIBLE, LETTER, QUOTES

OPENING_QUOTE, CLOSING_QUOTE = "“", "”"
DASH, ELLIPSIS = "—", "…"

LOOK_ALIKES = str.maketrans("aceopxyABCEHKMOPTXë", "асеорхуАВСЕНКМОРТХё")
_BRACKETS = {"[": "(", "{": "(", "]": ")", "}": ")"}
_UNSEEN = re.compile(f"[{INVISIBLE}{BLANK}]")
_STRESS = re.compile("(?<=[а-яА-Я])[\u0300\u0301]")
_CYRILLIC = re.compile("[а-яёА-ЯЁ]")
_LATIN = re.compile("[a-zA-Z]")
_APOSTROPHE = re.compile(f"[{APOSTROPHES}]")
_HYPHEN = re.compile(f"[{HYPHENS}]")
_DASH = re.compile(f"[{DASHES}]")
_LETTER = re.compile(LETTER)


def is_word(form: str) -> bool:
    """Whether a token is a word or a number, not a mark."""
    return _LETTER.search(form) is not None


def without_look_alikes(word: str) -> str:
    """Turns the Latin letters inside a Russian word into their Cyrillic twins."""
    parts = []
    for part in word.split("-"):
        twin = part.translate(LOOK_ALIKES)
        parts.append(twin if _CYRILLIC.search(part) and not _LATIN.search(twin) else part)
    return "-".join(parts)


def normal_form(token: str) -> str:
    """The token as models see it. Case stays; a quote's direction is left to `tokenize`."""
    if token.isalnum() and token.isascii():
        return token
    if is_word(token):
        word = _STRESS.sub("", unicodedata.normalize("NFD", _UNSEEN.sub("", token)))
        word = _HYPHEN.sub("-", _APOSTROPHE.sub("'", unicodedata.normalize("NFC", word)))
        return without_look_alikes(word).replace("ё", "е").replace("Ё", "Е")
    if token[0] in QUOTES or token in ("''", "``"):
        return '"'
    if token in APOSTROPHES:
        return "'"
    if token[0] in ".…":
        return "." if token == "." else ELLIPSIS
    return DASH if _DASH.match(token) else _BRACKETS.get(token, token)
