"""One spelling for each token, whatever the edition's typography."""

import re
import unicodedata
from typing import Literal

from stylo_tf.text.patterns import APOSTROPHES, BLANK, DASHES, HYPHENS, INVISIBLE, LETTER, QUOTES

OPENING_QUOTE, CLOSING_QUOTE = "“", "”"
DASH, ELLIPSIS = "—", "…"

LOOK_ALIKES = str.maketrans("aceopxyABCEHKMOPTXë", "асеорхуАВСЕНКМОРТХё")
STRESS, CYRILLIC, LATIN = "[\u0300\u0301]", "[а-яёА-ЯЁ]", "[a-zA-Z]"
BRACKETS = {"[": "(", "{": "(", "]": ")", "}": ")"}
_UNSEEN = re.compile(f"[{INVISIBLE}{BLANK}]")
_STRESS = re.compile(STRESS)
_CYRILLIC = re.compile(CYRILLIC)
_LATIN = re.compile(LATIN)
_PLAIN_RUSSIAN = re.compile("[а-яА-Я]+")
_APOSTROPHE = re.compile(f"[{APOSTROPHES}]")
_HYPHEN = re.compile(f"[{HYPHENS}]")
_DASH = re.compile(f"[{DASHES}]")
_LETTER = re.compile(LETTER)
_BLOCK = re.compile(r".{1,400}\S{0,100}", re.DOTALL)


def normalized(form: Literal["NFC", "NFD"], text: str) -> str:
    """Block by block, since `unicodedata.normalize` takes quadratic time over a long run of combining marks."""
    if len(text) <= 400:
        return unicodedata.normalize(form, text)
    return "".join(unicodedata.normalize(form, block) for block in _BLOCK.findall(text))


def is_word(form: str) -> bool:
    """Whether a token is a word or a number, not a mark."""
    return _LETTER.search(form) is not None


def folded(text: str) -> str:
    """In lower case and with е for ё, as words are looked up."""
    return text.lower().replace("ё", "е")


def without_look_alikes(word: str) -> str:
    """Turns the Latin letters inside a Russian word into their Cyrillic twins."""
    parts = []
    for part in word.split("-"):
        twin = part.translate(LOOK_ALIKES)
        parts.append(twin if _CYRILLIC.search(part) and not _LATIN.search(twin) else part)
    return "-".join(parts)


def normal_form(token: str) -> str:
    """The token as models see it. Case stays; a quote's direction is left to `tokenize`."""
    if (token.isalnum() and token.isascii()) or _PLAIN_RUSSIAN.fullmatch(token):
        return token
    if is_word(token):
        word = normalized("NFD", _UNSEEN.sub("", token))
        if _CYRILLIC.search(word):
            # Editions also mark stress with an accented Latin vowel: «бóльшая».
            word = _STRESS.sub("", word)
        word = _HYPHEN.sub("-", _APOSTROPHE.sub("'", normalized("NFC", word)))
        return without_look_alikes(word).replace("ё", "е").replace("Ё", "Е")
    if token[0] in QUOTES:
        return '"'
    if token[0] in APOSTROPHES:
        return "'" if len(token) == 1 else '"'
    if token[0] in ".…":
        return "." if token == "." else ELLIPSIS
    return DASH if _DASH.match(token) else BRACKETS.get(token, token)
